"""What stops a conquest pack from being played. A running campaign's pack is never checked again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from typing import Any

from scenarios.conquest.pack import (
    ConquestPack,
    CounterEffect,
    Effect,
    Handful,
    KindEffect,
    in_use,
)
from scenarios.core.i18n import _
from scenarios.core.messages import Objection
from scenarios.core.validation_errors import MOST_REPORTED

NAMED_LISTS = ("kinds", "places", "counters", "results", "tallies", "purchases", "tables")
Fault = tuple[str, str]
"""The path of a field, and what is wrong with it."""


def against(pack: ConquestPack, under: str = "") -> list[Objection]:
    """Return the objections to a pack. `under` is put before each field's path."""
    return [Objection("input", None, text, under + path) for path, text in islice(faults(pack), MOST_REPORTED)]


def faults(pack: ConquestPack) -> Iterator[Fault]:
    for kind in (_ids, _sides, _places, _map, _front, _rewards, _tables, _ending):
        yield from kind(pack)


def _unknown(path: str, named: Iterable[str | None], known: Mapping[str, Any], where: str) -> Iterator[Fault]:
    for each in named:
        if each is not None and each not in known:
            yield path, _("“{id}” is not among the pack's {where}.", id=each, where=where)


def _ids(pack: ConquestPack) -> Iterator[Fault]:
    for name in ("sides", *NAMED_LISTS):
        for id, count in Counter(each.id for each in getattr(pack, name)).items():
            if count > 1:
                yield name, _("The id “{id}” is used {count} times.", id=id, count=count)


def _sides(pack: ConquestPack) -> Iterator[Fault]:
    if len(pack.sides) == 1:
        yield "sides", _("Give 2 to 12 sides, or none to make every player a side.")
    if len({side.shape for side in pack.sides}) < len(pack.sides):
        yield "sides", _("Give each side a shape of its own, so that they can be told apart without colour.")


def _places(pack: ConquestPack) -> Iterator[Fault]:
    places = {place.id: place for place in pack.places}
    for at, place in enumerate(pack.places):
        yield from _unknown(f"places.{at}.kind", [place.kind], pack.kind, "kinds")
        yield from _unknown(f"places.{at}.holder", [place.holder], pack.side, "sides")
        yield from _income(pack, f"places.{at}.income", place.income or {})
    for at, kind in enumerate(pack.kinds):
        yield from _income(pack, f"kinds.{at}.income", kind.income)
    for at, link in enumerate(pack.links):
        yield from _unknown(f"links.{at}", link, places, "places")
        if link[0] == link[1]:
            yield f"links.{at}", _("“{id}” is linked to itself.", id=link[0])
    if pack.deal and not any(not place.home for place in in_use(pack.places)):
        yield "deal", _("There are no places to deal.")
    if pack.more_decks and (not pack.deal or pack.map != "none" or pack.reach != "anywhere" or pack.front):
        yield "more_decks", _("Only places that are dealt, with no map, front or links to follow, can be copied.")


def _income(pack: ConquestPack, path: str, income: Mapping[str, Any]) -> Iterator[Fault]:
    yield from _unknown(path, income, pack.counter, "counters")
    for counter in (pack.counter[id] for id in income if id in pack.counter):
        if counter.of != "side":
            yield path, _("Income goes to a side, but each player has his own “{name}”.", name=counter.name)


def _map(pack: ConquestPack) -> Iterator[Fault]:
    if (picture := pack.backdrop.picture) and pack.map != "points":
        yield "backdrop.picture", _("Only a map of points can be drawn on a picture. Remove the picture.")
    if pack.map == "none":
        return
    if len(in_use(pack.places)) < 3:
        yield "map", _("A map needs at least three places.")
        return
    on_globe = pack.map == "points" and pack.places[0].lat is not None and not picture
    seen: dict[tuple[float | None, float | None], int] = {}
    for at, place in enumerate(pack.places):
        pairs = ((place.lat, place.lon), (place.x, place.y))
        used, unused = pairs if on_globe else pairs[::-1]
        if None in used or unused != (None, None):
            needs = _("lat and lon") if on_globe else _("x and y")
            yield (
                f"places.{at}",
                _(
                    "Like the others, {name} must have both {needs}, and no other coordinates.",
                    name=place.name,
                    needs=needs,
                ),
            )
        elif seen.setdefault(used, at) != at:
            other = pack.places[seen[used]].name
            yield f"places.{at}", _("{name} and {other} are on the same spot.", name=place.name, other=other)
        elif picture and not (0 <= (place.x or 0) <= picture.width and 0 <= (place.y or 0) <= picture.height):
            yield f"places.{at}", _("The spot for {name} is off the picture.", name=place.name)


def _front(pack: ConquestPack) -> Iterator[Fault]:
    if pack.front and len(pack.sides) != 2:
        yield "front", _("A front needs exactly two sides.")
    if pack.front and len(in_use(pack.places)) < 2:
        yield "front", _("A front needs at least two places.")
    if pack.front and pack.deal:
        yield "deal", _("The places of a front cannot be dealt.")


def _effect(pack: ConquestPack, path: str, effect: Effect | None) -> Iterator[Fault]:
    if isinstance(effect, CounterEffect):
        yield from _unknown(f"{path}.counter", [effect.counter], pack.counter, "counters")
    elif isinstance(effect, KindEffect):
        yield from _unknown(path, [*effect.of, effect.to], pack.kind, "kinds")
        if effect.to in effect.of:
            yield path, _("It would change “{id}” into itself.", id=effect.to)


def _rewards(pack: ConquestPack) -> Iterator[Fault]:
    if not in_use(pack.results):
        yield "results", _("At least one result must stay in use.")
    for at, grade in enumerate(pack.results):
        yield from _unknown(f"results.{at}", [*grade.winner, *grade.loser], pack.counter, "counters")
    yield from _unknown("draw", pack.draw, pack.counter, "counters")
    for at, tally in enumerate(pack.tallies):
        yield from _unknown(f"tallies.{at}.counter", [tally.counter], pack.counter, "counters")
    for at, purchase in enumerate(pack.purchases):
        yield from _unknown(f"purchases.{at}.counter", [purchase.counter], pack.counter, "counters")
        yield from _effect(pack, f"purchases.{at}.effect", purchase.effect)


def _tables(pack: ConquestPack) -> Iterator[Fault]:
    for at, table in enumerate(pack.tables):
        totals, limits = Handful.of(table.dice).totals, [row.up_to for row in table.rows]
        if limits[0] < totals[0] or limits[-1] != totals[-1] or any(a >= b for a, b in pairwise(limits)):
            words = {"name": table.name, "dice": table.dice, "least": totals[0], "most": totals[-1]}
            text = _("The rows of {name} must rise from {least} to {most}, as {dice} does.", **words)
            if max(limits) < totals[-1]:
                text = f"{text} {_('There is a gap: no row has a roll above {last}.', last=max(limits))}"
            yield f"tables.{at}.rows", text
        for row_at, row in enumerate(table.rows):
            yield from _effect(pack, f"tables.{at}.rows.{row_at}.effect", row.effect)


def _ending(pack: ConquestPack) -> Iterator[Fault]:
    rounds = [step.round for step in pack.schedule]
    if rounds[0] != 1 or any(one >= other for one, other in pairwise(rounds)):
        yield "schedule", _("The schedule must start at round 1, and its rounds must rise.")
    if pack.ending.every_place and not pack.places:
        yield "ending.every_place", _("There are no places to hold.")
