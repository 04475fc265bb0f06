"""The actions open to a viewer. Hexes are offered as a few legal examples; any other can be sent."""

from collections.abc import Iterator

from scenarios.board_games.hof_gap import hexes
from scenarios.board_games.hof_gap.pack import BLOCS, STOCKS
from scenarios.board_games.hof_gap.play import cup, guards, schedule, stocks, territorials, turns, victory
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.shared import seating, throwing
from scenarios.board_games.shared.offering import offer
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of

EXAMPLES = ("H1015", "H1524", "H2526", "H2711")


def offers(state: State, viewer: Viewer) -> list[Offer]:
    if state.ended or state.empty_sides or not (viewer.umpire or state.side_of(viewer)):
        return []
    found = [*_setup(state, viewer), *_turn(state, viewer), *_spending(state, viewer), *_front(state)]
    if seating.acts_for(state, "nato", viewer):
        found += _nato(state, viewer)
    if seating.acts_for(state, "wp", viewer) and state.phase in guards.ENTRIES:
        found += _pact(state, viewer)
    return [each.but(action={**each.action, "turn": state.turn}) for each in found]


def _setup(state: State, viewer: Viewer) -> Iterator[Offer]:
    if state.phase != "setup":
        return
    yield offer("list_cities", cities=dict(state.cities))
    unlisted = one_of("unit", (e.id for e in state.pack.entering("unlisted")))
    yield offer("place_unit", unlisted, one_of("hex", EXAMPLES), new=False)
    if seating.sees(state, "nato", viewer):
        sites = {unit: territorials.city_hexes(state, unit) or EXAMPLES for unit in state.pack.vbk_cities}
        yield offer("hide_vbk", *(one_of(f"hexes.{unit}", found) for unit, found in sites.items()))
    if seating.sees(state, "wp", viewer) and not state.thirteenth:
        yield offer("roll_thirteenth", *throwing.blanks(state, len(state.pack.thirteenth.divisions), 10))
    if state.hidden and state.thirteenth:
        yield offer("begin_pregame")


def _turn(state: State, viewer: Viewer) -> Iterator[Offer]:
    if state.phase == "opening" and state.turn > 1:
        initiative = one_of("initiative", BLOCS if turns.initiative_is_open(state) else ["wp"])
        yield offer("set_conditions", one_of("air", (*BLOCS, "neither")), initiative, Blank(field="momentum", most=99))
    if cup.ready(state) and seating.acts_for(state, cup.filler(state) or state.side_of(viewer) or "wp", viewer):
        first = [chit for chit in cup.chit_list(state) if cup.side_of(state, chit) == "wp"][: cup.picks(state)]
        if len(first) == cup.picks(state):
            yield offer("fill_cup", first=first)
    if state.cup:
        yield offer("draw_chit", *([one_of("chit", state.cup)] if state.table_dice else []), left=len(state.cup))
    if state.phase in ("pregame", "operations"):
        yield offer("end_turn", waive=any(turns.left_undone(state, viewer)))


def _spending(state: State, viewer: Viewer) -> Iterator[Offer]:
    sides = [side for side in BLOCS if state.phase in guards.PLAY and seating.acts_for(state, side, viewer)]
    for side in sides:
        for stock in STOCKS:
            # A correction can leave either figure below nought.
            if (left := stocks.balance(state, side, stock)) > 0:
                yield offer("spend", Blank(field="points", least=1, most=left), side=side, stock=stock)
            if (spent := stocks.spent_in_all(state, side, stock)) > 0:
                yield offer("spend", Blank(field="points", least=1, most=spent), side=side, stock=stock, give_back=True)


def _front(state: State) -> Iterator[Offer]:
    if state.phase in ("operations", "reckoning"):
        leads = one_of("lead_hex", ("H2040", "H2031", "H2022", "H2011", hexes.EXITED))
        yield offer("report_front", leads, Blank(field="nato_cities", most=30))
    if state.phase == "reckoning" and state.turn in state.fronts:
        yield offer("end_game", level=victory.fronts(state)[state.turn].level)


def _nato(state: State, viewer: Viewer) -> Iterator[Offer]:
    if state.phase not in guards.PLAY:
        return
    for unit in state.pack.vbk_cities:
        if unit not in state.revealed and seating.sees(state, "nato", viewer):
            yield offer("reveal_vbk", unit=unit)
        elif state.revealed.get(unit) not in (None, "eliminated"):
            yield offer("hit_vbk", one_of("retreat", (False, True)), unit=unit)
    if territorials.hsk_owed(state):
        yield offer("place_hsk", hexes={})
    for each in schedule.airborne_waiting(state):
        ways = one_of("way", ("west_edge", "drop"))
        yield offer("land_airborne", ways, one_of("hex", hexes.WEST_EDGE[:4]), unit=each.id)


def _pact(state: State, viewer: Viewer) -> Iterator[Offer]:
    if state.phase == "pregame":
        yield from (offer("fly_strike", nation=name) for name, left in stocks.strikes_left(state).items() if left)
    for division in schedule.divisions_waiting(state, secrets=seating.sees(state, "wp", viewer)):
        own = state.pack.formations[division]
        legal, _where = schedule.entry(state, own[0], state.turn)
        first, second = ({"hex": legal[at], "units": [each.id for each in own[at::2]]} for at in (0, 1))
        yield offer("march", division=division, first=first, second=second)
    for each in {each.formation: each for each in schedule.troops_waiting(state)}.values():
        yield offer("enter_units", one_of("hex", schedule.entry(state, each, state.turn)[0][:4]), units=[each.id])
