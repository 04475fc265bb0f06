"""Reads the text that an army builder exports, as a table whose lines are marked as units, headings and so on."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest

from campaign.files.spreadsheets.cells import COUNTED, LONGEST_NAME, POINTS, digits, label_of, tidy
from campaign.files.spreadsheets.sums import Item
from campaign.files.spreadsheets.tables import Line, SheetError, Table, split
from campaign.files.unpacking import LONGEST_CELL, MOST_LINES, NEAR_THE_TOP

FIGURE = r"(?P<figure>[+-]?(?:\d{1,3}(?:[,.'’ ]\d{3})+|\d+)(?:[.,]\d{1,2})?)(?P<limit> ?/ ?\d[\d,.]*)?"
# From the surest to the least: 120 pts, then (120), then 120 - before the name, and a bare 120 at the end of the line.
FORMS = (
    re.compile(rf"(?<![\w.,+/-]){FIGURE} ?(?:{POINTS})\b(?! limit)", re.IGNORECASE),
    re.compile(rf"[(\[]{FIGURE}[)\]](?= ?(?::|[+=*]*$))"),
    re.compile(rf"^{FIGURE} [-–] "),
    re.compile(rf"(?:^|(?<=[^,;|] )){FIGURE}[ +=*]*$"),
)
WORKING = re.compile(rf"(?:(\d{{1,3}}) ?[x×] ?|@ ?|(?<= ))\d[\d.,]* ?(?:{POINTS})? ?(?:each|ea\.?)? ?= ?(?=\d)", re.I)
"""This is the sum before a result, as in 3 x 100 = 300."""
EACH = re.compile(r" ?(each|ea|apiece|per \w+)\b", re.IGNORECASE)
MARKED = re.compile(r"[+#=]|--|__")
BULLETS = re.compile(r"(?:[\s.•◦·▪‣>]|[-–*](?=\s)|--(?=\w)(?!.*--))*")
NUMBERING = re.compile(r"^(?:Char\d+:|\d{1,3}[.)](?= [\dx×]+ )) ?")
ADDITION = re.compile(r"\b\d{1,5}(?: ?\+ ?\d{1,5}){1,6} ?= ?(?=\d)")
STATED = re.compile(rf"^(?:{POINTS}): ?(\d[\d,.]*)(?= ?[|/]).*", re.IGNORECASE)
"""This is a total among other facts, as in Points: 200 | Models: 9."""
SIGNATURE = re.compile(r"(created|generated|exported|made|built) (with|by|using) ", re.IGNORECASE)
MOST_TITLES = 3
HEADINGS = ("Name", "Category", "Points", "Count")


@dataclass
class _Text:
    number: int
    whole: str
    name: str
    figure: str
    form: int
    depth: int
    count: str
    is_for_each: bool
    has_limit: bool
    kind: str = ""

    @property
    def points(self) -> Decimal:
        written = Decimal(re.sub(r"[,.'’ ](?=\d{3})", "", self.figure).replace(",", ".") or 0)
        return written * int(self.count or 1) if self.is_for_each else written


def or_table(text: str, headings_in: Callable[[Line], int]) -> Table:
    """Read text as a builder's if it has no headings, and as many units that way as it has rows with figures."""
    try:
        table = split(text, headings_in)
    except SheetError:
        if (built := read(text)).lines and all(line.kind != "note" for line in built.lines[1:]):
            return built
        raise
    in_cells = sum(_is_cells(line, table.separator) for line in table.lines)
    with_figures = sum(bool(re.search(r"\d", "".join(line.cells))) for line in table.lines)
    if 2 * in_cells >= with_figures or any(headings_in(line) > 1 for line in table.lines[:NEAR_THE_TOP]):
        return table
    built, rows = read(text), table.figure_rows
    units = sum(line.kind in ("unit", "doubt") for line in built.lines)
    titled = table.separator == "|" and any(line.kind in ("total", "subtotal") for line in built.lines)
    return built if units > rows or (units == rows > 0 and (titled or table.separator == ",")) else table


def _is_cells(line: Line, separator: str) -> bool:
    """Return whether a line is surely a spreadsheet's row: a plain name, and a figure in a cell of its own."""
    words = [cell for cell in line.cells if not digits(cell)]
    plain = line.cells[0] and not any(form.search(cell) for form in FORMS[:3] for cell in words)
    return bool(plain) and any(map(digits, line.cells[1 if separator == "\t" else 2 :])) and separator in "\t,;"


def read(text: str) -> Table:
    """Return the table, with no lines if none of them has a name and points."""
    filled = [(number, raw[:LONGEST_CELL]) for number, raw in enumerate(text.split("\n"), 1) if raw.strip()]
    lines = [_parsed(*each) for each in filled[: MOST_LINES + 1]]
    _mark_kinds(lines)
    _mark_titles(lines)
    _mark_sizes(lines)
    rows, category = [Line.of(0, HEADINGS)], ""
    for each in lines:
        if each.kind in ("heading", "subtotal"):
            category = each.name
        if each.kind in ("unit", "doubt", "option") and each.figure:
            cells = each.name, category, f"{each.points:f}", each.count
        else:
            cells = each.name or each.whole, "", each.figure and f"{each.points:f}", ""
        rows.append(Line.of(each.number, cells, each.kind))
    return Table(rows if any(each.kind == "unit" for each in lines) else ())


