"""Q14: what may differ between two editions of a pack, and what does, in words."""

from collections.abc import Iterator
from typing import Any

from scenarios.battles.phrases import sentences
from scenarios.conquest import phrases
from scenarios.conquest.pack import ConquestPack, Named
from scenarios.conquest.pack_checks import NAMED_LISTS, Fault
from scenarios.core.i18n import _, gettext_noop, listed, ngettext
from scenarios.core.model import Model

Editions = tuple[ConquestPack, ConquestPack]
"""The pack before a change, and after it."""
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
CHOICES = {
    "when": {
        "booking": gettext_noop("when a battle is booked"),
        "win": gettext_noop("after a win"),
        "draw": gettext_noop("after a draw"),
        "loss": gettext_noop("after a loss"),
        "close": gettext_noop("at the close"),
        "umpire": gettext_noop("when the umpire says"),
    },
    "rolled_for": {
        "each_side": gettext_noop("each {side}"),
        "each_player": gettext_noop("each player"),
        "everyone": gettext_noop("everyone at once"),
    },
}
"""The words for a table's choices, by field and by stored value."""


def against(old: ConquestPack, new: ConquestPack) -> Iterator[Fault]:
    """Yield what a running campaign's pack cannot change."""
    for name in NAMED_LISTS:
        kept = {each.id for each in getattr(new, name)}
        lost: list[Named] = [each for each in getattr(old, name) if each.id not in kept]
        for each in lost:
            yield name, _("{name} can be retired, but not removed: history may need the name.", name=each.name)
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
            text = _("That is who held {name} at the start. For a new holder now, make a ruling.", name=place.name)
            yield f"places.{at}.holder", text


def in_words(old: ConquestPack, new: ConquestPack) -> Iterator[str]:
    for name, label in LABELS.items():
        was, now = getattr(old, name), getattr(new, name)
        if was != now and name in NAMED_LISTS:
            yield from _of_list((old, new), _(label), {each.id: each for each in was}, now)
        elif was != now:
            yield f"{_(label)}: {_change((old, new), name, was, now)}."
    were, are = ({frozenset(link) for link in pack.links} for pack in (old, new))
    if added := len(are - were):
        yield ngettext("{n} link is added.", "{n} links are added.", added)
    if cut := len(were - are):
        yield ngettext("{n} link is cut.", "{n} links are cut.", cut)


def _plain(pack: ConquestPack, field: str, value: Any) -> str | None:
    """Return a value in words, or None for one that is too much to tell."""
    if value is None or isinstance(value, bool):
        return _("none") if value is None else _("yes") if value else _("no")
    if field in CHOICES:
        return f"“{_(CHOICES[field][value], side=pack.words.side)}”"
    if isinstance(value, str):
        named: Any = {"kind": pack.kind, "counter": pack.counter}.get(field, {}).get(value)
        return f"“{named.name if named else value}”"
    if isinstance(value, dict):
        return phrases.amounts(pack, value) or _("nothing")
    if field == "effect":
        return f"“{phrases.effect(pack, value).removesuffix('.')}”"
    if field == "underdog":
        return _("{step:,} a point up to {most:,}", **dict(value))
    if field == "schedule":
        return listed(_("{points:,} from {word} {round}", word=pack.words.round, **dict(step)) for step in value)
    return f"{value:,}" if isinstance(value, int) else None


def _change(packs: Editions, field: str, was: Any, now: Any) -> str:
    before, after = (_plain(pack, field, value) for pack, value in zip(packs, (was, now), strict=True))
    if before and after:
        return _("{now} instead of {was}", now=after, was=before)
    if field in ("ending", "words"):
        return _fields(packs, was, now)
    if field == "sides":
        return "; ".join(_fields(packs, *pair) for pair in zip(was, now, strict=True) if pair[0] != pair[1])
    if field == "rows" and (fresh := [row for row in now if row not in was][:MOST_NAMED]):
        told = (sentences(f"{row.up_to}:", row.text, phrases.effect(packs[1], row.effect)) for row in fresh)
        return _("now include {rows}", rows=listed(f"“{each}”" for each in told))
    return _("changed")


def _fields(packs: Editions, was: Model, now: Model) -> str:
    """Return each field of a record that differs."""
    labels = {"winner": _("the winner gets"), "loser": _("the loser gets"), "score": _("winning score")}
    labels |= {"when": _("rolled")}
    told = []
    for name in type(now).model_fields:
        if (old := getattr(was, name)) != (new := getattr(now, name)):
            change = f"{labels.get(name, name.replace('_', ' '))} {_change(packs, name, old, new)}"
            told.append(_("moved") if name in ("lat", "lon", "x", "y") else change)
    return ", ".join(dict.fromkeys(told))


def _some(things: list[Named]) -> str:
    rest = len(things) - MOST_NAMED
    return listed([*(each.name for each in things[:MOST_NAMED]), *([_("{n} more", n=rest)] if rest > 0 else [])])


def _of_list(packs: Editions, label: str, was: dict[str, Named], now: tuple[Named, ...]) -> Iterator[str]:
    if added := [each for each in now if each.id not in was]:
        yield _("{label} added: {names}.", label=label, names=_some(added))
    edited = [each for each in now if each != was.get(each.id, each)]
    if retired := [each for each in edited if each.retired and not was[each.id].retired]:
        yield _("{label} retired: {names}.", label=label, names=_some(retired))
    edited = [each for each in edited if each not in retired]
    for each in edited[:MOST_NAMED]:
        yield f"{was[each.id].name}: {_fields(packs, was[each.id], each)}."
    if edited[MOST_NAMED:]:
        yield _("{label} also edited: {names}.", label=label, names=_some(edited[MOST_NAMED:]))
    if [each.id for each in now if each.id in was] != list(was):
        yield _("{label} are put in another order.", label=label)
