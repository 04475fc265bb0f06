"""The pages for the rules, the ledgers, the verdict and NATO's hexes."""

from collections.abc import Iterator, Mapping
from typing import Any

from scenarios.board_games.hof_gap import phrases
from scenarios.board_games.hof_gap.house_rules import HofGapHouseRules
from scenarios.board_games.hof_gap.pack import BLOCS, STOCKS, Bloc, Stock
from scenarios.board_games.hof_gap.play import deploying, guards, stocks, victory
from scenarios.board_games.hof_gap.state import State, account
from scenarios.board_games.hof_gap.views import reminders
from scenarios.board_games.hof_gap.views.view import view
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import views as early
from scenarios.board_games.shared.forms import Form, forms, unless_changed, version_of
from scenarios.board_games.shared.pages import Verdict, victory_calculator
from scenarios.core.house_rules import in_words
from scenarios.core.i18n import _
from scenarios.core.presentation import Ask, Context


def _common(ask: Ask[State]) -> Context:
    state = ask.state
    return {
        "pack": state.pack,
        "game": view(state, ask.viewer),
        "plays": not state.empty_sides and not state.ended and bool(ask.viewer.umpire or state.side_of(ask.viewer)),
        "pact_table": [
            (turn, [victory.target(row[grade]) for grade in victory.GRADES])
            for turn, row in state.pack.pact_victory.items()
        ],
    }


def rules(ask: Ask[State]) -> Context:
    return {
        **_common(ask),
        "rules": ask.state.rules,
        "house_rules": list(in_words(HofGapHouseRules, ask.state.rules)),
        "all_reminders": [_(each) for each in reminders.ALL],
    }


def score(ask: Ask[State]) -> Context:
    state, common = ask.state, _common(ask)
    return {
        **common,
        "calculator": _victory_calculator(state),
        "reports": [(turn, front, victory.in_words(front.level)) for turn, front in victory.fronts(state).items()],
        "verdict": early.verdict(state) or _verdict(state, plays=common["plays"]),
        "front": forms(ask, report_front=dict(state.fronts.get(state.turn) or {}))["report_front"],
    }


def _victory_calculator(state: State) -> str:
    """Return the victory calculator's address. With no front there is nothing to work out, so its form is blank."""
    if not state.fronts:
        return victory_calculator()
    *_earlier, front = state.fronts.values()
    return victory_calculator(final_turn=state.rules.turns, lead_hex=front.lead_hex, nato_cities=front.nato_cities)


def _verdict(state: State, *, plays: bool) -> Verdict | None:
    if not state.fronts:
        return None
    turn, front = list(victory.fronts(state).items())[-1]
    final = state.phase == "reckoning" and turn == state.turn
    working = list(victory.working(state.pack, state.rules.turns, front.lead_hex, front.nato_cities))
    if not (final or state.ended):
        working.insert(0, _("That is if the front of GT{turn} holds.", turn=turn))
    ending = {"type": "end_game", "turn": state.turn, "level": front.level} if final and plays else None
    return Verdict(victory.in_words(front.level), working, final, ending, _("It shows everyone every secret."))


def ledgers(ask: Ask[State]) -> Context:
    state = ask.state
    return {
        "turn": state.turn,
        "books": [_stock_ledger(ask, side, stock) for stock in STOCKS for side in BLOCS],
        "turns": [
            (phrases.turn_name(turn), phrases.air(each), _(phrases.SHORT[each.initiative]), phrases.momentum(each))
            for turn, each in state.conditions.items()
        ],
    }


def _stock_ledger(ask: Ask[State], side: Bloc, stock: Stock) -> Context:
    state = ask.state
    keeps = state.phase in guards.PLAY and seating.acts_for(state, side, ask.viewer)
    return {
        "side": side,
        "stock": stock,
        "title": f"{_(STOCKS[stock])}: {_(phrases.SHORT[side])}",
        "rows": list(_rows(state, side, stock)),
        "may_give_back": keeps and stocks.spent_in_all(state, side, stock) > 0,
        "form": Form(ask.typed, sent=True) if (ask.text("side"), ask.text("stock")) == (side, stock) else Form({}),
    }


def _rows(state: State, side: Bloc, stock: Stock) -> Iterator[tuple[str, int, int, int]]:
    income, spent = state.pack.stocks[side][stock], state.spent.get(account(side, stock), {})
    for turn in range(state.turn + 1):
        gained = income.received_by(turn) - (income.received_by(turn - 1) if turn else 0)
        yield phrases.turn_name(turn), gained, -spent.get(turn, 0), stocks.balance(state, side, stock, turn)


def deploy(ask: Ask[State]) -> Context:
    state = ask.state
    choosing = state.phase == "setup" and seating.acts_for(state, "nato", ask.viewer)
    listed = {name: " ".join(found) for name, found in state.cities.items()}
    typed = ask.group("cities") if ask.text("type") == "list_cities" else listed
    refused, blank = Form(ask.typed, sent=ask.text("type") == "place_unit"), Form({})
    of_headquarters = ask.text("unit") == _next_headquarters(ask)
    return {
        **_common(ask),
        "placing_headquarters": refused if of_headquarters else blank,
        "placing_unit": blank if of_headquarters else refused,
        "headquarters": [(each, state.placed.get(each.id)) for each in state.pack.entering("unlisted")],
        "next_headquarters": _next_headquarters(ask),
        "choices": [
            (each, phrases.setup_hex(each), state.placed.get(each.id))
            for each in state.pack.entering("setup")
            if choosing and (each.radius or each.doubtful)
        ],
        "cities": [(name, typed.get(name, "")) for name in deploying.city_names(state)],
        "cities_seen": version_of(sorted(state.cities.items())),
        "listed": listed if ask.posted and ask.text("type") == "list_cities" else {},
    }


def _next_headquarters(ask: Ask[State]) -> str:
    """Return the headquarters whose hex was just refused, or else the first with no hex."""
    units = [each.id for each in ask.state.pack.entering("unlisted")]
    return min(units, key=lambda unit: (unit != ask.text("unit"), unit in ask.state.placed))


def read_deploy(ask: Ask[State]) -> Mapping[str, Any]:
    if ask.text("type") != "list_cities":
        return ask.typed
    cities = {name: str(text).replace(",", " ").split() for name, text in ask.group("cities").items()}
    return unless_changed(ask, sorted(ask.state.cities.items())) | {"cities": cities}
