"""The actions that a viewer may take now."""

from collections.abc import Iterator

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import records as r
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.amounts import MOST_RES
from scenarios.board_games.groza.play import holding_box, occupation, plans, play_aid, railways, scoring, sequence
from scenarios.board_games.groza.state import PLOESTI, State
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.offering import offer
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of


def offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    if state.ended or state.empty_sides or not (viewer.umpire or state.side_of(viewer)):
        return
    if state.now.side is None or seating.acts_for(state, state.now.side, viewer):
        yield from _advancing(state)
        yield from _rail(state)
    if seating.acts_for(state, "soviet", viewer):
        yield from _box(state)
        if state.shows_plans_to(viewer):
            yield from _plans(state)
    yield from _front(state)
    yield from _charts(state)


def _advancing(state: State) -> Iterator[Offer]:
    match state.now.phase:
        case "setup":
            counts = (
                Blank(field=f"counts.{key}", most=most)
                for key, most in state.pack.allowances_of(state.now.step).items()
            )
            yield offer("set_up", *counts, one_of("finish", (True, False)), at=state.at)
        case "initial":
            yield offer("open_turn", *_questions(state), at=state.at)
        case "moves":
            yield offer("end_turn", at=state.at)
        case "scoring":
            yield offer("count_panzers", Blank(field="divisions", most=100))
            if state.panzers is not None:
                yield offer("end_game", difference=scoring.score(state).difference)


def _questions(state: State) -> Iterator[Blank]:
    for city in occupation.to_check(state):
        yield one_of(f"garrisons.{city.id}", occupation.GARRISONS)
    if sequence.asks_about_hungary(state):
        yield one_of("hungarian_border", ("screened", "gap", "unwatched"))
    if sequence.asks_about_ploesti(state):
        yield one_of("ploesti_supplied", (True, False))


def _rail(state: State) -> Iterator[Offer]:
    side = state.now.moving
    if side is None or len(state.rail) >= railways.MOST_LINES:
        return
    spare: dict[str, int] = {net: min(int(railways.left(state.rail, net)), MOST_RES) for net in railways.NETS[side]}
    for net, most in (spare | ({"both": min(spare.values())} if side == "axis" else {})).items():
        # A correction can leave any balance below nought.
        if most > 0:
            yield offer("move_by_rail", Blank(field="res", least=1, most=most), net=net, at=state.at)
    limit, stock = railways.axis_points_left(state) if side == "axis" else 100, state.figures.resource_points(side)
    if railways.rate(state, side) and (most := limit if stock is None else min(limit, stock)) > 0:
        yield offer(
            "buy_rail", one_of("net", railways.NETS[side]), Blank(field="points", least=1, most=most), at=state.at
        )


def _box(state: State) -> Iterator[Offer]:
    if state.box is None:
        return
    if (room := min(int(MOST_RES - state.box.total), 100)) > 0:
        yield offer("reinforce_box", Blank(field="other", least=1, most=room), at=state.at)
    if state.now.moving == "soviet" and len(state.rail) < railways.MOST_LINES:
        free, rail = holding_box.free_to_leave(state.box), railways.left(state.rail, "soviet")
        for kind, held in (("other", state.box.total - state.box.mountain), ("mountain", free.mountain)):
            if (most := int(min(free.total, held, rail))) > 0:
                yield offer("leave_box", Blank(field=kind, least=1, most=most), at=state.at)


def _plans(state: State) -> Iterator[Offer]:
    kinds = [kind for kind in plans.MOST_OPERATIONS if plans.free_slots(state, kind)]
    if state.now.step == turns.PLANNING_STEP and kinds:
        yield offer("plan_operation", one_of("kind", kinds), Blank(field="target"), Blank(field="forces"))
    if state.now.step == turns.SPETSNAZ_STEP and (districts := plans.free_districts(state)):
        yield offer("name_spetsnaz", one_of("district", districts), Blank(field="unit"))
    if fresh := [slot for slot, plan in state.plans.items() if plans.step_of(plan) == state.now.step]:
        yield offer("drop_plan", one_of("plan", fresh))
    if state.now == turns.SURPRISE and state.plans:
        yield offer("reveal_plan", one_of("plan", state.plans))


def _front(state: State) -> Iterator[Offer]:
    if turns.last_soviet_attack(state.now) is None:
        return
    if len(state.cities) < a.MOST_CITIES:
        yield offer("take_city", Blank(field="name"), one_of("size", occupation.SIZES), new=False)
        if PLOESTI not in state.cities:
            yield offer("take_city", one_of("size", occupation.SIZES), name="Ploesti")
    if state.cities:
        yield offer("lose_city", one_of("city", state.cities))
    if incursions := occupation.open_incursions(state):
        yield offer("report_incursion", one_of("into", incursions))


def _charts(state: State) -> Iterator[Offer]:
    yield offer(
        "count_box",
        Blank(field="total", least=holding_box.GARRISON, most=MOST_RES),
        Blank(field="mountain", most=holding_box.GARRISON),
    )
    yield offer(
        "enter_figures",
        *(Blank(field=f"figures.{name}", least=1, most=100) for name in r.GrozaChartFigures.model_fields),
    )
    yield offer("enter_note", one_of("about", play_aid.subjects()), Blank(field="text"), new=False)
    yield offer("enter_levels", levels=[level.model_dump() for level in state.levels])
    if len(state.chart) < scoring.MOST_CHART_ROWS:
        figures = Blank(field="points", least=1, most=1000), Blank(field="count", most=1000)
        yield offer("score_chart", one_of("side", turns.SIDES), Blank(field="name"), *figures, new=False)
