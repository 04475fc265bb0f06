"""The game's pages. The templates are in templates/board_games/groza/."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.amounts import res, shown, signed
from scenarios.board_games.groza.ending import reveals
from scenarios.board_games.groza.play import (
    holding_box,
    occupation,
    plans,
    play_aid,
    railways,
    replacements,
    scoring,
    sequence,
)
from scenarios.board_games.groza.state import PLOESTI, GrozaHouseRules, State
from scenarios.board_games.groza.views import todo
from scenarios.board_games.groza.views.night import CLUB_NIGHT
from scenarios.board_games.groza.views.view import GrozaView, view
from scenarios.board_games.shared import pages as shared
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import views as early
from scenarios.board_games.shared.forms import Form, forms, unless_changed, version_of
from scenarios.board_games.shared.pages import Verdict
from scenarios.core.house_rules import in_words
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.messages import Objection, Refusal
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context, Page

RAIL_LINES = {"moved": gettext_noop("Moved"), "box": gettext_noop("From the Box"), "bought": gettext_noop("Bought")}
BOX_LINES = {"counted": gettext_noop("Counted"), "arrived": gettext_noop("Arrived"), "left": gettext_noop("Railed out")}
LEVEL_ROWS = 7


def _common(ask: Ask[State]) -> dict[str, Any]:
    state, viewer = ask.state, ask.viewer
    game, playing = view(state, viewer), not (state.ended or state.empty_sides)
    may_enter = playing and (viewer.umpire or state.side_of(viewer) is not None)
    return {
        "game": game,
        "now": state.now,
        "forms": forms(ask, buy_rail={"points": 1}, count_panzers={"divisions": state.panzers}),
        "may_enter": may_enter,
        "soviet": playing and seating.acts_for(state, "soviet", viewer),
        "verdict": early.verdict(state) or _verdict(state, game, may_enter=may_enter),
        "totals": [(side, getattr(game.score, side.id)) for side in state.sides],
        "box_free": game.box and holding_box.free_to_leave(game.box),
    }


def _verdict(state: State, game: GrozaView, *, may_enter: bool) -> Verdict:
    working = [scoring.working(game.score), *scoring.why_no_level(state, game.score)]
    counted = state.panzers is not None
    ending = {"type": "end_game", "difference": game.score.difference} if counted and may_enter else None
    return Verdict(scoring.verdict(game.score), working, counted, ending, reveals(state))


def _keeps_plans(state: State, viewer: Viewer) -> bool:
    begun = not state.now.step or state.now.step >= turns.PLANNING_STEP
    return begun and state.rules.secret_plans and not state.secrets_are_out and state.shows_plans_to(viewer)


def _plans(state: State, game: GrozaView, viewer: Viewer) -> dict[str, Any]:
    """Return the context for the plans. They come from the view alone, which holds only what this viewer may know."""
    secret, keeps = state.rules.secret_plans and not state.secrets_are_out, _keeps_plans(state, viewer)
    return {
        "open_plans": not secret,
        "keeps_plans": keeps,
        "plans_in_secret": keeps and state.now.step in (turns.PLANNING_STEP, turns.SPETSNAZ_STEP),
        "waiting_plans": [(slot, plans.title(x), x.forces, plans.step_of(x)) for slot, x in (game.plans or {}).items()],
        "revealed_plans": [(plans.title(plan), plan.forces) for plan in game.revealed],
    }


def turn(ask: Ask[State]) -> Context:
    state, page = ask.state, _common(ask)
    side = state.now.side
    acts = page["may_enter"] and (side is None or seating.acts_for(state, side, ask.viewer))
    return {
        **page,
        **_plans(state, page["game"], ask.viewer),
        **_step(ask),
        **_initial_phase(ask),
        **_moves(state),
        **_map(state),
        "acts": acts,
        "own_move": acts and (side is None or seating.moves_for(state, side, ask.viewer)),
        "title": todo.next_move(state).title,
        "note": state.notes.get(state.at),
        **shared.turn_page(ask, CLUB_NIGHT, todo.todo),
        "track": _track(state),
        "reminders": [] if state.empty_sides else page["game"].reminders,
    }


def read_turn(ask: Ask[State]) -> Mapping[str, Any]:
    """Return a form's action. The button that ends a planning step sends the plan's form, so that none is lost."""
    if "ends_step" not in ask.typed:
        return ask.typed
    if any(ask.text(name) for name in ("target", "forces", "unit")):
        text = _("What you have typed is not recorded yet. Record it or clear it, and then end the step.")
        raise Refusal(Objection("input", None, text))
    return {"type": "set_up", "at": ask.text("ends_step")}


def _track(state: State) -> list[shared.Cell]:
    if step := state.now.step:
        return shared.track([str(each) for each in turns.STEPS], step - 1)
    now = turns.TURNS.index(turns.turn_name(state.bound))
    return shared.track(turns.TURNS, now, over=state.ended or state.now.phase == "scoring")


def _step(ask: Ask[State]) -> Context:
    state, retyped = ask.state, ask.text("type") == "set_up"
    ticked, counts = (ask.several("ticked"), ask.group("counts")) if retyped else (state.ticked, state.counts)
    items = [(item, item.id in ticked, counts.get(item.id, "")) for item in state.pack.items_of(state.now.step)]
    if not state.shows_plans_to(ask.viewer):
        return {"items": items}
    districts = plans.free_districts(state)
    return {
        "items": items,
        "slots": {kind: len(plans.free_slots(state, kind)) for kind in plans.MOST_OPERATIONS},
        "planning": _may_plan(ask),
        "districts": {key: plans.DISTRICTS[key] for key in districts},
        "spetsnaz": forms(ask, name_spetsnaz={"district": next(iter(districts), "")})["name_spetsnaz"],
    }


def _may_plan(ask: Ask[State]) -> bool:
    state = ask.state
    if state.now.step == turns.SPETSNAZ_STEP:
        return bool(plans.free_districts(state))
    return any(plans.free_slots(state, kind) for kind in plans.MOST_OPERATIONS) or ask.text("type") == "plan_operation"


def _initial_phase(ask: Ask[State]) -> Context:
    state = ask.state
    if state.now.phase != "initial":
        return {}
    cities = occupation.to_check(state)
    last_found = {
        "garrisons": {city.id: city.garrison for city in cities},
        "hungarian_border": "gap" if state.border_gap else "screened",
    }
    return {
        "opening": forms(ask, open_turn=last_found)["open_turn"],
        "checks": [(city, res(occupation.GARRISON_RES[city.size])) for city in cities],
        "garrisons": occupation.GARRISONS,
        "ask_hungary": sequence.asks_about_hungary(state),
        "ask_ploesti": sequence.asks_about_ploesti(state),
        "replacements": replacements.due(state),
    }


def _moves(state: State) -> Context:
    side = state.now.moving
    if side is None:
        return {}
    return {
        "nets": [(net, _(railways.NET_NAMES[net]), res(railways.left(state.rail, net))) for net in railways.NETS[side]],
        "rate": railways.rate(state, side),
        "stock": state.figures.resource_points(side),
        "axis_points": railways.axis_points_left(state),
        "surprise": state.now == turns.SURPRISE,
    }


def _map(state: State) -> Context:
    return {
        "at_war": turns.last_soviet_attack(state.now) is not None,
        "cities": [
            (city, _(occupation.SIZES[city.size]), turns.turn_name(city.taken)) for city in state.cities.values()
        ],
        "sizes": occupation.SIZES,
        "incursions": [(into, _(occupation.INCURSIONS[into])) for into in occupation.open_incursions(state)],
    }


def _rail_ledger(state: State, side: turns.SideId) -> Context:
    nets, rows = railways.NETS[side], []
    for line in state.rail:
        if any(net in line.change for net in nets):
            rows.append(
                (_(RAIL_LINES[line.what]), [signed(line.change[net]) if net in line.change else "" for net in nets])
            )
    return {
        "side": state.side(side),
        "nets": [
            (_(railways.NET_NAMES[net]), railways.CAPACITY[net], shown(railways.left(state.rail, net))) for net in nets
        ],
        "rows": rows,
        "stock": state.figures.resource_points(side),
    }


def ledgers(ask: Ask[State]) -> Context:
    state, received = ask.state, ask.state.allied_rps.values()
    return _common(ask) | {
        "rail": [_rail_ledger(state, side) for side in turns.SIDES],
        "box_rows": [
            (
                turns.turn_name(line.bound),
                _(BOX_LINES[line.what]),
                signed(line.change) if line.change else "",
                line.after,
            )
            for line in state.box_lines
        ],
        "months": [turns.turn_name(bound) for bound in state.allied_rps],
        "allies": [
            (_(name), [month[ally] for month in received], sum(month[ally] for month in received))
            for ally, name in replacements.ALLIES.items()
        ],
    }


def _victory_calculator(state: State) -> str:
    return shared.victory_calculator(
        axis_chart=sum(row.total for row in state.chart if row.side == "axis"),
        garrisons=sum(state.garrison_points.values()),
        soviet_chart=sum(row.total for row in state.chart if row.side == "soviet"),
        panzers=state.panzers,
        ploesti_supplied=bool(state.ploesti_damaged),
        ploesti_held=state.now.phase == "scoring" and PLOESTI in state.cities,
    )


def score(ask: Ask[State]) -> Context:
    state, checked = ask.state, ask.state.garrison_points
    levels: Sequence[Any] = _typed_levels(ask, blanks=True) if ask.text("type") == "enter_levels" else state.levels
    rows = min(max(LEVEL_ROWS, len(levels) + 2), a.MOST_LEVELS)
    page = _common(ask)
    return {
        **page,
        **_plans(state, page["game"], ask.viewer),
        "calculator": _victory_calculator(state),
        "rows": [(row, Form(dict(row))) for row in state.chart],
        "checks": [(turns.turn_name(bound), checked.get(bound)) for bound in range(turns.JUL_II, turns.OCT_II + 1)],
        "level_rows": [*levels, *[{}] * rows][:rows],
        "levels_seen": version_of(state.levels),
    }


def _typed_levels(ask: Ask[State], *, blanks: bool = False) -> list[Any]:
    typed = ask.group("levels")
    last = max((row for row in range(a.MOST_LEVELS) if str(row) in typed), default=-1)
    return [typed.get(str(row), {}) for row in range(last + 1) if blanks or str(row) in typed]


def read_score(ask: Ask[State]) -> Mapping[str, Any]:
    if ask.text("type") != "enter_levels":
        return ask.typed
    return unless_changed(ask, ask.state.levels) | {"levels": _typed_levels(ask)}


def charts(ask: Ask[State]) -> Context:
    state, subjects = ask.state, play_aid.subjects()
    figures = ask.group("figures") if ask.text("type") == "enter_figures" else {}
    return _common(ask) | {
        "figures": [
            (key, name, getattr(state.figures, key), figures.get(key, ""))
            for key, name in play_aid.figure_names().items()
        ],
        "subjects": subjects.items(),
        "notes": [(key, name, state.notes[key]) for key, name in subjects.items() if key in state.notes],
        "about": ask.text("about"),
        "changing": subjects.get(ask.text("about"))
        if ask.text("about") in state.notes and ask.text("new") != "true"
        else None,
        "text": ask.text("text") if ask.posted else state.notes.get(ask.text("about"), ""),
    }


def checklist(ask: Ask[State]) -> Context:
    state, now = ask.state, ask.state.now.step or len(turns.STEPS) + 1
    steps = [(step, side, _(title), state.pack.items_of(step)) for step, (side, title) in turns.STEPS.items()]
    return _common(ask) | {"steps": steps, "reached": now}


def reference(ask: Ask[State]) -> Context:
    state = ask.state
    return {"pack": state.pack, "rules": state.rules, "house_rules": list(in_words(GrozaHouseRules, state.rules))}


PAGES: dict[str, Page[State]] = {
    "": Page(
        "board_games/groza/turn.html",
        turn,
        gettext_noop("Turn"),
        live=True,
        read=read_turn,
        keeps_secrets=_keeps_plans,
        hides_entries=True,
    ),
    "ledgers": Page(
        "board_games/groza/ledgers.html", ledgers, gettext_noop("Ledgers"), name=gettext_noop("Ledgers"), live=True
    ),
    "charts": Page("board_games/groza/charts.html", charts, under="ledgers", name=gettext_noop("Your charts")),
    "score": Page("board_games/groza/score.html", score, gettext_noop("Score"), live=True, read=read_score),
    "rules": Page("board_games/groza/rules.html", reference, gettext_noop("Rules"), name=gettext_noop("Rules")),
    "setup": Page("board_games/groza/setup.html", checklist, under="rules", name=gettext_noop("Set-up"), live=True),
    "tables": Page("board_games/groza/tables.html", reference, under="rules", name=gettext_noop("Tables")),
    "calculators": shared.CALCULATORS_PAGE,
}
