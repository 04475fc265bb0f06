"""The headings that a force list's columns usually have. Where none is known, the figures or the person decide."""

import re
from functools import lru_cache

from campaign.files.spreadsheets.words import comparable, phrases

# Where a sheet has two headings for one meaning, such as Category and Type, the earlier here is taken.
SPELLINGS = {
    "name": "unit name, name, unit, units, formation, item, description, nazwa jednostki, nazwa oddziału, nazwa,"
    "jednostka, oddział, einheitenname, einheit, bezeichnung, verband, nom, unité, unidad, unità, nome, naam, eenheid,"
    "название, наименование, подразделение",
    "category": "category, unit category, cat, type, unit type, troop type, kind, class, role, arm, branch, section,"
    "kategoria, typ, rodzaj, typ jednostki, rodzaj broni, kategorie, art, gattung, waffengattung, catégorie, categoria,"
    "tipo, категория, тип",
    "count": "count, qty, quantity, number of units, no of units, how many, amount, ilość, liczba, szt, sztuk, anzahl,"
    "menge, stück, nombre, quantité, qté, cantidad, quantità, aantal, количество, кол-во",
    "number": "no, number, num, nr, n, nb, lp",
    "armour": "armour, armor, armour class, armor class, pancerz, klasa pancerza, panzerung, panzerklasse",
    "gun": "gun, gun class, działo, klasa działa, geschütz, geschützklasse, kanone",
    "traits": "traits, trait, special rules, special, cechy, merkmale, eigenschaften, sonderregeln",
    "award": "award, awards, nagroda, auszeichnung, belohnung",
}
KNOWN = {word.replace(" ", ""): meaning for meaning, words in SPELLINGS.items() for word in phrases(words)}
COST_WORD = re.compile(
    "(?P<total>total|totale|totaal|subtotal|line|sum|razem|suma|lacznie|laczn[ya]|gesamt|summe|итого|всего|сумма)"
    "|(?P<each>each|ea|per|item|model|single|apiece|za|sztuke|szt|jednostkow[ya]|je|pro|stuck|einheit|einzel|par"
    "|unitaire|unitario|por|unite|unidad|unit)"
    "|(?P<price>price|prix|preis|cena|precio|prezzo|цена)"
    "|(?P<points>points?|pts?|costs?|value|punkty|punktow|punktowa|pkt|koszt|wartosc|punkte?|kosten|wert|cout|coste"
    "|costo|puntos|punti|punten|pontos|очки|стоимость)|in|of|w|en|de"
)
COSTS = ("total", "each", "points", "price")
"""A column of `points` is the whole line's unless the sheet shows otherwise. One of `price` could as well be either."""


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> str:
    bare = re.sub(r"[(\[].*", "", heading)
    return _cost(heading) or _cost(bare) or KNOWN.get(_key(bare), "number" if heading in ("#", "№") else "")


def precedence(heading: str) -> int:
    return list(KNOWN).index(_key(heading)) if _key(heading) in KNOWN else len(KNOWN)


def _key(heading: str) -> str:
    return comparable(heading).replace(" ", "")


def _cost(heading: str) -> str:
    """Go by words, since they combine freely: Pts each, Total cost, Gesamtpunkte."""
    text = re.sub(
        r"\b(gesamt|einzel|stuck|unit|total|points?)(?=punkt|kost|preis|cost|point|value)", r"\1 ", comparable(heading)
    )
    words = [COST_WORD.fullmatch(word) for word in text.split()]
    kinds = {word.lastgroup for word in words if word} if all(words) else set()
    if "total" in kinds and text != "line":
        return "total"
    if not kinds & {"points", "price"}:
        return "each" if text in ("each", "per unit", "per model", "apiece") else ""
    # “Unit cost” is as often the cost of a military unit, the whole line, as the cost of one of several.
    if text.startswith("unit ") and "price" not in kinds:
        return "price"
    return "each" if "each" in kinds else "price" if "price" in kinds else "points"
