"""A campaign's dice, and the seals that let anyone check them. Every viewer is shown the same."""

from dataclasses import dataclass
from itertools import chain

from pydantic import Field

from campaign.game import dice, serialize
from campaign.game.reading.recent import Recent
from campaign.models import Campaign, Seal
from scenarios.core.model import Model


class RollView(Model):
    number: int
    key: str
    bound: int
    sides: int
    value: int
    first_typed: int | None = Field(description="For a table die that a correction put right")
    source: str
    secret_hash: str
    secret: str | None
    secret_left_behind: bool = Field(description="It was imported without its secret, so it cannot be checked here")


class SealView(Model):
    secret_hash: str
    secret: str | None


@dataclass(frozen=True)
class Rolls:
    campaign: Campaign
    recent: Recent

    def seal(self, number: int) -> SealView:
        return self._seal(self.recent.seal(number))

    @property
    def secret_seal(self) -> SealView:
        return self._seal(self.recent.secret_seal)

    @property
    def furthest_bound(self) -> int:
        """Return the latest bound ever opened. A correction can end a game earlier, and later dice are kept."""
        return max(seal.bound for seal in self.recent.seals if seal.number <= self.campaign.seal)

    def seals_of(self, bound: int) -> list[SealView]:
        """Return a bound's seals, oldest first. Those of `dice.NO_BOUND` are for secret rolls."""
        found = (seal for seal in self.recent.seals if seal.bound == bound and seal.number <= self.campaign.seal)
        return [self._seal(seal) for seal in found]

    def _seal(self, seal: Seal) -> SealView:
        secret = seal.secret if dice.is_published(self.campaign, seal) else None
        return SealView(secret_hash=dice.commitment(seal.secret), secret=secret)

    def listed(self, *, after: int = 0, bound: int | None = None, most: int | None = None) -> list[RollView]:
        found = self.campaign.rolls.filter(number__gt=after, seal__lte=self.campaign.seal)
        if not self.campaign.ended:
            found = found.exclude(number__gt=dice.FIRST_SECRET_ROLL, seal__gte=self.campaign.secret_seal)
        rolls = list((found if bound is None else found.filter(bound=bound))[:most])
        seals = {number: self.seal(number) for number in {roll.seal for roll in rolls}}
        first = self._first_typed() if any(roll.thrown for roll in rolls) else {}
        return [
            RollView(
                number=roll.number,
                key=roll.key,
                bound=roll.bound,
                sides=roll.sides,
                value=roll.value,
                first_typed=None if first.get(roll.key) == roll.value else first.get(roll.key),
                source="table" if roll.thrown else "server",
                secret_hash=roll.earlier_hash or seals[roll.seal].secret_hash,
                secret=None if roll.earlier_hash else seals[roll.seal].secret,
                secret_left_behind=bool(roll.earlier_hash),
            )
            for roll in rolls
        ]

    def _first_typed(self) -> dict[str, int]:
        """Return the dice of corrected entries as they were first entered, by key."""
        corrected = self.recent.ledger.filter(replaced__isnull=False).values_list("events", flat=True)
        said = serialize.parse_events(serialize.scenario_of(self.campaign), chain.from_iterable(corrected))
        return {key: face for event in reversed(said) for key, face in event.rolls().items()}
