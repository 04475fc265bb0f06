"""Checks on the award and espionage tables: one row for every roll, and effects that the rules can carry out."""

from collections.abc import Iterator
from itertools import groupby

from scenarios.core.authoring import Document, Finding
from scenarios.core.authoring.naming import named, quoted
from scenarios.core.i18n import _
from scenarios.pin_campaign.checks.naming import about, shared_ids, shared_names, unknown_sides

DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
"""The dice that people own. A table that ends on any other number has a gap at its top."""


def findings(document: Document) -> Iterator[Finding]:
    for table, name in (("awards", _("The award table")), ("espionage", _("The espionage table"))):
        yield from shared_ids(document, (table,), document[table])
        yield from shared_names(document, (table,), document[table])
        yield from _gaps_and_overlaps(document, table, name)
    for at in range(len(document["awards"])):
        yield from _award(document, at)
    for at, row in enumerate(document["espionage"]):
        if any("{die}" in row[field] for field in ("text", "text_against")):
            if row["die"] is None:
                yield about(document, ("espionage", at, "die"), _("its text has {die}, but it throws no further die."))
        elif row["die"]:
            text = _("it throws a further die, but its text has no {die} to show the result.")
            yield about(document, ("espionage", at, "text"), text, warning=True)
    yield from _empty_or_unused(document)


def _span(rolls: list[int]) -> str:
    return str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}"


def _gaps_and_overlaps(document: Document, table: str, name: str) -> Iterator[Finding]:
    rows = document[table]
    for at, (low, high) in enumerate(row["rolls"] for row in rows):
        if low > high:
            yield about(
                document, (table, at, "rolls"), _("its rolls run backwards, from {low} to {high}.", low=low, high=high)
            )
    top = max((max(row["rolls"]) for row in rows), default=0)
    sides = next((die for die in DICE if die >= top), DICE[-1]) if rows else 0

    def rows_for(roll: int) -> list[int]:
        return [at for at, row in enumerate(rows) if min(row["rolls"]) <= roll <= max(row["rolls"])]

    last = 0
    for found, run in groupby(range(1, sides + 1), rows_for):
        words = {"table": name, "rolls": _span(list(run)), "sides": sides}
        if not found:
            yield Finding(
                _("{table} has a gap: no row is for {rolls} on the d{sides}.", **words), (table, last, "rolls")
            )
        elif len(found) > 1:
            one, other = (named(rows[at]) for at in found[:2])
            text = _("{table} has an overlap: {one} and {other} are both for {rolls}.", one=one, other=other, **words)
            yield Finding(text, (table, found[1], "rolls"))
        last = found[-1] if found else last


def _award(document: Document, at: int) -> Iterator[Finding]:
    def finding(field: str, text: str, *, warning: bool = False) -> Finding:
        return about(document, ("awards", at, field), text, warning=warning)

    row = document["awards"][at]
    grant, lasts = row["grant"], row["lasts"]
    yield from unknown_sides(document, ("awards", at, "text_for"), row["text_for"])
    if row["espionage"] and lasts != "next_battle":
        yield finding("lasts", _("espionage is thrown once, so it must last for the next battle."))
    if row["intelligence"] and lasts != "until_played":
        yield finding("lasts", _("intelligence is thrown once, when it can be used, so it must last until played."))
    if row["stops_aircraft"] and (lasts != "until_played" or row["intelligence"]):
        yield finding(
            "lasts", _("it stops aircraft when its holder plays it, so it must last until played, and do only that.")
        )
    if row["bonus"] and lasts == "until_played":
        yield finding("lasts", _("its points count in every battle until it is played."), warning=True)
    if row["permits"] and all(trait["id"] != row["permits"] for trait in document["lists"]["traits"]):
        yield finding("permits", _("it permits {id}, which is not among the restrictions.", id=quoted(row["permits"])))
    if grant:
        yield from unknown_sides(document, ("awards", at, "grant", "unit_for"), grant["unit_for"])
        if grant["points"] is None and grant["units"] is None:
            yield finding("grant", _("it gives free troops with no limit. Say how many points or units."))


def _empty_or_unused(document: Document) -> Iterator[Finding]:
    awards, rolled = document["awards"], any(band["rolls"] for band in document["scoring"]["bands"])
    spies = [row for row in awards if row["espionage"]]
    if rolled and not awards:
        yield Finding(_("The award table is empty, but a victory rolls on it."), ("awards",))
    if awards and not rolled:
        yield Finding(
            _("No result rolls for an award, so only the umpire can give one."), ("scoring", "bands"), "warning"
        )
    if spies and not document["espionage"]:
        yield Finding(_("The espionage table is empty, but {name} throws on it.", name=named(spies[0])), ("espionage",))
    if document["espionage"] and not spies:
        yield Finding(_("No award throws on the espionage table, so it will never be used."), ("espionage",), "warning")