def _parsed(number: int, raw: str) -> _Text:
    depth = len(raw) - len(BULLETS.sub("", raw, count=1))
    whole = tidy(raw[depth:])
    text = STATED.sub(r"Total \1", ADDITION.sub("", NUMBERING.sub("", whole.replace("**", ""))))
    text = WORKING.sub(lambda sum_: f"x{sum_[1]} " if sum_[1] else "", text)
    forms = FORMS[:2] if (MARKED.match(whole) and not label_of(text)) or SIGNATURE.match(text) else FORMS
    matches = ((form, found) for form, each in enumerate(forms) if (found := each.search(text)))
    form, found = next(matches, (len(FORMS), None))
    # A name ends at the bracket that holds the points. If they come first, it follows them.
    name = (re.sub(r"[(\[][^()\[\]]*$", "", text[: found.start()]) or text[found.end() :]) if found else text
    # Some builders write all of a unit's options after its name, with commas.
    name = name.partition(", ")[0] if len(name) > LONGEST_NAME else name
    name = name.lstrip(")]").partition(" | ")[0].strip(" +#=*_:–—-.,|@")
    counted = found and COUNTED.fullmatch(name)
    name, count = (counted["name"] or counted["first"], counted["count"] or counted["after"]) if counted else (name, "")
    each = bool(found and EACH.match(text, found.end()))
    figure, limit = found.group("figure", "limit") if found else ("", "")
    return _Text(number, whole, name, figure, form, depth, count, each, bool(limit))


def _mark_kinds(lines: list[_Text]) -> None:
    """Tell units from their options and from headings. A unit whose points are in an unusual form is in doubt."""
    named = [e for e in lines if e.figure and e.name and not (label_of(e.name) or MARKED.match(e.whole))]
    outermost = min((each.depth for each in named), default=0)
    forms = [each.form for each in named[1:] if each.depth == outermost] or [each.form for each in named]
    # A form that is used once may be that of a stray line, such as a spell that has a price.
    usual, unit = min([form for form in set(forms) if forms.count(form) > 1] or forms, default=0), None
    marks_headings = any(_is_marked_heading(each) for each in lines[1:] if not label_of(each.name))
    for each, following in zip_longest(lines, lines[1:]):
        leads = following and following.figure and each.number > 1 and 0 < len(each.name.split()) < 4
        leads = leads and following and each.depth <= following.depth
        if each.has_limit and each is lines[0] and not MARKED.match(each.whole):
            each.kind = "total"
        elif each.figure and (label := label_of(each.name) if each.name else "subtotal"):
            each.kind = label
        elif each.form > usual and ": " in each.whole and each.form == len(FORMS) - 1:
            each.kind = "note"
        elif each.figure.startswith("+") or (unit and each.depth > unit.depth):
            each.kind = "option"
        elif each.figure and each.name and not MARKED.match(each.whole):
            each.kind, unit = ("unit", each) if each.form <= usual else ("doubt", unit)
        elif _is_marked_heading(each) or (leads and not marks_headings and ": " not in each.name):
            each.kind, unit = "subtotal" if each.figure else "heading", None
        else:
            each.kind = "title" if each.figure else "note"


def _is_marked_heading(line: _Text) -> bool:
    marked = MARKED.match(line.whole) or (not line.figure and (line.name.isupper() or line.whole.endswith(":")))
    return bool(marked and line.name and ": " not in line.name)


def _mark_titles(lines: list[_Text]) -> None:
    """A figure at the top that is as large as all the rest is the list's total or its limit, and not a unit."""
    priced = [each for each in lines if each.kind in ("unit", "doubt")]
    held = [each for each in lines if each.kind == "option" and each.figure]
    if len(priced) == 1 and len(held) > 1 and sum(each.points for each in held) == priced[0].points:
        for each in held:
            each.kind = "unit"
        priced = sorted(priced + held, key=lambda each: each.number)
    heading = next((each.number for each in lines[1:] if _is_marked_heading(each)), 0)
    above = sum(each.number < heading for each in priced)
    if not priced or (heading and not above):
        return
    for count in (above,) if above else range(min(len(priced) - 2, MOST_TITLES), 0, -1):
        top, rest = priced[:count], sum(each.points for each in priced[count:] if each.kind == "unit")
        after = priced[count] if priced[count:] else top[-1]
        apart = above or after.number > top[-1].number + 1 or after.depth > top[-1].depth
        # Some builders leave the price of options out of a unit's own.
        sums = rest, rest + sum(each.points for each in held)
        agrees, large = any(each.points in sums for each in top), [each for each in top if each.points * 2 >= rest]
        if rest and (above or (all(each.points >= rest for each in top) and (agrees or apart))):
            for each in large:
                each.kind = "doubt" if not (agrees and apart) else "total" if each.points in sums else "title"
            return


def _mark_sizes(lines: list[_Text]) -> None:
    """Doubt a unit among others that costs as much as the total. It may be the size of the game, stated anywhere."""
    units, totals = [e for e in lines if e.kind == "unit"], [e.points for e in lines if e.kind == "total"]
    for each in units if units[1:] and totals else ():
        each.kind = "doubt" if each.points >= max(totals) else "unit"


def item(kind: str, unit: Item) -> Item:
    """Return what a line of this kind is, from a builder's text or roster, given what it would be as a unit."""
    if kind in ("unit", "selection"):
        return unit if unit.points or kind == "unit" else Item(unit.row, "free")
    if kind == "doubt":
        return replace(unit, otherwise="title", unsure=True)
    return replace(unit, role=kind, otherwise="unit" if kind == "option" and unit.points else "")
