"""The campaign as one viewer may see it, built up field by field."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from pydantic import Field

from scenarios.battles.summaries import topics_of
from scenarios.core.contract import BattleRecord, PinRecord
from scenarios.core.maps import Mark, Situation
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards, phrases
from scenarios.pin_campaign.house_rules import HouseRules
from scenarios.pin_campaign.list_tables import ClassOrder
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.pack import attacker_in
from scenarios.pin_campaign.play import ground, negation, ranking, rolling
from scenarios.pin_campaign.state import Command, Ending, Pin, Signpost, Stance, State
from scenarios.pin_campaign.views.battle_view import BattleView, battle_view
from scenarios.pin_campaign.views.people import PersonRecord, person_records


class HeldAward(Model):
    """An award that a command holds. What it does is in the pack, under its kind."""

    id: str
    kind: str
    name: str
    reserved_for: int | None = Field(description="The battle that it is tied to")


class CommandView(Model):
    id: str
    player: str
    name: str
    title: str
    side: str
    stance: Stance | None
    stance_text: str
    place: int = Field(description="Among the invading commands, or among the defending ones")
    spearhead: str | None
    pins: int
    wins: int
    losses: int
    ties: int
    retaken: int
    left: bool = Field(description="Its player has left, and it can be handed on")
    retired: bool = Field(description="Its player has gone over to another side")
    awards: tuple[HeldAward, ...]


class PinView(Model):
    town: str
    side: str
    player: str | None


class NegationView(Model):
    battle: int
    target: int


class OwedView(Model):
    key: str
    player: str
    battle: int
    sides: int


class CampaignView(Model):
    bound: int
    ended: bool
    ending: Ending | None
    fallen: bool = Field(description="Whether the invaders hold every town")
    house_rules: HouseRules
    commands: tuple[CommandView, ...]
    people: tuple[PersonRecord, ...] = Field(description="One row for each person, with the most wins first")
    pins: tuple[PinView, ...]
    provisional: tuple[PinView, ...]
    pin_counts: tuple[dict[str, int], ...] = Field(description="Each side's pins as each bound closed")
    battles: tuple[BattleView, ...]
    lifted: dict[str, int] = Field(description="Limits on lists, and the bound from which each is lifted")
    classes: ClassOrder
    negations: tuple[NegationView, ...] = Field(description="Only your own side's")
    signposts: tuple[Signpost, ...]
    to_throw: tuple[OwedView, ...] = Field(description="Table dice that have yet to be entered")


def command_views(state: State, viewer: Viewer, commands: Iterable[Command]) -> tuple[CommandView, ...]:
    ranks, tied = ranking.ranks(state), awards.reservations(state)
    return tuple(_command(state, each, viewer, ranks[each.id], tied) for each in commands)


def _command(state: State, command: Command, viewer: Viewer, place: int, tied: dict[str, int]) -> CommandView:
    person = viewer.names[command.player]
    return CommandView(
        id=command.id,
        player=person.username,
        name=person.name,
        title=state.title(command.id, viewer.names),
        side=command.side,
        stance=command.stance,
        stance_text=phrases.stance(state, command.stance) if command.stance else "",
        place=place,
        spearhead=ground.spearhead(state, command) if command.stance else None,
        pins=len(state.pins_of(command.id)),
        wins=ranking.wins(command),
        losses=command.record.losses + command.as_partner.losses,
        ties=command.record.ties + command.as_partner.ties,
        retaken=command.retaken,
        left=command.left,
        retired=command.retired,
        awards=_held(state, command, tied),
    )


def _held(state: State, command: Command, tied: dict[str, int]) -> tuple[HeldAward, ...]:
    names = (*state.pack.award_names, *((own.id, own.name) for own in state.own_awards))
    held = _unreserved(tuple(map(attrgetter("id", "kind"), command.awards)), names)
    return tuple(each.but(reserved_for=tied[each.id]) if each.id in tied else each for each in held) if tied else held


@lru_cache(maxsize=128)
def _unreserved(held: tuple[tuple[str, str], ...], names: tuple[tuple[str, str], ...]) -> tuple[HeldAward, ...]:
    """Build the views of held awards. They are cached, since a long campaign has hundreds and shows them often."""
    name = dict(names)
    return tuple(HeldAward(id=id, kind=kind, name=name[kind], reserved_for=None) for id, kind in held)


def claims(state: State) -> list[Pin]:
    return [battle.claim for battle in state.provisional if battle.claim]


def view(state: State, viewer: Viewer) -> CampaignView:
    def pin_view(pin: Pin) -> PinView:
        player = viewer.names[state.commands[pin.command].player].username if pin.command else None
        return PinView(town=pin.town, side=pin.side, player=player)

    return CampaignView(
        bound=state.bound,
        ended=state.ended,
        ending=state.ending,
        fallen=ground.has_fallen(state),
        house_rules=state.rules,
        commands=command_views(state, viewer, state.commands.values()),
        people=person_records(state, viewer),
        pins=tuple(pin_view(pin) for pin in state.pins.values()),
        provisional=tuple(pin_view(pin) for pin in claims(state)),
        pin_counts=state.pin_counts,
        battles=tuple(battle_view(state, battle, viewer) for battle in state.tonight),
        negations=tuple(
            NegationView(battle=own, target=target) for own, target in sorted(negation.visible(state, viewer).items())
        ),
        signposts=state.signposts,
        lifted=state.lifted,
        classes=state.classes or state.pack.lists.classes,
        to_throw=tuple(
            OwedView(
                key=roll.key,
                player=viewer.names[rolling.thrower(state, roll)].username,
                battle=roll.battle,
                sides=rolling.sides_of(state, roll),
            )
            for roll in rolling.to_throw(state, viewer)
        ),
    )


def situation(state: State, viewer: Viewer) -> Situation:
    def mark(pin: Pin) -> Mark:
        label = state.title(pin.command, viewer.names) if pin.command else state.pack.defender.people
        # An arrow from a town that has since been lost would show an advance from enemy ground.
        behind = state.pins.get(pin.origin or "")
        origin = behind.town if behind and behind.side == pin.side else None
        return Mark(town=pin.town, side=pin.side, label=label, origin=origin)

    battles = tuple(
        Mark(
            town=battle.terms.town,
            side=state.commander(battle, attacker_in(battle.terms.kind)).side,
            label=phrases.versus(state, battle, viewer.names),
            origin=battle.terms.origin,
        )
        for battle in state.tonight
        if battle.unfinished
    )
    pins, provisional = tuple(map(mark, state.pins.values())), tuple(map(mark, claims(state)))
    return Situation(bound=state.bound, pins=pins, provisional=provisional, battles=battles)


def pin_records(state: State) -> Iterator[PinRecord]:
    for provisional, pins in ((False, state.pins.values()), (True, claims(state))):
        for pin in pins:
            player = state.commands[pin.command].player if pin.command else None
            yield PinRecord(pin.town, pin.side, player, provisional)


def battle_records(state: State) -> Iterator[BattleRecord]:
    for battle in state.battles.values():
        partners = (f"partner:{player}" for player in (*battle.partners.invader, *battle.partners.pole))
        summary = topics_of(state, battle, battle.verdict.winner if battle.verdict else None)
        yield BattleRecord(battle.id, battle.bound, (*Fight.of(battle).topics(), *partners, *summary), battle)
