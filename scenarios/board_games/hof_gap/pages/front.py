"""The page that stays open at the table."""

from collections.abc import Mapping
from typing import Any

from scenarios.board_games.hof_gap import hexes, phrases
from scenarios.board_games.hof_gap.pack import NATIONS
from scenarios.board_games.hof_gap.pages import forces, reference
from scenarios.board_games.hof_gap.play import cup, guards, schedule, stocks, territorials, turns
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.hof_gap.views import todo
from scenarios.board_games.hof_gap.views.night import CLUB_NIGHT
from scenarios.board_games.hof_gap.views.reminders import reminders
from scenarios.board_games.hof_gap.views.view import HofGapView, view
from scenarios.board_games.shared import pages as shared
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.forms import Form, forms
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context


def keeps_secrets(state: State, viewer: Viewer) -> bool:
    return not state.secrets_are_out and (state.shows("nato", viewer) or state.shows("wp", viewer))


def show(ask: Ask[State]) -> Context:
    state, seen = ask.state, view(ask.state, ask.viewer)
    return {
        **reference.score(ask),
        **shared.turn_page(ask, CLUB_NIGHT, todo.todo, only_details_are_secret=True),
        **_steps(state, ask.viewer),
        **_conditions(state),
        **_entries(state, seen),
        **_divisions(state, seen, ask.viewer),
        **_battalions(seen),
        "secrets_are_out": state.secrets_are_out,
        "knows_rolls": state.shows("wp", ask.viewer),
        **_cup(ask, seen),
        "forms": _forms(ask, seen),
        "track": _track(state),
        "phase": _(phrases.PHASES[state.phase]),
        "reminders": reminders(state) if state.phase in guards.PLAY else [],
        "in_play": state.phase in guards.PLAY and not state.ended,
        "revealed": [state.pack.counter[unit] for unit in state.revealed],
        "morales": [(each, _(phrases.MORALE[each])) for each in territorials.STEPS],
        "arriving": [each for each in forces.arriving(state, state.turn, ask.viewer) if each["side"] == "nato"],
    }


def read(ask: Ask[State]) -> Mapping[str, Any]:
    if ask.text("type") != "fill_cup":
        return ask.typed
    added = [name.strip() for name in ask.text("added").split(",") if name.strip()]
    first = [pick for pick in ask.group("pick").values() if isinstance(pick, str)]
    return {"type": "fill_cup", "turn": ask.typed.get("turn"), "chits": _ticked(ask) + added, "first": first}


def _ticked(ask: Ask[State]) -> list[str]:
    """Return the ticked chits, and any formation that has come into play since the form was drawn."""
    seen = {*ask.several("listed"), *ask.several("chits")}
    return ask.several("chits") + [chit for chit in cup.chit_list(ask.state) if chit not in seen]


def _track(state: State) -> list[shared.Cell]:
    labels = [_("Start"), *map(phrases.turn_name, range(1, state.rules.turns + 1))]
    return shared.track(labels, state.turn, over=state.ended or state.phase == "reckoning")


def _forms(ask: Ask[State], seen: HofGapView) -> dict[str, Form]:
    state, now = ask.state, ask.state.latest_conditions
    standing = {**dict(now), "air": now.air or "neither", "air_level": now.air_level or 1}
    blank = {"air_level": 1, "momentum_side": now.momentum_side, "momentum": now.momentum}
    return forms(
        ask,
        hide_vbk={"hexes": {each.id: each.hex for each in seen.vbk}},
        place_hsk={"hexes": {unit: place.hex for unit, place in state.placed.items()}},
        land_airborne={"unit": next((each.id for each in schedule.airborne_waiting(state)), "")},
        set_conditions=standing if _conditions_known(state) else blank,
    )


def _conditions_known(state: State) -> bool:
    return max(state.turn, 1) in state.conditions


def _steps(state: State, viewer: Viewer) -> Context:
    """Return the context for the steps. An umpire who plays can still take his opponent's open ones."""
    theirs = [(side, each) for side, each in todo.steps(state) if side and not seating.moves_for(state, side, viewer)]
    return {
        "for_others": [
            each for side, each in theirs if viewer.umpire and not todo.is_closed(state, side, each, viewer)
        ],
        "left_undone": [each.text for each in turns.left_undone(state, viewer)],
        "keeps_nato_secrets": seating.sees(state, "nato", viewer),
        "acts": {side.id: seating.acts_for(state, side.id, viewer) for side in state.sides},
    }


def _conditions(state: State) -> Context:
    now, known = state.latest_conditions, _conditions_known(state)
    return {
        "conditions_known": known,
        "air": phrases.air(now) if known else "—",
        "initiative": _(phrases.SHORT[now.initiative]) if known or not turns.initiative_is_open(state) else "—",
        "momentum": phrases.momentum(now),
        "initiative_open": turns.initiative_is_open(state),
    }


def _battalions(seen: HofGapView) -> Context:
    battalions = [
        {**dict(each), "words": _(phrases.MORALE[each.status]), "around": hexes.around(each.hex) if each.hex else ()}
        for each in seen.vbk
    ]
    hidden = [each for each in battalions if each["status"] == "hidden" and each["hex"]]
    return {"battalions": battalions, "hidden_battalions": hidden}


def _divisions(state: State, seen: HofGapView, viewer: Viewer) -> Context:
    """Return the divisions waiting. The 13th Army's would give away their rolls, so they are listed apart."""
    secret = () if state.secrets_are_out else state.pack.thirteenth.divisions
    waiting = [(each, phrases.formation_name(state.pack, each)) for each in seen.divisions_waiting]
    is_due = any(each.formation_id in secret for each in schedule.may_be_waiting(state))
    return {
        "divisions": [each for each in waiting if each[0] not in secret],
        "secret_divisions": [each for each in waiting if each[0] in secret],
        "thirteenth_is_due": is_due and state.shows("wp", viewer),
    }


def _entries(state: State, seen: HofGapView) -> Context:
    pack = state.pack
    troops = [pack.counter[unit] for unit in seen.troops_waiting]
    marched = [name for name, march in state.marches.items() if march.turn == state.turn]
    return {
        "marched": [(each, phrases.formation_name(pack, each), state.marches[each].columns) for each in marched],
        "troops": [
            (phrases.formation_name(pack, name), [each for each in troops if each.formation_id == name])
            for name in dict.fromkeys(each.formation_id for each in troops)
        ],
        "strikes": [(name, _(NATIONS[name]), left) for name, left in stocks.strikes_left(state).items()],
        "hsk": pack.entering("hsk"),
        "hsk_open": state.phase == "opening" and state.turn == pack.hsk_turn and not territorials.hsk_owed(state),
        "airborne": schedule.airborne_waiting(state),
    }


def _cup(ask: Ask[State], seen: HofGapView) -> Context:
    state = ask.state
    listed = dict.fromkeys([*cup.formations_in_play(state), *state.added] if state.phase == "opening" else ())
    return {
        "chits": [_chit(state, each) for each in listed],
        "ticked": _ticked(ask) if ask.text("type") == "fill_cup" else seen.chit_list,
        "picks": [str(number + 1) for number in range(cup.picks(state))],
        "in_cup": [_chit(state, each) for each in seen.cup],
        "drawn": [_chit(state, each) for each in seen.drawn],
        "active": [_chit(state, each) for each in seen.drawn[0 if len(seen.drawn) == cup.picks(state) else -1 :]],
    }


def _chit(state: State, chit: str) -> Context:
    return {"id": chit, "name": phrases.formation_name(state.pack, chit), "side": cup.side_of(state, chit)}
