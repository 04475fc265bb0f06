"""One battle, as pages and clients are shown it."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import Field

from scenarios.battles.phrases import sentences, status
from scenarios.battles.state import Status
from scenarios.common.places import viewer_before
from scenarios.core.i18n import _
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards, phrases
from scenarios.pin_campaign.lists.view import IntelligenceView, ListView, intelligence_views, list_view
from scenarios.pin_campaign.pack import ROLES, Battlefield, Both, Kind, Lifetime, Outcome, Role, both, enemy_of
from scenarios.pin_campaign.play import resolving, scoring
from scenarios.pin_campaign.state import Award, Battle, Fate, Result, State


class AwardView(Model):
    id: str
    kind: str
    name: str
    text: str
    lasts: Lifetime
    lasts_text: str
    reserved_for: int | None = Field(None, description="The battle that it is tied to")


class Sum(Model):
    label: str
    points: int


class EspionageView(Model):
    effect: str
    name: str
    text: str = Field(description="As told to its holder")
    text_against: str
    roll: int


class SeatView(Model):
    role: Role
    command: str
    title: str
    player: str
    name: str
    side: str
    partners: tuple[str, ...]
    partner_names: tuple[str, ...]
    allowance: int
    working: tuple[Sum, ...]
    awards: tuple[AwardView, ...]
    played: tuple[str, ...]
    espionage: EspionageView | None = Field(description="What this side's espionage does to the other")
    list_locked: bool
    list_approved: bool = Field(description="Whether the umpire approved a list that breaks a limit")
    list: ListView | None = Field(description="Only your own, until the result is confirmed")
    intelligence: tuple[IntelligenceView, ...] = Field(description="Your own, and any question that you are asked")


class Workings(Both[tuple[Sum, ...]]):
    """How each seat's score adds up."""


class ResultView(Result):
    """The figures as reported, and what they come to."""

    working: Workings
    score: Both[int]
    scoreline: str
    verdict: str
    verdict_in_full: str = Field(description="With a word of any concession")
    reported_by: Role | None


class BattleView(Model):
    id: int
    bound: int
    revision: int
    kind: Kind
    title: str
    town: str
    town_name: str
    invader: str
    pole: str
    status: Status
    status_text: str
    points: int
    allowance: Both[int]
    score: Both[int] | None
    winner: Role | None
    outcome: Outcome | None
    rolls: tuple[int, ...] = Field(description="The award rolls")
    won: tuple[AwardView, ...] = Field(description="The award that each roll gave")
    rolls_owed: int
    table: Battlefield
    own_side: bool = Field(description="Whether the defender also invades for the attacker's side")
    mechanised: bool = Field(description="Whether the defender has claimed a mechanised group")
    seats: Both[SeatView]
    my_seat: Role | None
    result: ResultView | None
    dispute: str | None
    cancel_asked_by: Role | None
    provisional: bool
    fate: Fate | None


def award_view(state: State, award: Award, side: str, reserved_for: int | None = None) -> AwardView:
    row = state.award[award.kind]
    return _award_view(award.id, row.id, row.name, row.text_for.get(side, row.text), row.lasts, reserved_for)


@lru_cache(maxsize=2048)
def _award_view(id: str, kind: str, name: str, text: str, lasts: Lifetime, reserved_for: int | None) -> AwardView:
    """Build an award's view. It is cached, since every viewer is shown every kept award after every change."""
    lasts_text = phrases.lifetime(lasts)
    return AwardView(
        id=id, kind=kind, name=name, text=text, lasts=lasts, lasts_text=lasts_text, reserved_for=reserved_for
    )


def allowance_working(state: State, battle: Battle, role: Role) -> tuple[Sum, ...]:
    terms, shares = battle.terms, state.field(battle).shares
    if (fielded := terms.fielded[role]) is not None:
        return (Sum(label=_("Points really used"), points=fielded),)
    own, most = shares[role], max(shares.invader, shares.pole)
    share = _("{own}/{most} of {points:,}", own=own, most=most, points=terms.points)
    sums = [Sum(label=_("The agreed total") if own == most else share, points=terms.share[role])]
    for kind, count in Counter(award.kind for award in terms.brought[role]).items():
        if (row := state.award[kind]).bonus:
            sums.append(Sum(label=phrases.counted(row.name, count), points=row.bonus * count))
    if (ruled := battle.ruled[role]) is not None:
        sums.append(Sum(label=_("The umpire's ruling"), points=ruled - terms.share[role] - terms.bonus[role]))
    if (sabotage := battle.sabotage[enemy_of(role)]) and sabotage.penalty:
        sums.append(Sum(label=state.pack.effect[sabotage.effect].name, points=-sabotage.penalty))
    return tuple(sums)


