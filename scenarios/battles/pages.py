"""The context that the pages in templates/battles/ need."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from scenarios.battles import answering
from scenarios.battles.phrases import G
from scenarios.battles.state import B, BattleGame, Facts, R
from scenarios.core.i18n import _, plain
from scenarios.core.messages import PUT_RIGHT
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, whole_number

BOUNDS_A_PAGE = 6
LINES_AT_FIRST = 50
MOST_LINES = 10_000
MOST_FOUND = 20
LATEST = 3
HEADLINES = 5


def find(ask: Ask[BattleGame[R, B]]) -> B | None:
    """Return the battle whose number is in the address."""
    return ask.state.of_any_age(whole_number(ask.item) or 0, ask.history.battle)


def seat_asked(ask: Ask[BattleGame[R, B]]) -> tuple[B, R] | None:
    """Return the battle and seat that a page is about: the viewer's own, unless the address or form names one."""
    if (battle := find(ask)) is None:
        return None
    role = next((each for each in battle.ROLES if each == ask.text("role")), ask.state.seat(battle, ask.viewer.player))
    return (battle, role) if role else None


def bound_asked(ask: Ask[G]) -> tuple[int, G | None]:
    """Return the bound that the address asks for, or else the open one, and the state at its close if there is one."""
    bound = whole_number(ask.text("bound") or str(ask.state.bound))
    return (0, None) if bound is None else (bound, ask.history.at(bound))


def as_it_stood(ask: Ask[G], bound: int) -> dict[str, str]:
    """Give a page about an earlier bound the words that say so, and the query that keeps its links there."""
    if bound == ask.state.bound:
        return {}
    closed = _("As it stood when {bound} {n} closed.", bound=ask.state.bound_word, n=bound)
    return {"past": closed if bound else _("As it stood at the start."), "query": f"?bound={bound}"}


def place_history(ask: Ask[G], topic: str, bound: int, view: Callable[[G, Facts, Viewer], Model]) -> dict[str, Any]:
    """Return the battles and the news of one place on the map, up to a bound."""
    fought = (facts for facts in ask.history.battles(topic=topic) if facts["bound"] <= bound)
    return {
        **as_it_stood(ask, bound),
        "battles": [view(ask.state, facts, ask.viewer) for facts in fought],
        "lines": [line for line in ask.history.lines(topic=topic, news=True) if line.bound <= bound],
    }


def listing(ask: Ask[G], view: Callable[[G, Facts, Viewer], Model]) -> dict[str, Any]:
    """Return a few bounds' battles, newest first."""
    state, viewer = ask.state, ask.viewer
    last = min(whole_number(ask.text("bound")) or state.bound, state.bound)
    earlier = max(last - BOUNDS_A_PAGE, 0)
    return {
        "bounds": [
            (bound, [view(state, facts, viewer) for facts in ask.history.battles(bound=bound)])
            for bound in range(last, earlier, -1)
        ],
        "earlier": earlier,
    }


def answers(state: BattleGame[R, B], battle: B, viewer: Viewer) -> dict[str, Any]:
    """Return what this viewer may do about a battle's result, and who has asked for what."""
    live, asker, reporter = not state.ended, battle.cancel_asked_by, battle.reported_by
    may_confirm = live and answering.may_confirm(state, battle, viewer)
    return {
        "undisputed": battle.undisputed,
        "may_report": live and answering.may_report(state, battle, viewer),
        "may_confirm": may_confirm,
        "may_dispute": may_confirm and battle.status != "disputed",
        "may_cancel": live and answering.may_cancel(state, battle, viewer),
        "cancels_at_once": answering.cancels_alone(state, battle, viewer),
        "asks_to_cancel": asker and viewer.names[state.leader(battle, asker)].name,
        "to_confirm": reporter and viewer.names[state.leader(battle, battle.opposite(reporter))].name,
    }


def reporting(ask: Ask[BattleGame[R, B]], battle: B) -> dict[str, Any]:
    """Return whether the viewer may use the result form, and whether he could confirm the result with it."""
    return {
        "may_report": not ask.state.ended and answering.may_report(ask.state, battle, ask.viewer),
        "settles": ask.state.seat(battle, ask.viewer.player) is None,
        "posted": ask.posted,
    }


def done_with(state: BattleGame[R, B], player: int | None) -> Iterator[B]:
    """Yield a player's battles of this bound that ask nothing more of him, and so are not among his to-dos."""
    for battle in state.tonight:
        role = state.seat(battle, player)
        if role and (not battle.unconfirmed or (battle.status == "reported" and battle.reported_by == role)):
            yield battle


def corrections(
    ask: Ask[G], view: Callable[[G, Facts, Viewer], Model], words_of: Callable[[Ask[G], Facts], str]
) -> dict[str, Any]:
    """Return the record of what has been put right and, for the umpire, the battles that he searched for."""
    most = MOST_LINES if ask.text("all") else LINES_AT_FIRST
    lines = ask.history.lines(topic=PUT_RIGHT, most=most + 1)
    searched = bool(ask.text("find") or ask.text("bound"))
    found = list(islice(_matching(ask, searched, words_of), MOST_FOUND + 1)) if ask.viewer.umpire else []
    return {
        "lines": lines[:most],
        "more_lines": len(lines) > most,
        "bounds": tuple((str(bound), str(bound)) for bound in range(ask.state.bound, 0, -1)),
        "bound": ask.text("bound"),
        "searched": searched,
        "found": [view(ask.state, facts, ask.viewer) for facts in found[:MOST_FOUND]],
        "more_found": len(found) > MOST_FOUND,
    }


def _matching(ask: Ask[G], searched: bool, words_of: Callable[[Ask[G], Facts], str]) -> Iterator[Facts]:
    """Yield the battles with this number, or with every word that was typed, newest first."""
    words, number = plain(ask.text("find")).split(), whole_number(ask.text("find"))
    for facts in ask.history.battles(bound=whole_number(ask.text("bound")), most=None if searched else LATEST):
        if facts["id"] == number if number else all(word in plain(words_of(ask, facts)) for word in words):
            yield facts
