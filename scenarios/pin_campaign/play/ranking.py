"""P27: who is ahead."""

from dataclasses import dataclass
from fractions import Fraction

from scenarios.core.i18n import _, ngettext
from scenarios.pin_campaign.play import ground
from scenarios.pin_campaign.state import Command, Ending, State


@dataclass(frozen=True)
class Progress:
    """How far one invading side has got."""

    pins: int
    cities: int
    battles: int
    pins_per_battle: Fraction


@dataclass(frozen=True)
class Kept:
    """How many of the cities that he began with the defender still has."""

    kept: int
    of: int
    are_cities: bool

    @property
    def needed(self) -> int:
        return (self.of + 1) // 2

    @property
    def whole(self) -> str:
        if self.are_cities:
            return ngettext("{n} city", "{n} cities", self.of)
        return ngettext("{n} town", "{n} towns", self.of)

    def __str__(self) -> str:
        return _("{kept} of {whole}", kept=self.kept, whole=self.whole)


def pin_counts(state: State) -> dict[str, int]:
    return {side: sum(pin.side == side for pin in state.pins.values()) for side in state.pack.side}


def progress(state: State, side: str) -> Progress:
    pins = [pin for pin in state.pins.values() if pin.side == side]
    battles = sum(command.record.fought for command in state.commands.values() if command.side == side)
    won = sum(not pin.jump_off for pin in pins)
    cities = sum(state.board.town[pin.town].is_city for pin in pins)
    return Progress(len(pins), cities, battles, Fraction(won, battles) if battles else Fraction(0))


def cities_kept(state: State) -> Kept:
    """Count the defender's cities. On a map with no cities, every town counts as one."""
    cities = {town.id for town in state.board.towns if town.is_city}
    counted = cities or set(state.board.town)
    return Kept(len(counted - ground.invaded(state)), len(counted), bool(cities))


def ending(state: State) -> Ending:
    """Return how the campaign would end if it ended now."""

    def standing(side: str) -> tuple[Fraction | int, int]:
        made = progress(state, side)
        return (made.pins if state.rules.winner_by == "pins" else made.pins_per_battle, made.cities)

    standings = {side.id: standing(side.id) for side in state.pack.invaders}
    leaders = [side for side, own in standings.items() if own == max(standings.values())]
    cities = cities_kept(state)
    held = cities.kept >= cities.needed
    # A lone invader has nobody to race, so his opponent is the defender.
    if len(standings) == 1 and held:
        return Ending(winner=state.defender, held=True)
    if len(leaders) > 1:
        return Ending(winner=None, held=held)
    level = sum(own[0] == standings[leaders[0]][0] for own in standings.values())
    return Ending(winner=leaders[0], held=held, by_cities=level > 1)


def wins(command: Command) -> int:
    """Count a command's wins, including those as a partner (P2)."""
    return command.record.wins + command.as_partner.wins


def ranks(state: State) -> dict[str, int]:
    """Return each command's rank, among invaders or among defenders. Equals share one."""
    commands = state.commands.values()
    invaders = {c.id: (len(state.pins_of(c.id)), wins(c)) for c in commands if c.stance}
    defenders = {c.id: (wins(c), c.retaken) for c in commands if not c.stance}
    return {
        command: 1 + sum(other > merit for other in merits.values())
        for merits in (invaders, defenders)
        for command, merit in merits.items()
    }
