"""Reads one cell as people write it: as a name, a word that we know, or a number."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path

from django.utils.translation import gettext as _

from scenarios.core import i18n
from scenarios.core.texts import EMOJI, JOINER, legible

# A joiner is part of the spelling within an emoji, and beside a letter of a script such as Persian or Hindi.
SPELT = f"(?<={EMOJI}){JOINER}(?={EMOJI})|(?<=[\u0590-\u1cff]){JOINER}|{JOINER}(?=[\u0590-\u1cff])"
INVISIBLE = re.compile(f"({SPELT})|[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# What a spreadsheet would run, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(r"['=+\-@#＝＋－＠].*|[\d\s.,:/%()$€£-]+|[\d.]+e[+-]?\d+|true|false", re.IGNORECASE | re.DOTALL)
SPREADSHEET_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!)")
LONGEST_NAME = 80
POINTS = r"pts?|points?|pkte?|punkt\w*|punt[oi]s?|pontos|очк\w*"
UNITS = rf"(?:{POINTS}|p|szt|stk|pcs|x|×|px|km|mm|cm)\.?"
WRITTEN = re.compile(rf"(?:[x×] ?)?\+?(-?[0-9][0-9.,'’ ]{{0,24}}?(?:e[+-]?[0-9]{{1,2}})?) ?(?:{UNITS})?", re.I)
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
UNGROUPED = re.compile(r"-?[0-9]+(?:[.,][0-9]*)?(?:e[+-]?[0-9]+)?", re.I)
COUNTED = re.compile(r"(?P<count>\d{1,3}) ?[x×] (?P<name>.+)|(?P<first>.+) [x×] ?(?P<after>\d{1,3})")
TICKS = dict.fromkeys(("true", "✓", "✔", "☑"), "1") | dict.fromkeys(("false", "☐"), "0")
TWO_WAYS = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}")


class BadCell(Exception):
    """Its text says what is wrong, to follow the row, the column and the value."""


def tidy(text: str) -> str:
    """Return text on one line, without the invisible characters that are no part of its spelling."""
    spaced = re.sub(r"\s+", lambda gap: " " if gap[0].strip(" ") else gap[0], INVISIBLE.sub(r"\1", text))
    return unicodedata.normalize("NFC", spaced).strip()


def underscored(text: str) -> str:
    """Return text in snake case. Its accents stay, since it is given back as the user's own word."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", tidy(text).lower())))


@lru_cache(maxsize=1024)
def comparable(text: str) -> str:
    """Return lower-case words without accents, for looking up what they mean. A lone sign such as ✓ stays."""
    return i18n.plain(underscored(text)).replace("_", " ") or text.strip()


@cache
def vocabulary(table: str) -> dict[str, str]:
    """Return the meaning of each phrase in one table of vocabulary.toml."""
    found = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))[table]
    return {comparable(phrase): meaning for meaning, phrases in found.items() for phrase in phrases.split(",")}


def labels_in(text: str) -> set[str]:
    return {vocabulary("labels").get(word, "") for word in comparable(text).split()}


def label_of(text: str, categories: Container[str] = ()) -> str:
    """Return `total`, `subtotal` or `allowance` if the text says that and no more. “Total war battalion” is a unit."""
    words = [word for word in comparable(text).split() if not word.isdigit()]
    kinds = {vocabulary("labels").get(word, "category" if word in categories else "") for word in words} - {"filler"}
    if text.startswith("'") or "" in kinds or not kinds & {"total", "subtotal", "allowance"}:
        return ""
    return "allowance" if "allowance" in kinds else "total" if kinds == {"total"} else "subtotal"


def guarded(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run, or that we would read back as a total."""
    return f"'{text}" if NOT_TEXT.fullmatch(text) or labels_in(text) & {"total", "subtotal", "allowance"} else text


def unguarded(text: str) -> str:
    """Undo `guarded`, or a formula that is only text. An apostrophe that guards nothing, as in “'t Regiment”, stays."""
    if wrapped := re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1]
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def short_text(cell: str) -> str:
    """Return a cell as a name or a word, or raise `BadCell`."""
    text = unguarded(cell)
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise BadCell(_("Mend the formula that gives this error."))
    if "�" in legible(text):
        raise BadCell(_("It has a character that cannot be printed. Type it again."))
    if len(text) > LONGEST_NAME:
        raise BadCell(_("Shorten it to %(most)d characters.") % {"most": LONGEST_NAME})
    return text


def name_in(cell: str) -> str:
    if name := short_text(cell).strip():
        return name
    raise BadCell(_("Give it a name."))


@lru_cache(maxsize=1024)
def digits(cell: str) -> str:
    """Return a cell's figure without its unit, or nothing if it is not one. A tick box is 1 or 0."""
    found = WRITTEN.fullmatch(unicodedata.normalize("NFKC", unguarded(cell)).replace("−", "-"))
    return found[1].strip() if found else TICKS.get(cell.lower(), "")


def number(cell: str, marks: Mapping[str, bool]) -> Decimal:
    """Parse a cell. Refuse 1,050 unless `marks` says whether its mark is a decimal one."""
    text = digits(cell)
    if (either := TWO_WAYS.fullmatch(text)) and either[1] not in marks:
        raise BadCell(_("This could be thousands or a fraction. Write it with digits alone, or add a 0 to a fraction."))
    if (grouped := GROUPED.fullmatch(text)) and not (either and marks[either[1]]):
        text = text.replace(grouped[1], "")
    if not UNGROUPED.fullmatch(text):
        raise BadCell(_("Write a number."))
    return Decimal(text.replace(",", "."))
