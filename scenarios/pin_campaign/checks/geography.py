"""Checks on a pack's towns, and on each map's links and jump-offs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.naming import named, quoted, repeats, several
from scenarios.core.i18n import _, ngettext, plain
from scenarios.pin_campaign.checks.naming import about, shared_ids, unknown_sides

Neighbours = dict[str, set[str]]


def findings(document: Document) -> Iterator[Finding]:
    for at, country in enumerate(document["backdrop"]["countries"]):
        yield from unknown_sides(document, ("backdrop", "countries", at, "side"), filter(None, [country["side"]]))
    if len(document["towns"]) < 2:
        yield Finding(_("The map needs at least two towns, with a link between them."), ("towns",))
        return
    yield from shared_ids(document, ("towns",), document["towns"])
    yield from _places(document)
    yield from _frontiers(document)
    linked: set[str] = set()
    for key, network in document["maps"].items():
        neighbours = _neighbours(document, network)
        linked |= neighbours.keys()
        yield from _links(document, key)
        yield from _playability(document, key, neighbours)
    if alone := [town for town in document["towns"] if town["id"] not in linked]:
        text = ngettext(
            "{towns} cannot be reached: it has no link to another town.",
            "{towns} cannot be reached: they have no link to another town.",
            len(alone),
            towns=several(alone),
        )
        yield _at_towns(document, text, alone)


def _at_towns(
    document: Document, text: str, towns: Sequence[Document], severity: Literal["error", "warning"] = "error"
) -> Finding:
    at = next(at for at, town in enumerate(document["towns"]) if town is towns[0])
    return Finding(text, ("towns", at), severity, tuple(town["id"] for town in towns))


def _place(town: Document) -> tuple[float | None, ...]:
    return town["lon"], town["lat"], town["x"], town["y"]


def _places(document: Document) -> Iterator[Finding]:
    towns, picture = document["towns"], document["backdrop"]["picture"]
    on_globe, flat = ([town for town in towns if town[axis] is not None] for axis in ("lat", "x"))
    if on_globe and (flat or picture):
        odd = on_globe if picture or len(on_globe) < len(flat) else flat
        text = _(
            "The towns are not all placed the same way: see {towns}. Give every town a latitude and longitude, "
            "or else an x and y, as on a picture.",
            towns=several(odd),
        )
        yield _at_towns(document, text, odd)
    if picture and (off := [town for town in flat if not _is_on(picture, town)]):
        text = ngettext("{towns} is off the picture.", "{towns} are off the picture.", len(off), towns=several(off))
        yield _at_towns(document, text, off)
    for at, town, first in repeats(towns, _place):
        text = _("{one} and {other} are on one spot, so one would hide the other.", one=named(first), other=named(town))
        yield Finding(text, ("towns", at), towns=(town["id"], first["id"]))
    for at, town, first in repeats(towns, lambda each: plain(each["name"])):
        text = _("Two towns are called {name}, and players could book the wrong one.", name=named(town))
        yield Finding(text, ("towns", at, "name"), "warning", (town["id"], first["id"]))


def _is_on(picture: Document, town: Document) -> bool:
    return bool(0 <= town["x"] <= picture["width"] and 0 <= (town["y"] or 0) <= picture["height"])


def _frontiers(document: Document) -> Iterator[Finding]:
    invaders = {None, *(side["id"] for side in document["invaders"])}
    for at, town in enumerate(document["towns"]):
        if town["frontier"] not in invaders:
            text = _("it is a jump-off for {side}, which is not an invading side.", side=quoted(town["frontier"]))
            yield about(document, ("towns", at, "frontier"), text)


def _neighbours(document: Document, network: Document) -> Neighbours:
    known, found = {town["id"] for town in document["towns"]}, defaultdict[str, set[str]](set)
    for one, other in network["links"]:
        if one != other and one in known and other in known:
            found[one].add(other)
            found[other].add(one)
    return dict(found)


def _links(document: Document, key: str) -> Iterator[Finding]:
    known, links = {town["id"] for town in document["towns"]}, document["maps"][key]["links"]
    for at, ends in enumerate(links):
        path: Path = ("maps", key, "links", at)
        if missing := [end for end in ends if end not in known]:
            yield about(document, path, _("a link goes to {id}, which is not a town.", id=quoted(missing[0])))
        elif ends[0] == ends[1]:
            yield about(document, path, _("{id} is linked to itself.", id=quoted(ends[0])))
    for at, (one, other), _first in repeats(links, frozenset):
        text = _("{one} and {other} are linked twice.", one=quoted(one), other=quoted(other))
        yield about(document, ("maps", key, "links", at), text, warning=True)


def _playability(document: Document, key: str, neighbours: Neighbours) -> Iterator[Finding]:
    path, towns = ("maps", key), [town for town in document["towns"] if town["id"] in neighbours]
    # With one map there is no need to say which.
    where = _(" (on {map})", map=named(document["maps"][key])) if len(document["maps"]) > 1 else ""
    if not towns:
        yield about(document, (*path, "links"), _("it has no links, so there is nowhere to advance."))
        return
    for side in document["invaders"]:
        words = {"side": named(side), "where": where}
        if not (own := [town for town in towns if town["frontier"] == side["id"]]):
            yield Finding(_("{side} has no jump-off{where}. Mark a town where it can start.", **words), path)
        elif all(town["rank"] != "town" for town in own):
            text = _(
                "Every jump-off of {side} is a city{where}, so it starts with no pin and must attack one.", **words
            )
            yield _at_towns(document, text, own, "warning")
    starts = {town["id"] for town in towns if town["frontier"]}
    reached = _reached(neighbours, starts)
    if starts and (cut_off := [town for town in towns if town["id"] not in reached]):
        text = _("{towns} cannot be reached from any jump-off{where}. Add a link.", towns=several(cut_off), where=where)
        yield _at_towns(document, text, cut_off)
    if all(town["rank"] == "town" for town in towns):
        text = _(
            "No town is a city{where}, so the defender starts with no pins, and must hold half of all the towns.",
            where=where,
        )
        yield Finding(text, path, "warning")


def _reached(neighbours: Neighbours, starts: set[str]) -> set[str]:
    reached, edge = set(starts), starts
    while edge:
        edge = {other for town in edge for other in neighbours[town]} - reached
        reached |= edge
    return reached
