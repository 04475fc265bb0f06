"""What each page is given."""

from typing import Any
from urllib.parse import urlencode

from scenarios import charts, house_rules
from scenarios.barbarossa import dispatches, gazetteer, instability, scoring, sheets, todo
from scenarios.barbarossa.calculators import HOLDS
from scenarios.barbarossa.house_rules import BarbarossaHouseRules
from scenarios.barbarossa.pack import AXIS, LENINGRAD, MOSCOW, SOVIET
from scenarios.barbarossa.state import State
from scenarios.barbarossa.view import BarbarossaView, view
from scenarios.board_game import seating
from scenarios.showing import Ask, Context, Page, whole_number
from scenarios.words import _, gettext_noop


def _common(ask: Ask[State]) -> dict[str, Any]:
    state = ask.state
    keeps_books = gazetteer.keeps_books(state, ask.viewer)
    plays = keeps_books and not state.empty_sides
    return {
        "pack": state.pack,
        "game": view(state, ask.viewer),
        "keeps_books": keeps_books,
        "plays": plays,
        "rolls": plays and seating.acts_for(state, AXIS, ask.viewer),
        "last_played": state.pack.turn(len(state.losses)) if state.losses else None,
    }


def _chart(state: State, game: BarbarossaView) -> dict[str, Any]:
    turns = state.pack.turns
    lines = [
        charts.Series(_("Victory points"), state.side(AXIS), [record.total for record in game.turns]),
        charts.Series(_("Needed to roll"), state.side(SOVIET), [turn.minimum for turn in turns]),
    ]
    return charts.chart(_("Turn"), [turn.short for turn in turns], lines)


def _track(state: State, game: BarbarossaView) -> list[dict[str, Any]]:
    totals = {number: record.total for number, record in enumerate(game.turns, 1)}
    now = None if state.ended else state.bound
    return [
        {"label": turn.short, "note": totals.get(n), "when": "now" if n == now else "past" if n in totals else "ahead"}
        for n, turn in enumerate(state.pack.turns, 1)
    ]


def _surrender_figures(state: State) -> str:
    """So that the calculator starts from this game's position and house rule."""
    capitals = {key: list(HOLDS)[scoring.share_held(state.cities[key])] for key in (MOSCOW, LENINGRAD)}
    early = state.standing.model_dump(include={"kiev_early", "leningrad_early"})
    return urlencode(
        {"turn": state.turn.name, "date_modifiers_add_up": state.rules.date_modifiers_add_up} | capitals | early
    )


def turn_page(ask: Ask[State]) -> Context:
    state, common = ask.state, _common(ask)
    game: BarbarossaView = common["game"]
    roll, verdict = state.record.instability, state.verdict
    return {
        **common,
        **sheets.front(ask),
        "track": _track(state, game),
        "chart": _chart(state, game),
        "news": ask.history.lines(most=6),
        "reminders": [] if state.empty_sides else list(todo.reminders(state)),
        "started": not state.empty_sides,
        "record": state.record,
        "rolled": roll and instability.effects(state.pack.row(roll.modified), state.turn),
        "working_total": scoring.total(game.working),
        "surrender_modifier": scoring.total(game.surrender_modifiers),
        "surrender_figures": _surrender_figures(state),
        "next_turn": state.pack.turns[state.bound] if state.bound < len(state.pack.turns) else None,
        "verdict": verdict and dispatches.verdict_in_words(verdict),
    }


def cities_page(ask: Ask[State]) -> Context:
    groups = [
        group | {"cities": [(city, dispatches.make_up(city), sum(city.values)) for city in group["cities"]]}
        for group in sheets.by_district(ask.state)
    ]
    return {**_common(ask), "groups": groups, "values": ask.typed}


def city_page(ask: Ask[State]) -> Context | None:
    if not (city := ask.state.cities.get(ask.item)):
        return None
    values = ask.typed if ask.posted else city.model_dump()
    return {**_common(ask), "city": city, "values": values, "added": city.id in gazetteer.added_cities(ask.state)}


def front_page(ask: Ask[State]) -> Context:
    return {**_common(ask), **sheets.front(ask, bonuses=True)}


def penalties_page(ask: Ask[State]) -> Context:
    return {**_common(ask), **sheets.rear(ask)}


def ledger_page(ask: Ask[State]) -> Context:
    state, common = ask.state, _common(ask)
    return {
        **common,
        "chart": _chart(state, common["game"]),
        "rows": list(zip(state.pack.turns, common["game"].turns, strict=False)),
        "soviet_losses": sum(each.soviet for each in state.losses),
        "axis_losses": sum(each.axis for each in state.losses),
        "levels": instability.spans(state.pack, "levels"),
    }


def losses_page(ask: Ask[State]) -> Context | None:
    number = whole_number(ask.item) or 0
    if not 1 <= number <= len(ask.state.losses):
        return None
    values = ask.typed if ask.posted else ask.state.losses[number - 1].model_dump()
    return {**_common(ask), "number": number, "turn": ask.state.pack.turn(number), "values": values}


def rules_page(ask: Ask[State]) -> Context:
    pack = ask.state.pack
    return {
        "pack": pack,
        "rules": ask.state.rules,
        "levels": instability.spans(pack, "levels"),
        "surrender": instability.spans(pack, "surrender"),
        "house_rules": list(house_rules.in_words(BarbarossaHouseRules, ask.state.rules)),
    }


PAGES: dict[str, Page[State]] = {
    "": Page("barbarossa/turn.html", turn_page, gettext_noop("Turn"), live=True, read=sheets.read),
    "cities": Page("barbarossa/cities.html", cities_page, gettext_noop("Cities")),
    "cities/*": Page("barbarossa/city.html", city_page),
    "front": Page("barbarossa/front.html", front_page, read=sheets.read),
    "penalties": Page("barbarossa/penalties.html", penalties_page, read=sheets.read),
    "ledger": Page("barbarossa/ledger.html", ledger_page, gettext_noop("Ledger"), live=True),
    "ledger/*": Page("barbarossa/losses.html", losses_page),
    "rules": Page("barbarossa/rules.html", rules_page, gettext_noop("Rules")),
}