def _seat(state: State, battle: Battle, role: Role, viewer: Viewer) -> SeatView:
    command, names, sabotage = state.commander(battle, role), viewer.names, battle.sabotage[role]
    espionage = None
    if sabotage:
        espionage = EspionageView(
            effect=sabotage.effect,
            name=state.pack.effect[sabotage.effect].name,
            text=phrases.sabotage(state, sabotage),
            text_against=phrases.sabotage(state, sabotage, against=True),
            roll=sabotage.roll,
        )
    return SeatView(
        role=role,
        command=command.id,
        title=state.title(command.id, names),
        player=names[command.player].username,
        name=names[command.player].name,
        side=command.side,
        partners=tuple(names[player].username for player in battle.partners[role]),
        partner_names=tuple(names[player].name for player in battle.partners[role]),
        allowance=battle.allowance(role),
        working=allowance_working(state, battle, role),
        awards=tuple(award_view(state, award, command.side) for award in awards.in_hand(state, battle, role)),
        played=tuple(award.id for award in battle.terms.brought[role] if award.id in battle.played),
        espionage=espionage,
        list_locked=battle.locked[role],
        list_approved=battle.approved[role],
        list=list_view(state, battle, role, viewer),
        intelligence=tuple(intelligence_views(state, battle, role, viewer)),
    )


def _score_working(state: State, result: Result, role: Role) -> tuple[Sum, ...]:
    tally, rates = result.tallies[role], state.pack.scoring
    ground = _("Ground held: {count} × {each}", count=tally.ground, each=rates.ground)
    return (
        Sum(label=_("Enemy {formations} destroyed", formations=state.pack.words.formations), points=tally.destroyed),
        Sum(label=ground, points=tally.ground * rates.ground),
        Sum(label=_("Enemy headquarters"), points=tally.enemy_hq * rates.headquarters),
    )


def _result(state: State, battle: Battle, result: Result) -> ResultView:
    verdict = battle.verdict or scoring.verdict(state, result)
    return ResultView(
        **dict(result),
        working=Workings(**{role: _score_working(state, result, role) for role in ROLES}),
        score=verdict.score,
        scoreline=phrases.scoreline(verdict),
        verdict=phrases.verdict_for(state, battle, verdict),
        verdict_in_full=phrases.result(state, battle, verdict),
        reported_by=battle.reported_by,
    )


def battle_view(state: State, battle: Battle, viewer: Viewer) -> BattleView:
    viewer = viewer_before(viewer, state.hand_overs_since(battle))
    seats, verdict = both(lambda role: _seat(state, battle, role, viewer)), battle.verdict
    winners = seats[verdict.winner].side if verdict and verdict.winner else ""
    return BattleView(
        id=battle.id,
        bound=battle.bound,
        revision=battle.revision,
        kind=battle.terms.kind,
        title=phrases.battle(state, battle),
        town=battle.terms.town,
        town_name=state.town_name(battle.terms.town),
        invader=seats.invader.player,
        pole=seats.pole.player,
        status=battle.status,
        status_text=status(battle.status),
        points=battle.terms.points,
        allowance=both(battle.allowance),
        score=verdict.score if verdict else None,
        winner=verdict.winner if verdict else None,
        outcome=verdict.outcome if verdict else None,
        rolls=tuple(roll.value for roll in battle.rolls),
        won=tuple(award_view(state, roll.award, winners) for roll in battle.rolls),
        rolls_owed=sum(roll.battle == battle.id and roll.purpose == "award" for roll in state.owed),
        table=state.field(battle),
        own_side=battle.terms.own_side,
        mechanised=battle.mechanised,
        seats=seats,
        my_seat=state.seat(battle, viewer.player),
        result=_result(state, battle, battle.result) if battle.result else None,
        dispute=battle.dispute,
        cancel_asked_by=battle.cancel_asked_by,
        provisional=bool(battle.claim and not battle.fate),
        fate=battle.fate,
    )


def stored_battle_view(state: State, facts: Mapping[str, Any], viewer: Viewer) -> BattleView:
    return battle_view(state, Battle.model_validate(facts), viewer)


def meaning(state: State, battle: Battle, result: Result, viewer: Viewer, town: str = "") -> str:
    """Return what a result will do once confirmed, in words. `town` stands in for one still to be chosen."""
    resolved = resolving.resolution(state, battle, result)
    verdict, town = resolved.verdict, town or state.town_name(battle.terms.town)
    titles = both(lambda role: state.title(battle.terms.commands[role], viewer.names))
    if resolved.claim:
        pin = _(
            "{town} goes to {command} when the bound closes.",
            town=town,
            command=titles[verdict.winner or "pole"],
        )
    elif battle.terms.kind == "counter_attack":
        pin = _("{command} keeps {town}.", command=titles.invader, town=town)
    else:
        pin = _("No pin is won.")
    stance = phrases.stance_change(state, titles.invader, resolved.was, resolved.stance)
    if not stance and resolved.stance == "blitzkrieg":
        stance = _("The {offensive} goes on.", offensive=state.pack.words.offensive)
    return sentences(pin, stance, phrases.rolls_for(titles[verdict.winner or "pole"], verdict.rolls))


def listed_battle_view(state: State, facts: Mapping[str, Any], viewer: Viewer) -> BattleView:
    """Return a stored battle's view for a list, without the awards that were brought, which grow with the campaign."""
    terms = {**facts["terms"], "brought": dict.fromkeys(ROLES, ())}
    return stored_battle_view(state, {**facts, "terms": terms}, viewer)
