"""Guesses what a force list's columns hold. Where a heading is not known, the figures or the person decide."""

import re
from functools import lru_cache

from campaign.files.spreadsheets.cells import comparable, digits, vocabulary
from campaign.files.spreadsheets.sheets import Sheet

KNOWN = {phrase.replace(" ", ""): meaning for phrase, meaning in vocabulary("list_headings").items()}
COST_WORDS = vocabulary("cost_words")
COMPOUND = re.compile(r"\b(gesamt|einzel|stuck|unit|total|points?)(?=punkt|kost|preis|cost|point|value)")
OWN_HEADINGS = ("Name", "Category", "Points", "Count", "Armour", "Gun", "Traits", "Award")
COSTS = ("total", "each", "points", "price")
"""A column of `points` is the whole line's unless the sheet shows otherwise. One of `price` could as well be either."""
WORDS = ("name", "category", "armour", "gun", "traits", "award")


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> str:
    bare = re.sub(r"[(\[].*", "", heading)
    return _cost(heading) or _cost(bare) or KNOWN.get(_key(bare), "number" if heading in ("#", "№") else "")


def _key(heading: str) -> str:
    return comparable(heading).replace(" ", "")


def _cost(heading: str) -> str:
    """Go by words, since they combine freely: Pts each, Total cost, Gesamtpunkte."""
    text = COMPOUND.sub(r"\1 ", comparable(heading))
    kinds = {COST_WORDS.get(word) for word in text.split()}
    if None in kinds:
        return ""
    if "total" in kinds or ("line" in kinds and len(kinds) > 1):
        return "total"
    if not kinds & {"points", "price"}:
        return "each" if text in ("each", "per unit", "per model", "apiece") else ""
    # “Unit cost” is as often the cost of a military unit, the whole line, as the cost of one of several.
    if text.startswith("unit ") and "price" not in kinds:
        return "price"
    return "each" if "each" in kinds else "price" if "price" in kinds else "points"


def headed(sheet: Sheet) -> dict[int, str]:
    """Return what each column's heading says. With none, the columns may be in the order of our own files."""
    if sheet.header or not sheet.columns:
        found = {column: meaning_of(sheet.headings.get(column, "")) for column in sheet.columns}
        wordy = [column for column in found if not sheet.has_figures(column)]
        # “Nombre” is a count in French and a name in Spanish.
        return found | {c: "name" for c in found if _key(sheet.headings.get(c, "")) == "nombre" and c in wordy}
    first = sheet.columns[0]
    name, category, points, count, armour = (sheet.has_figures(first + offset) for offset in range(5))
    sizes = [sum(len(digits(cell)) for cell in sheet.cells_of(first + offset)) for offset in (2, 3)]
    fits = sizes[0] > sizes[1] if points else bool(sheet.cells_of(first + 2)) != count
    usual = enumerate(map(str.lower, OWN_HEADINGS), first) if fits and not (name or category or armour) else ()
    return dict.fromkeys(sheet.columns, "") | dict(usual)


def of_words(sheet: Sheet, said: dict[int, str]) -> list[tuple[int, str]]:
    """Return the likely meanings of the columns of words, the likeliest first."""
    order = {word: place for place, word in enumerate(KNOWN)}
    known = [(column, kind) for column, kind in said.items() if kind in WORDS]
    known.sort(key=lambda each: order.get(_key(sheet.headings.get(each[0], "")), len(order)))
    if "name" in (*said.values(), *sheet.chosen.values()):
        return known
    wordy = [c for c in said if not (said[c] or c in sheet.chosen or sheet.has_figures(c)) and sheet.cells_of(c)][:2]
    if not wordy:
        return [(column, "name") for column, _kind in known[:1]] + known[1:]
    # Of two columns of words, the one that repeats itself more is the categories.
    wordy.sort(key=lambda column: -len(set(sheet.cells_of(column))) if sheet.header else 0)
    return [*known, *zip(wordy, WORDS, strict=False)]


def of_figures(sheet: Sheet, said: dict[int, str]) -> dict[int, str]:
    """Return what is known of each column that may hold a count or a cost. One that runs 1, 2, 3 is an `index`."""
    kinds = {column: f"{each}!" for column, each in sheet.meanings.items() if each not in (*WORDS, "ignore")}
    # Among many figures with unknown headings, the count is likeliest to stand near the cost.
    cost = next((column for column, kind in said.items() if kind in COSTS), 0)
    for column in sorted(said.keys() - sheet.meanings.keys(), key=lambda c: (0, c) if said[c] else (1, abs(c - cost))):
        kind, cells, after_name = said[column], sheet.cells_of(column), column > (sheet.column("name") or 0)
        numbering = len(cells) > 1 and all(cell.rstrip(".") == str(at) for at, cell in enumerate(cells, 1))
        if numbering and (not kind or (kind == "number" and not after_name)):
            kind = "index"
        elif kind == "number" and after_name and not numbering:
            kind = "count"
        needed = cells or not any(said[other] in COSTS and sheet.cells_of(other) for other in said)
        if (kind in (*COSTS, "count") and needed) or (kind not in WORDS and sheet.has_figures(column)):
            kinds[column] = kind
    # Each pair and triple of these is tried on every row, so there must be few. Those with known headings are first.
    return dict(list(kinds.items())[: 5 if len(sheet.entries) < 200 else 3])
