"""P3: reporting a result, confirming it and disputing it."""

from collections.abc import Iterator

from scenarios.battles import answering
from scenarios.battles.actions import Dispute
from scenarios.battles.seats import own_battle
from scenarios.core.contract import Dice
from scenarios.core.i18n import _
from scenarios.core.messages import Event, Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.lists import filing, losses
from scenarios.pin_campaign.messages.actions import Confirm, Report
from scenarios.pin_campaign.messages.events import Fight, ResultConfirmed, ResultDisputed, ResultReported
from scenarios.pin_campaign.pack import ROLES, enemy_of
from scenarios.pin_campaign.play import scoring
from scenarios.pin_campaign.state import Battle, Result, State


def against_result(state: State, battle: Battle, result: Result) -> Iterator[Objection]:
    yield from scoring.impossibilities(state, battle, result)
    if set(result.spent) - {award.id for role in ROLES for award in awards.askable(state, battle, role)}:
        text = _("Only a loan, or an award that waits to be played, can be marked, and only if it was there.")
        yield Objection("input", "P15", text, "spent")


def result_of(state: State, action: Report, actor: Viewer) -> Result:
    """Return the reported result. Ticked units give the reporter's losses, and must agree with any that he typed."""
    battle, role = own_battle(state, action.battle, actor)
    result = action.as_result()
    if action.lost is None:
        return result
    points, scorer = losses.ticked(state, battle, role, action.lost), enemy_of(role or "pole")
    tally = result.tallies[scorer]
    if tally.destroyed not in (0, points):
        text = _(
            "Your ticked units come to {points:,} points, but you typed {typed:,}. Use one or the other.",
            points=points,
            typed=tally.destroyed,
        )
        raise Refusal(Objection("input", "P12", text, f"{scorer}.destroyed"))
    return result.but(tallies=result.tallies.with_seat(scorer, tally.but(destroyed=points)))


def check_report(state: State, action: Report, actor: Viewer) -> Iterator[Objection]:
    battle, role = own_battle(state, action.battle, actor)
    if objection := answering.against_reporting(state, battle, role, action.revision):
        yield objection
    else:
        yield from against_result(state, battle, result_of(state, action, actor))
        yield from filing.against_missing_lists(state, battle, actor)
        yield from answering.against_settling(state, battle, action.confirm, actor)


def report(state: State, action: Report, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, result = state.battles[action.battle], result_of(state, action, actor)
    return reported(state, battle, result, action.confirm, actor, lost=action.lost or ())


def reported(
    state: State, battle: Battle, result: Result, confirm: bool, actor: Viewer, lost: tuple[str, ...] = ()
) -> Iterator[Event]:
    yield ResultReported(battle=Fight.of(battle), role=state.seat(battle, actor.player), result=result, lost=lost)
    if confirm:
        yield ResultConfirmed(battle=Fight.of(battle), by="umpire")


def check_confirm(state: State, action: Confirm, actor: Viewer) -> Iterator[Objection]:
    battle, role = own_battle(state, action.battle, actor)
    if objection := answering.against_answering(state, battle, role, action.revision):
        yield objection
    elif action.lost is not None and battle.result:
        points = losses.ticked(state, battle, role, action.lost)
        if points != (said := battle.result.tallies[enemy_of(role or "pole")].destroyed):
            text = _(
                "Your ticks come to {points:,} points, but {said:,} were reported. Look again, or dispute it.",
                points=points,
                said=said,
            )
            yield Objection("input", "P12", text, "lost")


def confirm(state: State, action: Confirm, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield ResultConfirmed(battle=Fight.of(battle), by=answering.confirmed_by(role, actor))


def dispute(state: State, action: Dispute, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle, role = own_battle(state, action.battle, actor)
    yield ResultDisputed(battle=Fight.of(battle), role=role, reason=action.reason)
