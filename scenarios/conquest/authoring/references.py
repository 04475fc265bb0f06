"""Every place where one part of a conquest's document names another.

Each `replace_` function points the references to one id at another. With None, it removes what depended on it.
"""

from collections.abc import Iterable

from scenarios.core.authoring import Document


def in_use(rows: Iterable[Document]) -> list[Document]:
    return [row for row in rows if not row.get("retired")]


def _with_effects(document: Document) -> list[Document]:
    rows = (row for table in document["tables"] for row in table["rows"])
    return [each for each in (*document["purchases"], *rows) if each.get("effect")]


def replace_side(document: Document, old: str, new: str | None) -> None:
    for place in document["places"]:
        if place.get("holder") == old:
            place.update(holder=new, home=place["home"] and new is not None)
    for backdrop in filter(None, (document["backdrop"], document.get("under_picture"))):
        for country in backdrop["countries"]:
            country["side"] = new if country["side"] == old else country["side"]


def replace_counter(document: Document, old: str, new: str | None) -> None:
    incomes = (each.get("income") for each in (*document["kinds"], *document["places"]))
    rewards = (grade[whose] for grade in document["results"] for whose in ("winner", "loser"))
    for amounts in (document["draw"], *incomes, *rewards):
        if amounts and old in amounts:
            amount = amounts.pop(old)
            amounts.update({new: amount} if new else {})
    for each in _with_effects(document):
        if each["effect"].get("counter") == old:
            each["effect"] = each["effect"] | {"counter": new} if new else None
    for each in (*document["tallies"], *document["purchases"]):
        each["counter"] = new if each["counter"] == old else each["counter"]
    document["purchases"][:] = [each for each in document["purchases"] if each["counter"] is not None]


def replace_kind(document: Document, old: str, new: str | None) -> None:
    """With None, its places become of the first kind that is left."""
    heir = new or next((kind["id"] for kind in in_use(document["kinds"]) if kind["id"] != old), old)
    for place in document["places"]:
        place["kind"] = heir if place["kind"] == old else place["kind"]
    for each in _with_effects(document):
        if (effect := each["effect"])["do"] == "kind":
            effect["of"] = [new if kind == old else kind for kind in effect["of"] if new or kind != old]
            effect["to"] = new if effect["to"] == old else effect["to"]
            each["effect"] = effect if effect["of"] and effect["to"] else None


def remove_places(document: Document, ids: set[str]) -> None:
    document["places"][:] = [place for place in document["places"] if place["id"] not in ids]
    for name in ("links", "drawn", "cut"):
        document[name] = [link for link in document[name] if ids.isdisjoint(link)]
