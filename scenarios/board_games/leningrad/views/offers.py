"""What a viewer may do now. Where any hex or name would serve, an offer gives one as an example."""

from collections.abc import Iterator

from scenarios.board_games.leningrad import hexes, victory
from scenarios.board_games.leningrad.actions import Ledger
from scenarios.board_games.leningrad.pack import ARMIES, ENGINEERS, SEATS, TURNS, WEATHERS
from scenarios.board_games.leningrad.play import airbases, auction, scoring, turns
from scenarios.board_games.leningrad.play.guards import MOST_LINES
from scenarios.board_games.leningrad.state import State
from scenarios.board_games.leningrad.views.narrate import PURPOSES
from scenarios.board_games.leningrad.views.todo import takes_part
from scenarios.board_games.shared import seating, throwing
from scenarios.board_games.shared.offering import offer
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank, Offer, one_of

EXAMPLE_HEXES = tuple(str(place) for place in hexes.at("1B:1705").within(1))
LEDGERS: tuple[Ledger, ...] = ("airbases", "rail", "upgrades", "score")
WEATHER = Blank(field="weather", options=tuple(WEATHERS))


def _number(field: str, least: int, most: int) -> Blank:
    return Blank(field=field, least=least, most=most)


def offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    if not takes_part(state, viewer):
        return
    yield from _before_play(state, viewer)
    if state.soviet:
        yield from _entries(state)
    if state.phase == "counting":
        yield offer("end_game", total=state.total)
    if state.phase == "play":
        yield offer("set_turns", one_of("last", state.turns[state.bound - 1 :]), first=state.turns[0])
        for each in _in_turn(state, viewer):
            yield each.but(action=each.action | {"player_turn": state.player_turn})


def _before_play(state: State, viewer: Viewer) -> Iterator[Offer]:
    for seat in auction.bids_for(state, viewer):
        yield offer("bid", _number("points", 0, 200), seat=seat, round=state.round)
    if not state.rules.auction:
        yield offer("set_bands", *(_number(level, 20 * at, 20 * at + 19) for at, level in enumerate(victory.FLOORED)))
        if not state.player_turn:
            yield offer("choose_sides", one_of("soviet", SEATS))
    if state.phase == "setup" and state.floors:
        yield offer("begin", one_of("first", TURNS[11:13]), one_of("last", TURNS[13:20]), WEATHER)


def _entries(state: State) -> Iterator[Offer]:
    yield offer("set_rail_capacity", one_of("army", ARMIES), _number("res", 0, 40))
    if len(state.airbases) < MOST_LINES:
        figures = _number("capacity", 1, 6), _number("operative", 0, 4)
        yield offer("note_airbase", one_of("hex", EXAMPLE_HEXES), one_of("owner", ARMIES), *figures, new=False)
    if len(state.score) < MOST_LINES:
        yield offer("score", Blank(field="item"), _number("points", -50, 200), new=False)
    if state.rules.upgrades:
        yield offer("set_resource_points", _number("points", 0, 10))
    for ledger in LEDGERS:
        if lines := scoring.lines_of(state, ledger):
            yield offer("strike", one_of("line", lines), ledger=ledger, player_turn=state.player_turn)


def _in_turn(state: State, viewer: Viewer) -> Iterator[Offer]:
    yield offer("set_weather", WEATHER)
    for count in (1, 2):
        yield offer("roll", one_of("purpose", tuple(PURPOSES)), *throwing.blanks(state, count, turns.DIE), dice=count)
    if state.airbases:
        yield offer("bomb_airbase", one_of("hex", tuple(state.airbases)), _number("hits", 1, 4))
    if damaged := [base.hex for base in state.airbases.values() if base.hits]:
        yield offer("repair_airbase", one_of("hex", damaged))
    if seating.acts_for(state, state.seat_of(state.waiting), viewer):
        yield from _interceptions(state)
    if seating.acts_for(state, state.seat_of(state.moving), viewer):
        yield offer("end_player_turn", *([WEATHER] if state.moving == "soviet" else []))
        yield from _movement(state)
        yield from _upgrades(state)


def _interceptions(state: State) -> Iterator[Offer]:
    """Yield an offer for each base that can intercept: a regular one, unless it would be the air phase's first."""
    flown = {line.fighter.casefold() for line in state.interceptions}
    names = (_("Fighter {n}", n=n) for n in range(1, len(flown) + 2))
    fighter = next(name for name in names if name.casefold() not in flown)
    for base in state.airbases.values():
        if base.owner == state.waiting and state.flown_from(base.hex) < base.usable and len(flown) < MOST_LINES:
            near = one_of("hex", [str(place) for place in hexes.at(base.hex).within(1)])
            given = {"base": base.hex, "fighter": fighter, "kind": "regular" if flown else "opportunity"}
            yield offer("intercept", near, Blank(field="force"), _number("range", 2, 20), **given)


def _movement(state: State) -> Iterator[Offer]:
    capacity = state.rail_capacity.get(state.moving)
    room = 3 if capacity is None else min(3, int(capacity - state.rail_used(state.moving)))
    if room >= 1 and len(state.railed) < MOST_LINES:
        yield offer("rail", Blank(field="unit"), _number("res", 1, room))
    free = [place for place in EXAMPLE_HEXES if place not in state.airbases]
    if free and len(state.airbases) < MOST_LINES:
        costs = tuple(airbases.CAPACITY_FOR_MP) if state.rules.partial_airfields else (6,)
        yield offer("build_airfield", one_of("hex", free), one_of("mp", costs))


def _upgrades(state: State) -> Iterator[Offer]:
    places = [line.hex for line in state.upgrades.values() if not line.done]
    if state.resource_points > 0 and len(state.upgrades) < MOST_LINES:
        places += [place for place in EXAMPLE_HEXES if place not in state.upgrades]
    if places and state.rules.upgrades and state.moving == "german":
        asked = [_number("cost", 1, 32)] if state.weather == "other" else []
        yield offer("upgrade", one_of("hex", places), one_of("unit", tuple(ENGINEERS)), _number("mp", 1, 10), *asked)
