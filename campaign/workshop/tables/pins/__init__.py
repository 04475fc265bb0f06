"""The editors of a pin campaign's sides and tables."""

from collections.abc import Callable

from campaign.workshop.tables.editor import Editor, Editors
from campaign.workshop.tables.pins import awards, battles, groups, restrictions, sides
from campaign.workshop.tables.rows import Rows
from scenarios.core.authoring import Document

PAGES: dict[str, Callable[[Document], Editor]] = {
    "sides": sides.editor,
    "scoring": battles.editor,
    "awards": lambda document: awards.awards(document).editor(),
    "espionage": lambda document: awards.espionage(document).editor(),
    "groups": groups.editor,
    "restrictions": restrictions.editor,
}
ROW_PAGES: dict[str, Callable[[Document, str], Editor | None]] = {
    "awards": lambda document, key: awards.awards(document).row_editor(key),
    "espionage": lambda document, key: awards.espionage(document).row_editor(key),
    "groups": groups.group_editor,
}
ROWS: dict[str, Callable[[Document], Rows]] = {
    "awards": lambda document: awards.awards(document).rows,
    "espionage": lambda document: awards.espionage(document).rows,
    "groups": groups.rows_in,
}


def _build(document: Document, base: Document | None, page: str, key: str) -> Editor | None:
    return ROW_PAGES[page](document, key) if key else PAGES[page](document)


def _addresses(document: Document, page: str) -> list[str]:
    return [f"{page}/{key}/" for key, _path, _row in ROWS[page](document)] if page in ROWS else []


EDITORS = Editors(list(PAGES), list(ROW_PAGES), _build, _addresses)
