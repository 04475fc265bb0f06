"""Reads the text that an army builder exports, as a table whose lines are marked as units, headings and so on."""

import re
from dataclasses import dataclass
from decimal import Decimal

from campaign.files.spreadsheets.numbers import POINTS
from campaign.files.spreadsheets.sums import label_of
from campaign.files.spreadsheets.tables import Table, line_of, within_limits
from campaign.files.spreadsheets.words import tidy
from campaign.files.unpacking.limits import LONGEST_CELL, MOST_LINES

FIGURE = r"(?P<figure>[+-]?(?:\d{1,3}(?:[,.'’ ]\d{3})+|\d+)(?:[.,]\d{1,2})?)(?: ?/ ?\d[\d,.]*)?"
# From the surest to the least: 120 pts, then (120), and then a bare 120 at the end of the line.
FORMS = (
    re.compile(rf"(?<![\w.,+/-]){FIGURE} ?(?:{POINTS})\b(?! limit)", re.IGNORECASE),
    re.compile(rf"[(\[]{FIGURE}[)\]](?= ?(?::|[+=*]*$))"),
    re.compile(rf"(?<=[^,;|] ){FIGURE}[ +=*]*$"),
)
MARKED = re.compile(r"[+#=]|--|__")
BULLETS = re.compile(r"(?:[\s.•◦·▪‣>]|[-–*](?=\s))*")
NUMBERING = re.compile(r"^(?:Char\d+:|\d{1,3}[.)](?= [\dx×]+ )) ?")
COUNTED = re.compile(r"(?P<count>\d{1,3}) ?[x×] (?P<name>.+)|(?P<first>.+) [x×] ?(?P<after>\d{1,3})")
HEADINGS = ("Name", "Category", "Points", "Count")


@dataclass
class _Text:
    number: int
    whole: str
    name: str
    figure: str
    form: int
    depth: int
    kind: str = ""

    @property
    def points(self) -> Decimal:
        return Decimal(re.sub(r"[,.'’ ](?=\d{3})", "", self.figure).replace(",", ".") or 0)


def read(text: str) -> Table:
    """Return the table, with no lines if none of them has a name and points."""
    filled = [(number, raw[:LONGEST_CELL]) for number, raw in enumerate(text.split("\n"), 1) if raw.strip()]
    lines = [_parsed(*each) for each in filled[: MOST_LINES + 1]]
    _mark_kinds(lines)
    _mark_titles(lines)
    rows, category = [line_of(0, HEADINGS)], ""
    for each in lines:
        if each.kind in ("heading", "subtotal"):
            category = each.name
        if each.kind in ("unit", "doubt", "option") and each.figure:
            counted = COUNTED.fullmatch(each.name)
            name, count = (
                (counted["name"] or counted["first"], counted["count"] or counted["after"])
                if counted
                else (each.name, "")
            )
            rows.append(line_of(each.number, (name, category, f"{each.points:f}", count), each.kind))
        else:
            rows.append(
                line_of(each.number, (each.name or each.whole, "", each.figure and f"{each.points:f}"), each.kind)
            )
    return Table(within_limits(rows) if any(each.kind == "unit" for each in lines) else ())


def _parsed(number: int, raw: str) -> _Text:
    depth = len(raw) - len(BULLETS.sub("", raw, count=1))
    whole = tidy(raw[depth:])
    text = NUMBERING.sub("", whole.replace("**", ""))
    forms = FORMS[:2] if MARKED.match(whole) and not label_of(text) else FORMS
    form, found = next(((form, found) for form, each in enumerate(forms) if (found := each.search(text))), (3, None))
    # A name ends at the bracket that holds the points. If they come first, it follows them.
    name = (re.sub(r"[(\[][^()\[\]]*$", "", text[: found.start()]) or text[found.end() :]) if found else text
    return _Text(number, whole, name.strip(" +#=*_:–—-.]"), found["figure"] if found else "", form, depth)


def _mark_kinds(lines: list[_Text]) -> None:
    named = [each for each in lines if each.figure and each.name and not label_of(each.name)]
    usual = min((each.form for each in named if not MARKED.match(each.whole)), default=0)
    unit = None
    for each, following in zip(lines, [*lines[1:], None], strict=True):
        if each.figure and (label := label_of(each.name)):
            each.kind = label
        elif each.figure.startswith("+") or (unit and each.depth > unit.depth):
            each.kind = "option"
        elif each.figure and each.name and not MARKED.match(each.whole):
            each.kind, unit = ("unit", each) if each.form == usual else ("doubt", unit)
        elif _is_heading(each, following):
            each.kind, unit = "subtotal" if each.figure else "heading", None
        else:
            each.kind = "title" if each.figure else "note"


def _is_heading(line: _Text, following: _Text | None) -> bool:
    if not line.name or ": " in line.name:
        return False
    leads = following is not None and bool(following.figure) and len(line.name.split()) < 4
    return bool(MARKED.match(line.whole)) or line.name.isupper() or (leads and line.number > 1)


def _mark_titles(lines: list[_Text]) -> None:
    """A figure at the top that is as large as all the rest is the list's total or its limit, and not a unit."""
    priced = [each for each in lines if each.kind == "unit"]
    if len(priced) == 1 and len(held := [each for each in lines if each.kind == "option" and each.figure]) > 1:
        for each in held if sum(each.points for each in held) == priced[0].points else ():
            each.kind = "unit"
            priced.append(each)
    last = next(
        (each for each in lines if each.kind in ("heading", "subtotal") and priced and each.number > priced[0].number),
        None,
    )
    headed = any(each.kind in ("heading", "subtotal") and priced and each.number < priced[0].number for each in lines)
    top = [] if headed else [each for each in priced if each.number < last.number] if last else priced[:1]
    rest = [each.points for each in priced[len(top) :]]
    agrees = any(each.points == sum(rest) for each in top)
    apart = bool(last) or not any(
        each.number - 1 == top[0].number and each.depth == top[0].depth for each in lines if top
    )
    for each in top if len(rest) > (not last) else ():
        if each.points * (2 if last else 1) >= sum(rest) and (apart or agrees):
            each.kind = "doubt" if not (agrees and apart) else "total" if each.points == sum(rest) else "title"
