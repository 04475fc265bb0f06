"""Numbered rows of cells, whatever file they came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.files.spreadsheets.errors import SheetError
from campaign.files.spreadsheets.words import tidy
from campaign.files.unpacking.limits import LONGEST_CELL, MOST_COLUMNS, MOST_LINES


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]
    kind: str = ""
    """What an army builder's format shows the line to be. A spreadsheet does not say."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """Holds only the lines that have something in them. A gap in their numbers is an empty row."""

    lines: tuple[Line, ...]
    title: str = ""
    separator: str = ""
    cut: bool = False
    """Whether it was too large to read beyond its top."""


def line_of(number: int, cells: Sequence[str], kind: str = "") -> Line:
    kept = [tidy(cell[:LONGEST_CELL]) if cell else "" for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return Line(number, tuple(kept), kind)


def within_limits(lines: Iterable[Line]) -> tuple[Line, ...]:
    kept = []
    for line in lines:
        kept += [line] if line.cells else []
        if len(kept) > MOST_LINES or len(line.cells) > MOST_COLUMNS:
            raise SheetError.of("rows" if len(kept) > MOST_LINES else "columns")
    return tuple(kept)


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
