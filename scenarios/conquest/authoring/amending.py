"""Turns what the umpire changed in the editor into actions on a running campaign (Q14)."""

from typing import Any

from scenarios.conquest.authoring.examining import complete
from scenarios.conquest.state import State
from scenarios.core.authoring import Document

_ABSENT = object()


def base(state: State) -> Document:
    """Return the pack as the campaign now stands: with today's holders and kinds, and the house rules that hold."""
    document, rules = state.pack.model_dump(mode="json"), state.rules
    for place in document["places"]:
        place["holder"] = state.holders.get(place["id"]) if document["sides"] else None
        place["kind"] = state.kind_of(place["id"]).id
    document["ending"].update(last_round=rules.last_round, score=rules.winning_score)
    return complete(document | {"force_lists": rules.force_lists})


def actions(state: State, base: Document, document: Document) -> list[Document]:
    """Return the actions that make the changes from `base` to `document`, and keep those made meanwhile."""
    played = complete(state.pack.model_dump(mode="json"))
    pack = complete(merged(base, document, played) | {"drawn": [], "cut": [], "under_picture": None})
    # A house rule follows a figure that changes in the pack, but this one goes back to what the pack still says.
    was, wanted, in_pack = map(_house_rules, (base, document, played))
    restored = [
        {"type": "change_house_rule", "rule": rule, "value": value}
        for rule, value in wanted.items()
        if value == in_pack[rule] and value not in (was[rule], getattr(state.rules, rule))
    ]
    reset = _painted_back(state, base, document)
    changed = [{"type": "change_pack", "pack": pack, "reset_kinds": reset}] if pack != played or reset else []
    return changed + restored


def _painted_back(state: State, base: Document, document: Document) -> list[str]:
    """Return the places that were changed in play, and that he has given the kind which the pack still says."""
    shown = {place["id"]: place["kind"] for place in base["places"]}
    painted = (place for place in document["places"] if place["kind"] != shown.get(place["id"], place["kind"]))
    return [
        place["id"]
        for place in painted
        if place["kind"] == state.place[place["id"]].kind != state.kind_of(place["id"]).id
    ]


def _house_rules(document: Document) -> Document:
    ending = document["ending"]
    return {
        "last_round": ending["last_round"],
        "winning_score": ending["score"],
        "force_lists": document["force_lists"],
    }


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Return `theirs` with the changes from `base` to `mine`. Where both changed one value, mine stands."""
    if mine == base or theirs == base:
        return theirs if mine == base else mine
    three = (base, mine, theirs)
    if all(isinstance(each, dict) for each in three) and "do" not in mine:
        values = {key: merged(*(each.get(key, _ABSENT) for each in three)) for key in (*mine, *theirs)}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if all(isinstance(each, list) and all(isinstance(row, dict) and "id" in row for row in each) for each in three):
        return _merged_rows(*({row["id"]: row for row in each} for each in three))
    if all(isinstance(each, list) and all(isinstance(row, list) for row in each) for each in three):
        were, wanted, are = ({tuple(sorted(link)) for link in each} for each in three)
        return sorted((are - (were - wanted)) | (wanted - were))
    return mine


def _merged_rows(base: Document, mine: Document, theirs: Document) -> list[Document]:
    """Merge rows that are given by id. They stand in my order if I moved any, and otherwise in theirs."""
    rows, moved = merged(base, mine, theirs), list(mine)[: len(base)] != list(base)
    return [rows[id] for id in (mine | theirs if moved else theirs | mine) if id in rows]
