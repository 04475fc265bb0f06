"""What an action would do, told before it is taken."""

from collections.abc import Iterator
from functools import reduce

from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.battles.closing import fate_in_words, fate_of
from scenarios.battles.phrases import sentences
from scenarios.core.i18n import _, ngettext
from scenarios.core.messages import Action, ChangeSide, Event, Leave
from scenarios.core.people import Viewer
from scenarios.pin_campaign import phrases, seats
from scenarios.pin_campaign.apply.campaign import apply
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.messages.events import JumpOffWithdrawn, ResultConfirmed
from scenarios.pin_campaign.messages.night import BookNight
from scenarios.pin_campaign.messages.ruling_actions import Ruling
from scenarios.pin_campaign.night import booking as night
from scenarios.pin_campaign.play import (
    already_played,
    cancelling,
    closing,
    leaving,
    negation,
    ranking,
    resolving,
    results,
    scoring,
)
from scenarios.pin_campaign.rulings import preview as rulings
from scenarios.pin_campaign.state import Battle, Result, State
from scenarios.pin_campaign.views.battle_view import meaning
from scenarios.pin_campaign.views.narrate import narrate


def preview(state: State, action: Action, viewer: Viewer) -> Iterator[str]:
    match action:
        case a.Report():
            yield from _of_result(state, state.battles[action.battle], results.result_of(state, action, viewer), viewer)
        case a.AlreadyPlayed():
            state = reduce(apply, already_played.jump_off(state, action, viewer), state)
            battle = already_played.as_fought(state, action, viewer)
            yield from _of_result(state, battle, action.result.as_result(), viewer)
        case Ruling():
            yield from rulings.preview(state, action, viewer)
        case Leave() | ChangeSide():
            yield from leaving.preview(state, action, viewer)
        case BookNight():
            yield from (_told(state, event, viewer) for event in night.events(state, action, viewer, night.pencil))
        case CloseBound() | EndCampaign():
            yield from of_close(state, viewer, ending=isinstance(action, EndCampaign) or state.is_last)


def _of_result(state: State, battle: Battle, result: Result, viewer: Viewer) -> tuple[str, str, str]:
    verdict = scoring.verdict(state, result)
    return (
        phrases.scoreline(verdict),
        phrases.result(state, battle.but(result=result), verdict),
        meaning(state, battle, result, viewer),
    )


def of_close(state: State, viewer: Viewer, *, ending: bool) -> Iterator[str]:
    # Worked out without the choices that are hidden from him, so the outcome cannot give them away.
    state = state.but(negations=negation.visible(state, viewer))
    for battle in state.tonight:
        if battle.undisputed:
            yield _("The undisputed result at {town} is confirmed.", town=state.town_name(battle.terms.town))
        if (battle.undisputed or battle.status == "confirmed") and battle.result:
            resolved = resolving.resolution(state, battle, battle.result)
            if (winner := resolved.verdict.winner) and resolved.verdict.rolls and not (ending and state.table_dice):
                title = state.title(battle.terms.commands[winner], viewer.names)
                yield phrases.rolls_for(title, resolved.verdict.rolls)
            state = reduce(apply, (ResultConfirmed(battle=resolved.battle, by="close"), resolved), state)
    settled = closing.pins_settled(state)
    yield from (_told(state, event, viewer) for event in settled)
    choosers = [state.commander(battle, "invader") for battle in state.provisional if negation.rivals(state, battle)]
    if not all(seats.sees_negation_of(state, invader, viewer) for invader in choosers):
        yield _("You play, so other sides' negations are hidden from you. They may cancel some of these pins.")
    state = reduce(apply, settled, state)
    left_over, dropped = _left_over(state, viewer, ending=ending)
    yield from left_over
    if ending:
        yield "{}. {}".format(*phrases.ending(state, ranking.ending(reduce(apply, dropped, state))))
    else:
        yield _("Bound {bound} opens.", bound=state.bound + 1)


def _told(state: State, event: Event, viewer: Viewer) -> str:
    line = narrate(state, event, viewer)
    assert line
    return sentences(f"{line.text}.", line.detail)


def _left_over(state: State, viewer: Viewer, *, ending: bool) -> tuple[list[str], list[Event]]:
    """Tell what becomes of the unfinished battles and unthrown dice. Return the jump-offs that are withdrawn too."""
    told: list[str] = []
    withdrawn: list[Event] = []
    for battle in (each for each in state.tonight if each.unfinished):
        told.append(fate_in_words(state, battle, ending=ending))
        if fate_of(state, battle, ending=ending) == "carried":
            continue
        own = [event for event in cancelling.called_off(state, battle, "end") if isinstance(event, JumpOffWithdrawn)]
        told += [_told(state, event, viewer) for event in own]
        withdrawn += own
    if dice := sum(not roll.automatic and closing.carries_over(state, roll, ending=ending) for roll in state.owed):
        told.append(
            ngettext(
                "{n} roll that has not been thrown carries over.",
                "{n} rolls that have not been thrown carry over.",
                dice,
            )
        )
    return told, withdrawn
