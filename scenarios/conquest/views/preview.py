"""What an action would do, told before it is taken. Nothing here rolls."""

from collections.abc import Iterable, Iterator

from scenarios.battles import closing as unsettled
from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.battles.phrases import sentences
from scenarios.common.events import HouseRuleChanged
from scenarios.conquest import phrases
from scenarios.conquest.apply import after
from scenarios.conquest.corrections import differences
from scenarios.conquest.messages import actions as a
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import booking, buying, challenges, closing, ground, resolving, results, rulings, throwing
from scenarios.conquest.play.rolling import Unrolled
from scenarios.conquest.state import Battle, Fight, Result, State
from scenarios.conquest.views import warnings
from scenarios.conquest.views.narrate import narrate, outcome
from scenarios.core.i18n import _, capital, listed, ngettext
from scenarios.core.messages import Action, ChangeSide, Event, Leave
from scenarios.core.people import Viewer


def preview(state: State, action: Action, viewer: Viewer) -> Iterator[str]:
    match action:
        case a.ConquestReport():
            yield from of_result(
                state, state.battles[action.battle], results.stored(action, state.pack.usual_grade), viewer
            )
        case a.ConquestAlreadyPlayed():
            yield from of_result(
                state, booking.drawn_up(state, action), results.stored(action, state.pack.usual_grade), viewer
            )
        case a.ConquestBook():
            yield from _told(state, [booking.booked(booking.drawn_up(state, action))], viewer)
        case a.MakeChallenge():
            yield from _told(state, [e.ChallengeMade(challenge=challenges.asked(state, action, viewer))], viewer)
        case a.AnswerChallenge(accept=True):
            yield from preview(state, challenges.as_booking(state.challenges[action.challenge]), viewer)
        case a.ConquestBookNight():
            yield from _told(state, booking.night(state, action), viewer)
        case a.Buy():
            yield from _told(state, buying.bought(state, action, viewer), viewer)
        case CloseBound() | EndCampaign():
            yield from of_close(state, viewer, ending=isinstance(action, EndCampaign))
        case Leave() | ChangeSide():
            yield from _of_player(state, action, viewer)
        case _ if isinstance(action, a.Ruling):
            yield from _of_ruling(state, action, viewer)


def _told(state: State, events: Iterable[Event], viewer: Viewer) -> Iterator[str]:
    lines = (line for event in events if (line := narrate(state, event, viewer)))
    return (sentences(f"{line.text}.", line.detail) for line in lines)


def of_result(state: State, battle: Battle, result: Result, viewer: Viewer) -> Iterator[str]:
    yield f"{phrases.verdict(state, Fight.of(battle), result, viewer.names)}."
    yield from meaning(state, battle, result, viewer)


def meaning(state: State, battle: Battle, result: Result, viewer: Viewer) -> Iterator[str]:
    """Yield what a result will take, pay and roll once it is confirmed."""
    *gains, resolved = resolving.resolved(state, battle, result, Unrolled())
    assert isinstance(resolved, e.BattleResolved)
    if told := outcome(state, resolved.but(result=Result(winner=result.winner, grade=None)), viewer.names):
        yield told
    for event in gains:
        if isinstance(event, e.RollOwed):
            who = phrases.recipients(state, event.roll.to, viewer.names)
            yield _("A roll on {table} for {who}.", table=phrases.owed(state, event.roll), who=who)
        elif line := narrate(state, event, viewer):
            yield f"{line.text}."


def of_close(state: State, viewer: Viewer, *, ending: bool) -> Iterator[str]:
    """Yield what the close will do. `ending` says that the umpire makes it the last."""
    queue = [state.battles[number] for number in state.confirmed] + [each for each in state.tonight if each.undisputed]
    for battle in queue:
        assert battle.result
        if battle.undisputed:
            yield _("The undisputed result of {battle} is confirmed.", battle=state.battle_name(battle))
        events = resolving.resolved(state, battle, battle.result, Unrolled())
        state = after(state, list(events))
    settled = closing.closed(state, Unrolled(), unsettled.deserted(state), ending=ending or None)
    *before, _closed, last = settled
    foreseen = e.ChallengeEnded | e.PlaceTaken | e.CounterChanged
    yield from _told(state, (each for each in before if isinstance(each, foreseen)), viewer)
    rolls = [event.roll for event in before if isinstance(event, e.RollOwed)]
    if incomes := sum(roll.table is None for roll in rolls):
        words = {"place": state.pack.words.place, "places": state.pack.words.places}
        yield ngettext("Income is rolled for {n} {place}.", "Income is rolled for {n} {places}.", incomes, **words)
    if tables := dict.fromkeys(phrases.owed(state, roll) for roll in rolls if roll.table):
        yield _("There are rolls on {tables}.", tables=listed(tables))
    ends = isinstance(last, e.CampaignEnded)
    yield from (unsettled.fate_in_words(state, each, ending=ends) for each in state.tonight if each.unfinished)
    if isinstance(last, e.CampaignEnded):
        yield f"{phrases.victory(state, last.winners, viewer.names)}."
    else:
        yield _("{Round} {n} opens.", Round=capital(state.bound_word), n=state.bound + 1)
    if (ends or state.rules.winning_score) and any(
        throwing.can_score(state, roll) for roll in (*rolls, *state.owed.values())
    ):
        yield _("The dice that are still to fall can change the scores, and so the outcome.")


def _of_player(state: State, action: Leave | ChangeSide, viewer: Viewer) -> Iterator[str]:
    name = viewer.names[action.player].name
    if isinstance(action, ChangeSide):
        side = phrases.side(state, action.side, viewer.names)
        yield _("{name} fights for {side} from now on, and takes his own counters along.", name=name, side=side)
        yield _("Battles that are booked keep their terms.")
        return
    for battle in state.tonight:
        if battle.status == "booked" and action.player in (seat.players[0] for seat in battle.seats.values()):
            yield _(
                "The close will call off {battle}, unless it has a result by then.", battle=state.battle_name(battle)
            )
    yield _("{name} is no longer paired or waited for. What has been won stands.", name=name)


def _of_ruling(state: State, action: a.Ruling, viewer: Viewer) -> Iterator[str]:
    events = rulings.events_of(state, action, viewer)
    rules = {each.rule: each.value for each in events if isinstance(each, HouseRuleChanged)}
    ruled = after(state, events).but(rules=state.rules.but(**rules))
    if isinstance(events[0], e.PackChanged):
        yield from events[0].changes
        yield from _stakes_lost(state, ruled)
        yield from warnings.brought_on(state, ruled)
        yield _("It holds from now on. History keeps its old figures, and booked battles keep their points.")
    yield from differences.between(state, ruled, viewer.names)


def _stakes_lost(before: State, changed: State) -> Iterator[str]:
    kept = ground.staked(changed)
    for place, battle in ground.staked(before).items():
        if place not in kept:
            yield _("Battle {n} stands, but can no longer win {place}.", n=battle.id, place=changed.place[place].name)
