"""The game's pages. The game itself reaches a template only as `game`, the viewer's view."""

from collections.abc import Iterator
from typing import Any

from scenarios.board_games.leningrad import hexes, victory
from scenarios.board_games.leningrad.amounts import in_figures, signed
from scenarios.board_games.leningrad.diagram import diagram
from scenarios.board_games.leningrad.house_rules import LeningradHouseRules
from scenarios.board_games.leningrad.pack import ARMIES, ENGINEERS, JOBS, SEATS, TURNS, WEATHERS, Army
from scenarios.board_games.leningrad.play import auction, railways
from scenarios.board_games.leningrad.state import AirbaseLine, State, UpgradeLine
from scenarios.board_games.leningrad.views import reminders
from scenarios.board_games.leningrad.views.narrate import PURPOSES
from scenarios.board_games.leningrad.views.night import CLUB_NIGHT
from scenarios.board_games.leningrad.views.todo import takes_part, todo
from scenarios.board_games.leningrad.views.view import LeningradView, view
from scenarios.board_games.shared import pages as shared
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import views as early
from scenarios.board_games.shared.forms import forms
from scenarios.board_games.shared.pages import Verdict
from scenarios.core.house_rules import in_words
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Context, Page, whole_number

KINDS = {"opportunity": gettext_noop("Opportunity"), "regular": gettext_noop("Regular")}


def _plays(ask: Ask[State], army: Army) -> bool:
    playing = ask.state.phase == "play" and not ask.state.ended
    return playing and seating.acts_for(ask.state, ask.state.seat_of(army), ask.viewer)


def _page(ask: Ask[State], **own: Any) -> Context:
    state = ask.state
    may_enter = takes_part(state, ask.viewer) and state.soviet is not None
    game = view(state, ask.viewer)
    return {
        "game": game,
        "verdict": early.verdict(state) or _verdict(state, game, may_enter=may_enter),
        "pack": state.pack,
        "may_enter": may_enter,
        "may_play": may_enter and state.phase == "play",
        "may_move": _plays(ask, state.moving),
        "army_names": {army: state.pack.armies[army].adjective for army in ARMIES},
        "weathers": WEATHERS,
        **own,
    }


def _verdict(state: State, game: LeningradView, *, may_enter: bool) -> Verdict | None:
    if not game.level:
        return None
    working = [_("The game total is {total}.", total=in_figures(game.total))]
    if game.revealed and state.rules.auction:
        working.append(_("The bids were {a} and {b}.", a=game.revealed.a, b=game.revealed.b))
    final = state.phase == "counting"
    ending = {"type": "end_game", "total": game.total} if final and may_enter else None
    return Verdict(_(game.level), working, final, ending)


def _seats(ask: Ask[State]) -> Iterator[dict[str, Any]]:
    for side, seat in zip(ask.state.sides, view(ask.state, ask.viewer).seats, strict=True):
        names = [ask.viewer.names[player].name for player in ask.state.players_of(side.id)]
        yield {"side": side, "names": names, **dict(seat)}


def _keeps_a_bid(state: State, viewer: Viewer) -> bool:
    return state.rules.auction and not state.soviet and any(auction.knows_bid(state, seat, viewer) for seat in SEATS)


def turn(ask: Ask[State]) -> Context:
    state = ask.state
    totals = [in_figures(total) for total in state.totals]
    bidding = sorted(auction.bids_for(state, ask.viewer), key=lambda seat: seat in state.sealed)
    seats = list(_seats(ask))
    shown = forms(
        ask,
        bid={"seat": bidding[0] if bidding else ""},
        choose_sides={"soviet": state.soviet},
        set_bands=dict(zip(victory.FLOORED, state.floors, strict=False)),
        begin={"weather": "clear"},
        set_turns={"first": state.turns[0], "last": state.turns[-1]} if state.turns else {},
        set_weather={"weather": state.weather},
        end_player_turn={"weather": state.weather},
    )
    return _page(
        ask,
        forms=shown,
        **shared.turn_page(ask, CLUB_NIGHT, todo, only_details_are_secret=True),
        track=shared.track(state.turns, state.bound - 1, totals, over=state.ended or len(totals) == len(state.turns)),
        reminders=list(reminders.at_set_up(state)) if state.phase == "setup" else [],
        phases=reminders.phases(state) if state.phase == "play" and not state.ended else [],
        seats=seats,
        known_bids=[seat for seat in seats if seat["bid"] is not None],
        seat_names={seat: state.pack.seat_name(seat) for seat in SEATS},
        bidding=bidding,
        levels={level: _(victory.LEVELS[level]) for level in victory.FLOORED},
        calendar=TURNS,
    )


def airbases(ask: Ask[State]) -> Context:
    state = ask.state
    lines = [(base, hexes.slug(place), state.flown_from(place)) for place, base in sorted(state.airbases.items())]
    own = state.army_of(state.side_of(ask.viewer))
    return _page(
        ask,
        ledgers=[(state.pack.armies[army], [line for line in lines if line[0].owner == army]) for army in ARMIES],
        costs={"6": _("6 MPs: capacity 3"), "4": _("4 MPs: capacity 2"), "2": _("2 MPs: capacity 1")},
        forms=forms(
            ask,
            note_airbase={"owner": own or "german"},
            build_airfield={"mp": "6", "supplied": "true", "clear_or_rough": "true"},
        ),
    )


