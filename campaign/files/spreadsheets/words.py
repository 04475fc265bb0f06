"""The text of a cell: tidied, made comparable, and kept from being run as a formula."""

import re
import unicodedata
from functools import lru_cache

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.errors import BadCell
from scenarios.core import i18n

INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
# What a spreadsheet would run, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(r"['=+\-@＝＋－＠].*|[\d\s.,:/%()$€£-]+|[\d.]+e[+-]?\d+|true|false", re.IGNORECASE | re.DOTALL)
SPREADSHEET_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!)")
LONGEST_NAME = 80


def tidy(text: str) -> str:
    """Return text on one line, without the characters that cannot be seen."""
    spaced = re.sub(r"\s+", lambda gap: " " if gap[0].strip(" ") else gap[0], INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", spaced).strip()


def underscored(text: str) -> str:
    """Its accents stay, since it is given back as the user's own word."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", tidy(text).lower())))


@lru_cache(maxsize=1024)
def comparable(text: str) -> str:
    """Lower-case words without accents, for looking up what a header or a label means."""
    return i18n.plain(underscored(text)).replace("_", " ")


def phrases(text: str) -> tuple[str, ...]:
    return tuple(comparable(each) for each in text.split(","))


SUBTOTALS = frozenset(phrases("subtotal, subtotals, zwischensumme, subtotale, subtotaal, mezisoučet"))
TOTALS = SUBTOTALS | frozenset(
    phrases(
        "total, totals, sum, spent, razem, suma, łącznie, ogółem, summe, gesamt, insgesamt, gesamtsumme, gesamtpunkte,"
        "totaux, somme, totale, totaal, totalt, summa, celkem, итого, всего"
    )
)
ALLOWANCES = frozenset(
    phrases(
        "allowance, allowed, limit, budget, max, maximum, available, remaining, left, unspent, spare, pozostało, rest,"
        "übrig, verbleibend, erlaubt, punktelimit, limite, reste, restant, restants, restante, лимит, остаток"
    )
)


def _needs_guard(text: str) -> bool:
    """Also a name that would be read back as a total, or as a spreadsheet's error."""
    return bool(
        NOT_TEXT.fullmatch(text) or text.startswith("#") or (TOTALS | ALLOWANCES) & set(comparable(text).split())
    )


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    """An apostrophe that guards nothing, as in “'t Regiment”, is part of the text."""
    if wrapped := re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1]
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def short_text(cell: str) -> str:
    """Return a cell as a name or a word, or raise `BadCell`."""
    text = unguarded(cell)
    if SPREADSHEET_ERROR.fullmatch(cell):
        raise BadCell(_("Mend the formula that gives this error."))
    if not text.isprintable() or "�" in text:
        raise BadCell(_("It has a character that cannot be printed. Type it again."))
    if len(text) > LONGEST_NAME:
        raise BadCell(_("Shorten it to %(most)d characters.") % {"most": LONGEST_NAME})
    return text


def name_in(cell: str) -> str:
    if name := short_text(cell):
        return name
    raise BadCell(_("Give it a name."))
