"""What each page is given. The game itself reaches a template only as `game`, the viewer's view."""

from collections.abc import Iterator, Mapping
from typing import Any

from scenarios.board_game import seating
from scenarios.house_rules import in_words
from scenarios.leningrad import auction, hexes, railways, reminders, victory
from scenarios.leningrad.amounts import in_figures, signed
from scenarios.leningrad.diagram import diagram
from scenarios.leningrad.dispatches import PURPOSES
from scenarios.leningrad.house_rules import LeningradHouseRules
from scenarios.leningrad.pack import ARMIES, ENGINEERS, JOBS, SEATS, TURNS, WEATHERS, Army
from scenarios.leningrad.state import AirbaseLine, State, UpgradeLine
from scenarios.leningrad.todo import takes_part
from scenarios.leningrad.view import view
from scenarios.showing import Ask, Context, Page, whole_number
from scenarios.words import _, gettext_noop

KINDS = {"opportunity": gettext_noop("Opportunity"), "regular": gettext_noop("Regular")}


def _forms(ask: Ask[State], **defaults: Mapping[str, Any]) -> dict[str, Any]:
    """The values of each form on a page, by its action. What was typed stays in the form that it was typed in."""
    forms = {kind: {"shows": values} for kind, values in defaults.items()}
    if (kind := ask.text("type")) in forms:
        return forms | {kind: {"shows": ask.typed if ask.posted else {**defaults[kind], **ask.typed}, "sent": True}}
    return forms


def _plays(ask: Ask[State], army: Army) -> bool:
    return ask.state.phase == "play" and seating.acts_for(ask.state, ask.state.seat_of(army), ask.viewer)


def _page(ask: Ask[State], **own: Any) -> Context:
    state = ask.state
    may_enter = takes_part(state, ask.viewer) and state.soviet is not None
    return {
        "game": view(state, ask.viewer),
        "pack": state.pack,
        "may_enter": may_enter,
        "may_play": may_enter and state.phase == "play",
        "may_move": _plays(ask, state.moving),
        "army_names": {army: state.pack.armies[army].adjective for army in ARMIES},
        "weathers": WEATHERS,
        **own,
    }


def _track(state: State) -> Iterator[dict[str, str]]:
    for at, label in enumerate(state.turns):
        if at < len(state.totals):
            yield {"label": label, "when": "past", "note": in_figures(state.totals[at])}
        else:
            yield {"label": label, "when": "now" if at + 1 == state.bound else "ahead"}


def _seats(ask: Ask[State]) -> Iterator[dict[str, Any]]:
    for side, seat in zip(ask.state.sides, view(ask.state, ask.viewer).seats, strict=True):
        names = [ask.viewer.names[player].name for player in ask.state.players_of(side.id)]
        yield {"side": side, "names": names, **dict(seat)}


def front(ask: Ask[State]) -> Context:
    state = ask.state
    bidding = sorted(auction.bids_for(state, ask.viewer), key=lambda seat: seat in state.sealed)
    forms = _forms(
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
        forms=forms,
        track=list(_track(state)),
        news=ask.history.lines(most=8),
        reminders=list(reminders.at_set_up(state)) if state.phase == "set_up" else [],
        phases=reminders.phases(state) if state.phase == "play" else [],
        seats=list(_seats(ask)),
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
        forms=_forms(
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
    """A base that was struck out keeps its page, since the history links to it."""
    if (place := hexes.find(ask.item)) is None:
        return None
    state, about = ask.state, {"place": str(place), "history": ask.history.lines(topic=f"airbase:{place}", most=20)}
    if (base := state.airbases.get(str(place))) is None:
        return _page(ask, **about)
    latest = state.interceptions[-1].force if state.interceptions else ""
    forms = _forms(
        ask,
        intercept={"kind": "opportunity", "force": latest},
        bomb_airbase={"operative": base.operative, "inoperative": base.inoperative},
        repair_airbase={"hits": 1},
        note_airbase=dict(base),
    )
    may_intercept = (base.owner == state.waiting and _plays(ask, base.owner)) or "sent" in forms["intercept"]
    own = {"flown": state.flown_from(base.hex), "drawing": _patrol_zone(ask, base), "may_intercept": may_intercept}
    return _page(ask, base=base, forms=forms, kinds=KINDS, **about, **own)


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
    forms = _forms(
        ask,
        rail={},
        set_rail_capacity={"army": state.moving, "res": state.rail_capacity.get(state.moving, "")},
        upgrade={"unit": "regiment", "supplied": "true"},
        set_resource_points={"points": state.resource_points},
    )
    return _page(
        ask,
        forms=forms,
        ledgers=[_rail_ledger(state, army) for army in (state.moving, state.waiting)],
        upgrades=[_upgrade_line(state, line) for line in state.upgrades.values()],
        engineers=ENGINEERS,
        costs=_costs(state),
    )


def score(ask: Ask[State]) -> Context:
    items = [(item, signed(points)) for item, points in ask.state.score.items()]
    return _page(ask, forms=_forms(ask, score={}), items=items)


def roll(ask: Ask[State]) -> Context:
    count = 2 if ask.text("dice") == "2" else 1
    forms = _forms(ask, roll={"purpose": "combat"})
    history = ask.history.lines(topic="dice", most=10)
    return _page(ask, forms=forms, purposes=PURPOSES, count=count, dice="x" * count, history=history)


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
    "": Page("leningrad/front.html", front, tab=gettext_noop("Turn"), live=True),
    "airbases": Page("leningrad/airbases.html", airbases, tab=gettext_noop("Air"), live=True),
    "airbases/*": Page("leningrad/airbase.html", airbase),
    "rail": Page("leningrad/rail.html", rail, tab=gettext_noop("Rail"), live=True),
    "score": Page("leningrad/score.html", score, live=True),
    "roll": Page("leningrad/roll.html", roll, live=True),
    "verdict": Page("leningrad/verdict.html", score, live=True),
    "rules": Page("leningrad/rules.html", rules, tab=gettext_noop("Rules")),
}
