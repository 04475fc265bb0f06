"""Q14: what may differ between two editions of a pack, and what does, in words."""

from collections.abc import Iterator
from typing import Any

from scenarios.conquest.pack import ConquestPack, Named
from scenarios.conquest.pack_checks import NAMED_LISTS, Fault
from scenarios.core.i18n import _, gettext_noop, listed, ngettext

MOST_NAMED = 10
LABELS = {
    "kinds": gettext_noop("Kinds"),
    "places": gettext_noop("Places"),
    "counters": gettext_noop("Counters"),
    "results": gettext_noop("Results"),
    "tallies": gettext_noop("Tallies"),
    "purchases": gettext_noop("Purchases"),
    "tables": gettext_noop("Tables"),
    "name": gettext_noop("The pack's name"),
    "summary": gettext_noop("The summary"),
    "words": gettext_noop("The campaign's words"),
    "sides": gettext_noop("The sides' names or marks"),
    "backdrop": gettext_noop("The map's scenery"),
    "reach": gettext_noop("Reach"),
    "deal": gettext_noop("The deal"),
    "more_decks": gettext_noop("Further copies of the deck"),
    "schedule": gettext_noop("The schedule of points"),
    "most_for_good": gettext_noop("The cap on lasting bonuses"),
    "underdog": gettext_noop("Help for the underdog"),
    "draw": gettext_noop("The reward for a draw"),
    "rewarded": gettext_noop("The battles rewarded in a round"),
    "ending": gettext_noop("The ending"),
    "force_lists": gettext_noop("Force lists"),
}


def against(old: ConquestPack, new: ConquestPack) -> Iterator[Fault]:
    """Yield what a running campaign's pack cannot change."""
    for name in NAMED_LISTS:
        kept = {each.id for each in getattr(new, name)}
        lost: list[Named] = [each for each in getattr(old, name) if each.id not in kept]
        for each in lost:
            yield name, _("{name} can be retired, but not removed, since history may name it.", name=each.name)
    if list(old.side) != list(new.side):
        yield "sides", _("The sides can be renamed or recoloured, but not added, removed or reordered.")
    for name in ("map", "front"):
        if getattr(old, name) != getattr(new, name):
            yield name, _("This cannot be changed once the campaign has started.")
    if old.backdrop.picture != new.backdrop.picture:
        yield "backdrop.picture", _("The map's picture cannot be changed once the campaign has started.")
    for counter in new.counters:
        if counter.id in old.counter and counter.of != old.counter[counter.id].of:
            yield "counters", _("{name} cannot move between players and sides. Add a new counter.", name=counter.name)
    holders = {place.id: place.holder for place in old.places}
    for at, place in enumerate(new.places):
        if holders.get(place.id, place.holder) != place.holder:
            text = _("That is who held {name} at the start. To hand it over now, make a ruling.", name=place.name)
            yield f"places.{at}.holder", text


def in_words(old: ConquestPack, new: ConquestPack) -> Iterator[str]:
    for name, label in LABELS.items():
        was, now = getattr(old, name), getattr(new, name)
        if was != now and name in NAMED_LISTS:
            yield from _of_list(_(label), {each.id: each for each in was}, now)
        elif was != now:
            yield f"{_(label)}: {_change(was, now)}."
    were, are = ({frozenset(link) for link in pack.links} for pack in (old, new))
    if added := len(are - were):
        yield ngettext("{n} link is added.", "{n} links are added.", added)
    if cut := len(were - are):
        yield ngettext("{n} link is cut.", "{n} links are cut.", cut)


def _plain(value: Any) -> str | None:
    """Return a simple value in words, or None for one with parts."""
    if value is None or isinstance(value, bool):
        return _("none") if value is None else _("yes") if value else _("no")
    return f"{value:,}" if isinstance(value, int) else f"“{value}”" if isinstance(value, str) else None


def _change(was: Any, now: Any) -> str:
    before, after = _plain(was), _plain(now)
    return _("{now} instead of {was}", now=after, was=before) if before and after else _("changed")


def _some(things: list[Named]) -> str:
    rest = len(things) - MOST_NAMED
    return listed([*(each.name for each in things[:MOST_NAMED]), *([_("{n} more", n=rest)] if rest > 0 else [])])


def _of_list(label: str, was: dict[str, Named], now: tuple[Named, ...]) -> Iterator[str]:
    if added := [each for each in now if each.id not in was]:
        yield _("{label} added: {names}.", label=label, names=_some(added))
    edited = [each for each in now if each != was.get(each.id, each)]
    if retired := [each for each in edited if each.retired and not was[each.id].retired]:
        yield _("{label} retired: {names}.", label=label, names=_some(retired))
    edited = [each for each in edited if each not in retired]
    for each in edited[:MOST_NAMED]:
        fields = ((name, getattr(was[each.id], name), value) for name, value in each if name in type(each).model_fields)
        told = (f"{name.replace('_', ' ')} {_change(old, value)}" for name, old, value in fields if old != value)
        yield f"{was[each.id].name}: {', '.join(told)}."
    if edited[MOST_NAMED:]:
        yield _("{label} also edited: {names}.", label=label, names=_some(edited[MOST_NAMED:]))
    if [each.id for each in now if each.id in was] != list(was):
        yield _("{label} are put in another order.", label=label)
