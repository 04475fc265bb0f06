"""Every place where one part of a pack names another."""

from scenarios.core.authoring import Document


def sides_in(document: Document) -> list[Document]:
    return [*document["invaders"], document["defender"]]


def side_names(document: Document) -> dict[str, str]:
    return {side["id"]: side["adjective"] or side["name"] for side in sides_in(document)}


def category_ids(document: Document) -> set[str]:
    """Return the ids of all categories. An award that grants troops is a category too, so no award may take one."""
    lists = document["lists"]
    grouped = (category for group in lists["groups"] for category in group["categories"])
    return {each["id"] for each in (lists["headquarters"], lists["aircraft"], *grouped)}


def replace_side(document: Document, old: str, new: str | None) -> None:
    """Point every reference to a side at its new id. With None, remove what belonged to that side alone."""
    if old in side_names(document):
        return
    lists = document["lists"]
    _replace(document["towns"], "frontier", old, new)
    for backdrop in filter(None, (document["backdrop"], document.get("under_picture"))):
        _replace(backdrop["countries"], "side", old, new)
    _replace(lists["groups"], "side", old, new)
    lists["groups"][:] = [group for group in lists["groups"] if group["side"] is not None]
    for sides in (lists["aircraft_for"], *(trait["sides"] for trait in lists["traits"])):
        sides[:] = [new if side == old else side for side in sides if side != old or new]
    for award in document["awards"]:
        for holder, name in ((award, "text_for"), (award["grant"], "unit_for")):
            if holder:
                holder[name] = {new if k == old else k: words for k, words in holder[name].items() if k != old or new}


def replace_trait(document: Document, old: str, new: str | None) -> None:
    if all(trait["id"] != old for trait in document["lists"]["traits"]):
        _replace(document["awards"], "permits", old, new)


def _replace(records: list[Document], field: str, old: str, new: str | None) -> None:
    for record in records:
        if record[field] == old:
            record[field] = new
