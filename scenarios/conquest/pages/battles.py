"""The list of battles, one battle's page and forms, and the close."""

from collections.abc import Mapping
from typing import Any

from scenarios.battles import pages
from scenarios.battles.pages import find
from scenarios.battles.state import Facts
from scenarios.common.places import viewer_before
from scenarios.conquest import phrases
from scenarios.conquest.pack import in_use
from scenarios.conquest.play import ground, lists, throwing
from scenarios.conquest.state import ROLES, Battle, Result, Role, State
from scenarios.conquest.views import preview
from scenarios.conquest.views.battle_view import battle_view, stored_battle_view
from scenarios.conquest.views.challenges import open_challenges
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context

DRAW = "draw"


def listing(ask: Ask[State]) -> Context:
    state, viewer = ask.state, ask.viewer
    may_book = not state.ended and (viewer.umpire or state.plays(viewer.player))
    return pages.listing(ask, stored_battle_view) | {"may_book": may_book, "challenges": open_challenges(state, viewer)}


def battle(ask: Ask[State]) -> Context | None:
    state, viewer, found = ask.state, ask.viewer, find(ask)
    if found is None:
        return None
    shown, waiting = battle_view(state, found, viewer), found.result if found.unfinished else None
    has_lists = state.rules.force_lists and found.unconfirmed and not state.ended
    provisional = found.bound == state.bound and found.place in state.provisional
    then = viewer_before(viewer, state.hand_overs_since(found)).names
    return {
        "battle": shown,
        "seats": [
            (shown.seats[role], has_lists and lists.sees(state, found.seats[role].players, viewer)) for role in ROLES
        ],
        "tallies": _tallies(state, found.result) if found.result else [],
        "meaning": list(preview.meaning(state, found, waiting, viewer)) if waiting else [],
        "taker": found.taken_by and phrases.side(state, found.taken_by, viewer.names if provisional else then),
        "provisional": provisional,
        "stake_gone": found.unfinished and found.place not in ground.staked(state),
        "set_aside": found.set_aside,
        "unrewarded": phrases.people(found.unrewarded, then),
        "throws": [roll for roll in throwing.to_throw(state) if roll.battle and roll.battle.id == found.id],
        "pack": state.pack,
        "lines": ask.history.lines(topic=f"battle:{found.id}"),
        **pages.answers(state, found, viewer),
    }


def _tallies(state: State, result: Result) -> list[tuple[str, list[int]]]:
    rows = ((each, [result.tallies.get(role, {}).get(each.id, 0) for role in ROLES]) for each in state.pack.tallies)
    return [(tally.name, figures) for tally, figures in rows if any(figures) or not tally.retired]


def result_fields(ask: Ask[State], was: Result | None) -> dict[str, Any]:
    """Return the grades and tallies of the result form, as typed or else as they stand."""
    pack, standing = ask.state.pack, was.model_dump() if was else {}
    typed = ask.typed if ask.posted else {"result": standing.get("grade"), "tallies": standing.get("tallies")}
    figures = typed.get("tallies") if isinstance(typed.get("tallies"), Mapping) else {}

    def figure(role: Role, tally: str) -> Any:
        own = (figures or {}).get(role)
        return own.get(tally, "") if isinstance(own, Mapping) else ""

    grades = [each for each in pack.results if not each.retired or each.id == standing.get("grade")]
    return {
        "grades": grades if len(grades) > 1 else [],
        "grade": typed.get("result") or pack.usual_grade,
        "tally_fields": [
            (tally, [(role, f"tallies.{role}.{tally.id}", figure(role, tally.id)) for role in ROLES])
            for tally in pack.tallies
            if not tally.retired or any(figure(role, tally.id) for role in ROLES)
        ],
    }


def _stake_if(ask: Ask[State], found: Battle, winner: Role) -> str:
    """Return what a win would do with the stake, if every grade agrees on it."""
    state = ask.state
    takers = {ground.taker(state, found, Result(winner=winner, grade=each.id)) for each in in_use(state.pack.results)}
    if not found.place or len(takers) > 1:
        return ""
    words = {
        "place": phrases.place(state, found.place),
        "side": phrases.side(state, next(iter(takers)), ask.viewer.names),
    }
    return _("{place} will not change hands", **words) if None in takers else _("{place} will go to {side}", **words)


def report(ask: Ask[State]) -> Context | None:
    state, found = ask.state, find(ask)
    if found is None:
        return None
    shown = battle_view(state, found, ask.viewer)
    return {
        "battle": shown,
        **pages.reporting(ask, found),
        "my_seat": shown.my_seat,
        "titles": {role: shown.seats[role].title for role in ROLES},
        "stakes": {role: _stake_if(ask, found, role) for role in ROLES} if found.unconfirmed else {},
        **result_fields(ask, found.result),
    }


def read_result(ask: Ask[State]) -> Mapping[str, Any]:
    """Return the form as an action. The grade that the form always has means nothing in a draw."""
    return {**ask.typed, "winner": None, "result": None} if ask.text("winner") == DRAW else ask.typed


def amend(ask: Ask[State]) -> Context | None:
    found = find(ask)
    if found is None or not ask.viewer.umpire:
        return None
    shown = battle_view(ask.state, found, ask.viewer)
    return {
        "battle": shown,
        "correctable": found.correctable,
        "titles": {role: shown.seats[role].title for role in ROLES},
        "winner": ask.text("winner") if ask.posted else found.result and (found.result.winner or DRAW),
        **result_fields(ask, found.result),
    }


def read_amendment(ask: Ask[State]) -> Mapping[str, Any]:
    """Return the form as an action. Tallies that are all left blank are zero, and not as reported."""
    return {"tallies": {}, **read_result(ask)}


def corrections(ask: Ask[State]) -> Context:
    return pages.corrections(ask, stored_battle_view, _words_of) | {"pack": ask.state.pack}


def _words_of(ask: Ask[State], facts: Facts) -> str:
    shown = stored_battle_view(ask.state, facts, ask.viewer)
    seats = (f"{seat.title} {seat.player} {seat.side_name}" for seat in shown.seats.values())
    return " ".join((shown.place_name or "", *seats))


def close(ask: Ask[State]) -> Context | None:
    return _closing(ask, by_umpire=False)


def end(ask: Ask[State]) -> Context | None:
    return _closing(ask, by_umpire=True)


def _closing(ask: Ask[State], *, by_umpire: bool) -> Context | None:
    """Return the close's context. `by_umpire` makes it the last, whatever the pack's conditions say."""
    state, viewer = ask.state, ask.viewer
    if not viewer.umpire:
        return None
    fought = {player for battle in state.tonight for player in battle.players}
    return {
        "ending": by_umpire or state.is_last,
        "battles": [battle_view(state, battle, viewer) for battle in state.tonight if battle.unconfirmed],
        "unthrown": len(throwing.to_throw(state)),
        "idle": [viewer.names[player] for player in state.people if state.plays(player) and player not in fought],
        "effects": [] if state.ended else list(preview.of_close(state, viewer, ending=by_umpire)),
    }
