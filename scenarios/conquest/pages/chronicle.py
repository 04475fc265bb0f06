"""The gazette of a closed round, the standings and battles as rows of a spreadsheet, and who fought each battle."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.battles.chronicle import TOLD_ELSEWHERE, encounters, fighters, fought_in
from scenarios.common.places import viewer_at_close
from scenarios.conquest import phrases
from scenarios.conquest.pack import MOST_SIDES, in_use
from scenarios.conquest.pages import overview
from scenarios.conquest.play import standings
from scenarios.conquest.state import ROLES, State
from scenarios.conquest.views.battle_view import ConquestBattle, stored_battle_view
from scenarios.core.chronicle import Chronicle, CsvRow, CsvRows
from scenarios.core.i18n import _, capital, ngettext
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Ask, Context


def _changed_hands(after: State) -> list[str]:
    """Return the places that were won in a round, the most valuable first."""
    return sorted(after.taken, key=lambda place: -after.kind_of(place).value)


def _title(before: State, after: State, won: list[str], fought: int, names: Names) -> str:
    leaders = standings.leaders(after)
    if after.ended:
        return phrases.victory(after, leaders, names)
    if won:
        side = phrases.side(after, after.taken[won[0]], names)
        return _("{place} taken by {side}", place=phrases.place(after, won[0]), side=side)
    if not fought:
        return _("A quiet {round}", round=after.bound_word)
    if len(leaders) > 1:
        return _("All square at the top")
    side, kept = phrases.side(after, leaders[0], names), leaders == standings.leaders(before)
    return _("The lead stays with {side}", side=side) if kept else _("The lead passes to {side}", side=side)


def headline(before: State, after: State, names: Names) -> tuple[str, str]:
    won, words = _changed_hands(after), after.pack.words
    fought = sum(battle.status == "resolved" for battle in after.tonight)
    battles = ngettext("One battle was fought.", "{n} battles were fought.", fought)
    named = {"place": words.place, "places": words.places}
    moved = ngettext("One {place} changed hands.", "{n} {places} changed hands.", len(won), **named)
    summary = (f"{battles} {moved}" if won else battles) if fought else _("No battle was fought.")
    return _title(before, after, won, fought, viewer_at_close(Viewer(names=names), after).names), summary


def gazette(ask: Ask[State], before: State, after: State) -> Context:
    names = viewer_at_close(ask.viewer, after).names
    shown, were = overview.overview(after, Viewer(names=names)), standings.scores(before)
    gains = [side | {"gain": side["score"] - were.get(side["id"], 0)} for side in shown["sides"]]
    # Cards and a league list every score already, so only the largest changes go beside them.
    if listed_beside := shown["shape"] in ("cards", "league"):
        moved = sorted((side for side in gains if side["gain"]), key=lambda side: -abs(side["gain"]))
        gains = sorted(moved[:MOST_SIDES], key=lambda side: -side["gain"])
    return shown | {
        "gains": gains,
        "listed_beside": listed_beside,
        "in_the_news": _changed_hands(after),
        "battles": fought_in(ask, after.bound, stored_battle_view),
        "people": [] if after.pack.solo else overview.person_rows(after, names),
        "person_counters": [each for each in in_use(after.pack.counters) if each.of == "player"],
        "carried": [phrases.title(after, battle, names) for battle in after.tonight if battle.unfinished],
        "told_elsewhere": TOLD_ELSEWHERE,
    }


def standings_rows(state: State, viewer: Viewer) -> CsvRows:
    """Return a row for each person, after his side's rank, score and counters. A side with no player has one too."""
    counters, word = in_use(state.pack.counters), capital(state.pack.words.side)
    rows: list[CsvRow] = [[_("Rank"), word, _("Score"), _("Player"), _("Played"), _("Won"), _("Drawn"), _("Lost")]]
    rows[0] += [capital(counter.name) for counter in counters]
    people = overview.person_rows(state, viewer.names)
    for side in overview.side_rows(state, viewer.names):
        for person in [each for each in people if each["side"] == side["id"]] or [{"counters": {}}]:
            record = (person.get(name) for name in ("name", "played", "won", "drawn", "lost"))
            held = side["counters"] | person["counters"]
            rows.append([side["rank"], side["name"], side["score"], *record, *(held.get(each.id) for each in counters)])
    return rows


def battle_rows(state: State, stored: Sequence[Mapping[str, Any]], viewer: Viewer) -> CsvRows:
    words = state.pack.words
    header: CsvRow = [_("Battle"), capital(words.round), capital(words.place), _("Status")]
    for seat in (_("Attacker"), _("Defender")):
        about = (words.side, _("points"), *(tally.name for tally in state.pack.tallies))
        header += [seat, *(f"{seat}: {each}" for each in about)]
    header += [_("Winner"), _("Result"), _("Taken by")]
    return [header, *(_battle(state, stored_battle_view(state, facts, viewer)) for facts in stored)]


def _battle(state: State, battle: ConquestBattle) -> CsvRow:
    row: CsvRow = [battle.id, battle.bound, battle.place_name, battle.status_text]
    result = battle.result if battle.status == "resolved" else None
    for role in ROLES:
        seat = battle.seats[role]
        tallies = (result.tallies.get(role, {}).get(each.id, 0) if result else None for each in state.pack.tallies)
        row += [seat.title, seat.side_name, seat.allowance, *tallies]
    grade = (state.pack.graded(result.grade).name if result.grade else _("Draw")) if result else None
    winner = battle.seats[battle.winner] if battle.winner else None
    return [*row, winner.title if winner else None, grade, winner.side_name if winner and battle.taken_by else None]


CHRONICLE = Chronicle[State](
    gazette_template="conquest/gazette.html",
    chronicle_template="conquest/chronicle.html",
    gazette=gazette,
    headline=headline,
    fighters=fighters,
    encounters=encounters,
    standings=standings_rows,
    battles=battle_rows,
)
