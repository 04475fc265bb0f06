"""The questionnaire that makes a conquest."""

from collections.abc import Callable

from campaign.workshop.outlines.conquest import ROW_PAGES
from campaign.workshop.tables.conquest import basics, counters, extras, ground, places, rolls, sides
from campaign.workshop.tables.conquest.editing import Editing
from campaign.workshop.tables.editor import Editor, Editors
from scenarios.core.authoring import Document

PAGES: dict[str, Callable[[Editing], Editor]] = {
    "sides": sides.editor,
    "ground": ground.editor,
    "battles": basics.battles,
    "wins": basics.wins,
    "extras": extras.editor,
    "ending": basics.ending,
}
UNDER: dict[tuple[str, str], Callable[[Editing], Editor]] = {
    ("extras", "income"): extras.income,
    ("extras", "catch-up"): extras.catching_up,
}
ROWS: dict[str, Callable[[Editing, int], Editor]] = {
    "kinds": ground.kind,
    "places": places.place,
    "counters": counters.counter,
    "purchases": counters.purchase,
    "tallies": counters.tally,
    "tables": rolls.table,
}


def _build(document: Document, base: Document | None, page: str, key: str) -> Editor | None:
    editing = Editing(document, base)
    if not key:
        return PAGES[page](editing)
    if (page, key) in UNDER:
        return UNDER[page, key](editing)
    if page == "ground" and key in places.pages_of(document):
        return places.listing(editing, key)
    for name, (under, prefix) in ROW_PAGES.items():
        if under == page and key.startswith(prefix) and (found := editing.rows(name).find(key.removeprefix(prefix))):
            return ROWS[name](editing, int(found[0][-1]))
    return None


def _addresses(document: Document, page: str) -> list[str]:
    lists = ((prefix, Editing(document).rows(name)) for name, (under, prefix) in ROW_PAGES.items() if under == page)
    return [f"{page}/{prefix}{key}/" for prefix, rows in lists for key, _path, _row in rows]


EDITORS = Editors(list(PAGES), ("ground", "extras"), _build, _addresses)