def _patrol_zone(ask: Ask[State], base: AirbaseLine) -> dict[str, Any] | None:
    fighter_range = whole_number(ask.text("range"))
    if base.owner == "german" and fighter_range is None:
        return None
    reach = hexes.patrol_reach(base.owner == "soviet", fighter_range or 0)
    return diagram(hexes.at(base.hex), reach, hexes.find(ask.text("hex")) if ask.text("type") == "intercept" else None)


def airbase(ask: Ask[State]) -> Context | None:
    """Return an airbase page's context. A base that was struck out keeps its page, since the history links to it."""
    if (place := hexes.find(ask.item)) is None:
        return None
    state, about = ask.state, {"place": str(place), "history": ask.history.lines(topic=f"airbase:{place}", most=20)}
    if (base := state.airbases.get(str(place))) is None:
        return _page(ask, **about)
    latest = state.interceptions[-1].force if state.interceptions else ""
    shown = forms(
        ask,
        intercept={"kind": "opportunity", "force": latest},
        bomb_airbase={"operative": base.operative, "inoperative": base.inoperative},
        repair_airbase={"hits": 1},
        note_airbase=dict(base),
    )
    may_intercept = (base.owner == state.waiting and _plays(ask, base.owner)) or shown["intercept"].sent
    own = {"flown": state.flown_from(base.hex), "drawing": _patrol_zone(ask, base), "may_intercept": may_intercept}
    return _page(ask, base=base, forms=shown, kinds=KINDS, **about, **own)


def _rail_ledger(state: State, army: Army) -> dict[str, Any]:
    capacity, used = state.rail_capacity.get(army), state.rail_used(army)
    return {
        "side": state.pack.armies[army],
        "lines": [(line, in_figures(line.res)) for line in state.railed if line.army == army],
        "used": in_figures(used),
        "capacity": capacity,
        "left": "" if capacity is None else in_figures(capacity - used),
    }


def _upgrade_line(state: State, line: UpgradeLine) -> dict[str, Any]:
    cost = line.cost if line.done else railways.priced(state.pack, "upgrade", line.unit, state.weather)
    figures = {"spent": in_figures(line.spent), "cost": in_figures(cost) if cost else "?"}
    return {**dict(line), **figures, "engineers": _(ENGINEERS[line.unit])}


def _costs(state: State) -> list[tuple[str, list[str]]]:
    table: dict[str, list[str]] = {}
    for row in state.pack.engineering:
        table.setdefault(_(JOBS[row.job]), []).append(f"{in_figures(row.mp_clear)} / {in_figures(row.mp_mud)}")
    return list(table.items())


def rail(ask: Ask[State]) -> Context:
    state = ask.state
    shown = forms(
        ask,
        rail={},
        set_rail_capacity={"army": state.moving, "res": state.rail_capacity.get(state.moving, "")},
        upgrade={"unit": "regiment", "supplied": "true"},
        set_resource_points={"points": state.resource_points},
    )
    return _page(
        ask,
        forms=shown,
        ledgers=[_rail_ledger(state, army) for army in (state.moving, state.waiting)],
        upgrades=[_upgrade_line(state, line) for line in state.upgrades.values()],
        engineers=ENGINEERS,
        costs=_costs(state),
    )


def _victory_calculator(state: State) -> str:
    """Return the victory calculator's address. It works from a winning bid, so it is blank in a game with none."""
    if not (state.rules.auction and state.soviet and state.revealed):
        return shared.victory_calculator()
    return shared.victory_calculator(bid=max(state.revealed.a, state.revealed.b), total=state.total)


def score(ask: Ask[State]) -> Context:
    state = ask.state
    items = [(item, signed(points)) for item, points in state.score.items()]
    changing = ask.text("item") if ask.text("item") in state.score and ask.text("new") != "true" else ""
    shown = forms(ask, score={"points": state.score[changing]} if changing else {})
    return _page(ask, forms=shown, items=items, changing=changing, calculator=_victory_calculator(state))


def roll(ask: Ask[State]) -> Context:
    count = 2 if ask.text("dice") == "2" else 1
    shown = forms(ask, roll={"purpose": "combat"})
    history = ask.history.lines(topic="dice", most=10)
    return _page(ask, forms=shown, purposes=PURPOSES, count=count, dice="x" * count, history=history)


def rules(ask: Ask[State]) -> Context:
    state = ask.state
    return _page(
        ask,
        house_rules=list(in_words(LeningradHouseRules, state.rules)),
        costs=_costs(state),
        set_up=list(reminders.at_set_up(state)),
        phases=reminders.phases(state),
    )


PAGES: dict[str, Page[State]] = {
    "": Page("board_games/leningrad/turn.html", turn, gettext_noop("Turn"), live=True, keeps_secrets=_keeps_a_bid),
    "roll": Page("board_games/leningrad/roll.html", roll, under="", live=True),
    "airbases": Page(
        "board_games/leningrad/airbases.html",
        airbases,
        gettext_noop("Ledgers"),
        name=gettext_noop("Airbases"),
        live=True,
    ),
    "airbases/*": Page("board_games/leningrad/airbase.html", airbase),
    "rail": Page("board_games/leningrad/rail.html", rail, under="airbases", name=gettext_noop("Railways"), live=True),
    "score": Page("board_games/leningrad/score.html", score, gettext_noop("Score"), live=True),
    "rules": Page("board_games/leningrad/rules.html", rules, gettext_noop("Rules"), name=gettext_noop("Rules")),
    "calculators": shared.CALCULATORS_PAGE,
}
