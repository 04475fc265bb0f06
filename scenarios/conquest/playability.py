"""Finds what would stop or spoil play in a pack that holds together.

An error is what the pack promises and its rules can never give: an attack to a side, a purchase, or an end. What is
only odd, or what the rules make up for, is a warning.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from scenarios.conquest.pack import (
    MOST_ROUNDS,
    ConquestPack,
    CounterEffect,
    Effect,
    KindEffect,
    Place,
    Purchase,
    in_use,
)
from scenarios.conquest.pack_checks import NAMED_LISTS
from scenarios.core.authoring import Finding, Path
from scenarios.core.authoring.naming import quoted, repeats, several
from scenarios.core.i18n import _, capital, listed, plain


def findings(pack: ConquestPack, *, running: bool = False) -> Iterator[Finding]:
    """A running campaign gets only warnings: its starts are past, and it has counters and house rules of its own."""
    found = (*_ending(pack), *(() if running else _starts(pack)), *_ground(pack), *_purchases(pack), *_names(pack))
    return (replace(each, severity="warning") if running else each for each in found)


def _warning(text: str, *path: str | int, places: tuple[str, ...] = ()) -> Finding:
    return Finding(capital(text), path, "warning", places)


def _effects(pack: ConquestPack) -> list[Effect]:
    rows = (row for table in in_use(pack.tables) for row in table.rows)
    return [each.effect for each in in_use(pack.purchases) if each.effect] + [row.effect for row in rows if row.effect]


def _kinds_in_play(pack: ConquestPack) -> set[str]:
    made = {effect.to for effect in _effects(pack) if isinstance(effect, KindEffect)}
    return {place.kind for place in in_use(pack.places)} | made


def _earned(pack: ConquestPack) -> set[str]:
    """Return the counters that play, or an umpire who means to, can add to."""
    amounts = [pack.draw, *(each for grade in in_use(pack.results) for each in (grade.winner, grade.loser))]
    incomes = [pack.kind[kind].income for kind in _kinds_in_play(pack)]
    incomes += [place.income or {} for place in in_use(pack.places)]
    paid = [
        *(each for amount in amounts for each in amount.items()),
        *(each for one in incomes for each in one.items()),
    ]
    rolled = (row.effect for table in in_use(pack.tables) for row in table.rows)
    paid += [(effect.counter, effect.by) for effect in rolled if isinstance(effect, CounterEffect)]
    paid += [(tally.counter, tally.most) for tally in in_use(pack.tallies) if tally.counter]
    earned = {counter for counter, amount in paid if isinstance(amount, str) or amount > 0}
    earned |= {counter.id for counter in pack.counters if counter.by_umpire}
    # One counter may buy another, and that one a third.
    for _counter in pack.counters:
        for purchase in in_use(pack.purchases):
            if isinstance(effect := purchase.effect, CounterEffect) and _is_paid_for(pack, purchase, earned):
                gain = effect.by - purchase.cost * (effect.counter == purchase.counter)
                earned |= {effect.counter} if gain > 0 else set()
    return earned


def _is_paid_for(pack: ConquestPack, purchase: Purchase, earned: set[str]) -> bool:
    counter = pack.counter[purchase.counter]
    return not counter.retired and (counter.id in earned or purchase.cost <= counter.start)


def _can_move(pack: ConquestPack) -> bool:
    return pack.front or any(grade.takes for grade in in_use(pack.results))


def _highest_score(pack: ConquestPack) -> int | None:
    """Return a score that no side can pass, or None if there is no such limit."""
    scoring = [counter for counter in in_use(pack.counters) if counter.scores]
    earned = _earned(pack)
    if pack.more_decks or any(each.id in earned or (each.start > 0 and each.of == "player") for each in scoring):
        return None
    changes = [effect for effect in _effects(pack) if isinstance(effect, KindEffect)]

    def worth(place: Place) -> int:
        kinds = {place.kind}
        for _change in changes:
            kinds |= {effect.to for effect in changes if kinds.intersection(effect.of)}
        return max(pack.kind[kind].value for kind in kinds) if place.value is None else place.value

    def open_to(side: str | None, place: Place) -> bool:
        own = place.holder == side and side is not None
        return own or (not place.home and _can_move(pack)) or bool(pack.deal and place.holder is None)

    sides: list[str | None] = [*pack.side] or [None]
    most = max(sum(worth(place) for place in in_use(pack.places) if open_to(side, place)) for side in sides)
    return most + sum(max(0, counter.start) for counter in scoring)


def _unreachable(pack: ConquestPack) -> Iterator[tuple[str, str]]:
    ending, words = pack.ending, pack.words.model_dump()
    if ending.score and (most := _highest_score(pack)) is not None and most < ending.score:
        text = _("Nobody can reach the winning score of {score:,}: the most that a {side} can have is {most:,}.")
        yield "score", text.format(score=ending.score, most=most, **words)
    elif ending.score and ending.score_from > (ending.last_round or MOST_ROUNDS):
        text = _("The winning score counts only from {round} {n}, which is after the last.")
        yield "score_from", text.format(n=ending.score_from, **words)
    homes = {place.holder for place in in_use(pack.places) if place.home}
    if ending.every_place and (len(homes) > 1 or None in homes or not _can_move(pack) or not in_use(pack.places)):
        cause = _("a home never changes hands") if _can_move(pack) else _("no result takes one")
        yield "every_place", _("No {side} can hold every {place}, since {cause}.", cause=cause, **words)


def _ending(pack: ConquestPack) -> Iterator[Finding]:
    ending, unreachable = pack.ending, list(_unreachable(pack))
    ways = bool(ending.last_round) + bool(ending.score) + ending.every_place
    severity: Literal["error", "warning"] = "error" if len(unreachable) == ways else "warning"
    yield from (Finding(text, ("ending", field), severity) for field, text in unreachable)
    if not ways:
        yield _warning(_("Nothing ends the campaign, so it goes on until the umpire does."), "ending", "last_round")
    if ending.last_round and (late := pack.schedule[-1].round) > ending.last_round:
        text = _("The points change in {round} {n}, which is after the last.", round=pack.words.round, n=late)
        yield _warning(text, "schedule", len(pack.schedule) - 1, "round")


def _starts(pack: ConquestPack) -> Iterator[Finding]:
    places, words = in_use(pack.places), pack.words.model_dump()
    if places and all(place.home for place in places):
        yield Finding(_("Every {place} is a home, so nobody has anything to attack.", **words), ("places",))
        return
    from_home = pack.reach == "adjacent" and not (pack.deal or pack.front)
    for side in pack.sides if places else ():
        own = tuple(place.id for place in places if place.holder == side.id)
        others = [place for place in places if place.holder != side.id]
        if pack.front:
            others = others[:1] if side is pack.sides[0] else others[-1:]
        prizes, named = {place.id for place in others if not place.home}, {"name": side.name, **words}
        if not prizes:
            text = _(
                "There is nothing to attack for {name}. Leave at least one {place} in reach that is not a home, "
                "and that another {side} or nobody holds.",
                **named,
            )
            yield Finding(text, ("places",), towns=own)
        elif own and from_home and not any(pack.neighbours[place] & prizes for place in own):
            text = _("{name} would have nothing to attack next door, and so could attack anywhere.", **named)
            yield _warning(text, "places", places=own)
    holders = {place.holder for place in places}
    if places and from_home and (landless := [side.name for side in pack.sides if side.id not in holders]):
        text = _("{names} would start with no {places}, and so could attack anywhere.", names=listed(landless), **words)
        remedy = _("Shuffle a new map, or paint the starts.") if pack.map == "hexes" else ""
        yield _warning(f"{text} {remedy}".strip(), "places")


def _ground(pack: ConquestPack) -> Iterator[Finding]:
    places = {place.id: place for place in in_use(pack.places)}
    if places and not _can_move(pack):
        yield _warning(_("No result takes a {place}, so none will change hands.", place=pack.words.place), "results")
    if pack.reach == "anywhere" or pack.front or not places:
        return
    edge = reached = {id for id, place in places.items() if place.holder} or {next(iter(places))}
    while edge:
        edge = {other for id in edge for other in pack.neighbours[id] if other in places} - reached
        reached = reached | edge
    if cut_off := [place for id, place in places.items() if id not in reached]:
        names = several([{"name": place.name} for place in cut_off])
        text = _("No chain of links leads to {names}.", names=names)
        yield _warning(text, "links", places=tuple(place.id for place in cut_off))


def _purchases(pack: ConquestPack) -> Iterator[Finding]:
    earned = _earned(pack)
    unpaid = [each for each in in_use(pack.purchases) if not _is_paid_for(pack, each, earned)]
    for at, counter in enumerate(pack.counters):
        if not counter.retired and (names := [{"name": each.name} for each in unpaid if each.counter == counter.id]):
            text = _(
                "Nothing pays for {names}: no result, income or table gives {counter}. "
                "Give some for a win, or say that the umpire hands some out.",
                names=several(names),
                counter=counter.name,
            )
            yield Finding(text, ("counters", at, "start"))
    for at, purchase in enumerate(pack.purchases):
        counter, effect = pack.counter[purchase.counter], purchase.effect
        words = {"name": quoted(purchase.name), "counter": counter.name}
        if purchase.retired:
            continue
        if counter.retired:
            text = _("Nothing pays for {name}, since {counter} can no longer be spent.", **words)
            yield Finding(text, ("purchases", at, "counter"))
        if isinstance(effect, KindEffect) and _kinds_in_play(pack).isdisjoint(effect.of):
            text = _("The purchase {name} can never be made: there is nothing of a kind that it changes.", **words)
            yield _warning(text, "purchases", at, "effect")
        if isinstance(effect, CounterEffect) and effect.counter == counter.id and effect.by > purchase.cost:
            text = _("The purchase {name} gives more {counter} than it costs, so it can be made without end.", **words)
            yield _warning(text, "purchases", at, "cost")


def _names(pack: ConquestPack) -> Iterator[Finding]:
    for name in ("sides", *NAMED_LISTS):
        for at, row, _first in repeats(getattr(pack, name), lambda each: plain(each.name)):
            path: Path = (name, at, "name")
            text = _("Two are called {name}, so players could not tell them apart.", name=quoted(row.name))
            yield _warning(text, *path, places=(row.id,) if name == "places" else ())
