"""The standings, and the entries that make up one side's or one person's figures (Q12)."""

from typing import Any

from scenarios.battles.pages import MOST_LINES
from scenarios.conquest import phrases
from scenarios.conquest.pack import Counter, in_use
from scenarios.conquest.pages import overview
from scenarios.conquest.play import points
from scenarios.conquest.play import standings as scoring
from scenarios.conquest.state import Owner, State, of_player, of_side
from scenarios.conquest.views.battle_view import stored_battle_view
from scenarios.core.charts import Series, chart
from scenarios.core.i18n import _, capital
from scenarios.core.maps import STOCK_SIDES
from scenarios.core.presentation import Ask, Context, whole_number

AT_FIRST = 20


def standings(ask: Ask[State]) -> Context:
    state, names = ask.state, ask.viewer.names
    sides, counters = overview.side_rows(state, names), in_use(state.pack.counters)
    return {
        "pack": state.pack,
        "words": state.pack.words,
        "ending": state.ended and phrases.victory(state, scoring.winners(state), names),
        "sides": sides,
        "stood_in": overview.stood_in(sides),
        "side_counters": [each for each in counters if state.pack.solo or each.of == "side"],
        "people": [] if state.pack.solo else overview.person_rows(state, names),
        "person_counters": [each for each in counters if each.of == "player"],
        "chart": _chart(ask, sides[: len(STOCK_SIDES)]) if state.scores and sides else None,
        "charted": len(STOCK_SIDES) if len(sides) > len(STOCK_SIDES) else None,
    }


def _chart(ask: Ask[State], sides: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the scores at each close, after those of the start unless places were dealt since."""
    state, start = ask.state, ask.history.at(0)
    unscored = {side: 0 for side in state.scores[0] if not any(x.scores and x.start for x in state.pack.counters)}
    opening = [unscored | scoring.scores(start)] if start and not state.pack.deal else []
    labels = [*(_("Start") for _scores in opening), *(str(n) for n in range(1, len(state.scores) + 1))]
    by_round = (*opening, *state.scores)
    lines = [Series(side["name"], side["look"], [scores.get(side["id"]) for scores in by_round]) for side in sides]
    return chart(capital(state.bound_word), labels, lines)


def side(ask: Ask[State]) -> Context | None:
    state = ask.state
    if ask.item not in state.pack.side:
        return None
    members = [row for row in overview.person_rows(state, ask.viewer.names) if row["side"] == ask.item]
    return _statement(ask, ask.item, [of_side(ask.item)]) | {"members": members}


def person(ask: Ask[State]) -> Context | None:
    state, player = ask.state, whole_number(ask.item)
    if player not in state.people:
        return None
    row = next(each for each in overview.person_rows(state, ask.viewer.names) if each["number"] == player)
    owners = [of_player(player), *([of_side(row["side"])] if state.pack.solo else [])]
    return _statement(ask, row["side"], owners) | {"person": row, "title": row["name"]}


def _statement(ask: Ask[State], side: str, owners: list[Owner]) -> dict[str, Any]:
    """Return the figures of some owners, each with its entries, and the battles fought by them or for them."""
    state, viewer = ask.state, ask.viewer
    row = next(each for each in overview.side_rows(state, viewer.names) if each["id"] == side)
    most, is_side = MOST_LINES if ask.text("all") else AT_FIRST, of_side(side) in owners
    found = {facts["id"]: facts for owner in owners for facts in ask.history.battles(topic=owner, most=most + 1)}
    battles = [found[number] for number in sorted(found, reverse=True)]
    accounts = [
        _account(ask, owner, counter, most)
        for counter in state.pack.counters
        for owner in owners
        if owner.startswith(counter.of) and (not counter.retired or state.balance(owner, counter.id))
    ]
    held, reserved = (each for each in state.bonuses.values() if each.owner in owners), points.reserved(state)
    return {
        "title": row["name"],
        "side": row,
        "is_side": is_side,
        "pack": state.pack,
        "words": state.pack.words,
        "places": overview.place_rows(state, state.held_by(side), viewer) if is_side else [],
        "scoring": _scoring_counters(ask, side) if is_side else [],
        "accounts": accounts,
        "bonuses": [(each.name, phrases.bonus(each), reserved.get(each.id)) for each in held],
        "battles": [stored_battle_view(state, facts, viewer) for facts in battles[:most]],
        "more": len(battles) > most or any(account["more"] for account in accounts),
    }


def _account(ask: Ask[State], owner: Owner, counter: Counter, most: int) -> dict[str, Any]:
    lines = ask.history.lines(topic=f"{owner}:{counter.id}", most=most + 1)
    balance = ask.state.balance(owner, counter.id)
    return {"counter": counter, "balance": balance, "lines": lines[:most], "more": len(lines) > most}


def _scoring_counters(ask: Ask[State], side: str) -> list[tuple[str, int, str]]:
    """Return each counter that adds to a side's score: its name, its figure, and where its entries are."""
    state, rows = ask.state, []
    for counter in (each for each in in_use(state.pack.counters) if each.scores):
        players = [of_player(player) for player, each in state.people.items() if each.side == side]
        for owner in [of_side(side)] if counter.of == "side" else players:
            whose = (
                "" if state.pack.solo or counter.of == "side" else f" ({phrases.owner(state, owner, ask.viewer.names)})"
            )
            link = f"{phrases.owner_link(state, owner)}#counter-{counter.id}"
            rows.append((capital(counter.name) + whose, state.balance(owner, counter.id), link))
    return rows
