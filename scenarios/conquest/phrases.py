"""The club's words for the things that the state holds as ids."""

from collections.abc import Iterable, Mapping

from scenarios.conquest.pack import BonusEffect, ConquestPack, CounterEffect, Effect, PlaceKind
from scenarios.conquest.state import ROLES, Battle, Bonus, Fight, Owed, Owner, Recipients, Result, Role, State, Throw
from scenarios.core.i18n import _, capital, listed
from scenarios.core.maps import STOCK_SIDES, Side
from scenarios.core.people import Names


def side(state: State, which: str | None, names: Names) -> str:
    """Return a side's name, as in the middle of a sentence."""
    if which is None:
        return _("nobody")
    return names[int(which[1:])].name if state.pack.solo else state.pack.side[which].name


def side_title(state: State, which: str, names: Names) -> str:
    """Return a side's name, as at the start of a sentence. A player's stays as he spells it."""
    name = side(state, which, names)
    return name if state.pack.solo else capital(name)


def side_look(state: State, which: str, names: Names) -> Side:
    """Return a side with its colour and shape. Past twelve, the shapes come round again in other colours."""
    name = side_title(state, which, names)
    if state.pack.solo:
        lap, at = divmod(state.entered.index(which), len(STOCK_SIDES))
        colour, shape = STOCK_SIDES[(at + lap) % len(STOCK_SIDES)][1], STOCK_SIDES[at][2]
    else:
        colour, shape = state.pack.side[which].colour, state.pack.side[which].shape
    # A member's name has been checked by the server, against other limits than a pack's.
    return Side.model_construct(id=which, name=name, adjective=name, people=name, colour=colour, shape=shape)


def owner(state: State, whose: Owner, names: Names, *, title: bool = False) -> str:
    kind, _colon, id = whose.partition(":")
    return names[int(id)].name if kind == "player" else (side_title if title else side)(state, id, names)


def owner_link(state: State, whose: Owner) -> str:
    kind, _colon, id = whose.partition(":")
    if kind == "side" and not state.pack.solo:
        return f"sides/{id}/"
    return f"people/{id.removeprefix('p')}/"


def people(players: Iterable[int], names: Names) -> str:
    return listed(names[player].name for player in players)


def recipients(state: State, to: Recipients, names: Names) -> str:
    if to.as_sides and len(to.sides) > 1:
        return _("everyone")
    return side(state, to.sides[0], names) if to.as_sides else people(to.players, names)


def place(state: State, which: str) -> str:
    return state.place[which].name


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def amounts(pack: ConquestPack, by_counter: Mapping[str, int | str]) -> str:
    """Return amounts of counters in words, such as “2d6x10 gold and 1 renown”."""
    return listed(
        f"{figure(amount) if isinstance(amount, int) else amount.replace('x', '×')} {pack.counter[id].called(amount)}"
        for id, amount in by_counter.items()
        if not pack.counter[id].retired
    )


def effect(pack: ConquestPack, which: Effect | None) -> str:
    """Return what an effect does, as a sentence, or nothing for words alone."""
    if which is None:
        return ""
    if isinstance(which, BonusEffect):
        return f"{_points_for(which.points, for_good=which.do == 'for_good')}."
    if isinstance(which, CounterEffect):
        return f"{signed(which.by)} {pack.counter[which.counter].called(which.by)}."
    kinds = _(" or ").join(pack.kind[kind].name.lower() for kind in which.of)
    words = {"place": pack.words.place, "kinds": kinds, "to": pack.kind[which.to].name.lower()}
    return _("One {place} of yours changes from {kinds} to {to}.", **words)


def _points_for(points: int, *, for_good: bool) -> str:
    if for_good:
        return _("{points} points in every battle", points=signed(points))
    return _("{points} points in the next battle", points=signed(points))


def bonus(which: Bonus) -> str:
    return _points_for(which.points, for_good=which.for_good)


def throw(which: Throw) -> str:
    """Return dice as they fell, such as “2d6: 3 + 4”."""
    return f"{which.dice.replace('x', '×')}: {' + '.join(map(str, which.faces))}"


def owed(state: State, roll: Owed) -> str:
    """Return what a roll is for, to follow “Throw 2d6 for”."""
    if roll.table:
        return state.table_of(roll).name
    assert roll.place
    assert roll.counter
    words = {"round": state.bound_word, "n": roll.bound, "place": place(state, roll.place)}
    return _("the {counter} of {place} in {round} {n}", counter=state.pack.counter[roll.counter].name, **words)


def versus(fight: Fight, names: Names) -> str:
    one, other = (people(fight.players[role], names) for role in ROLES)
    return _("{one} against {other}", one=one, other=other)


def title(state: State, battle: Battle, names: Names) -> str:
    if battle.place:
        return _("Battle for {place}", place=place(state, battle.place))
    return versus(Fight.of(battle), names)


def seat(state: State, battle: Battle, role: Role, names: Names) -> str:
    """Return who fights in a seat and, unless they are a side themselves, for whom."""
    own = battle.seats[role]
    who = people(own.players, names)
    if state.pack.solo and not own.stand_ins:
        return who
    return _("{players} for {side}", players=who, side=side(state, own.side, names))


def grade(state: State, declared: Result) -> str:
    """Return the grade of a win, if the pack has more than one."""
    pack = state.pack
    return pack.graded(declared.grade).name if declared.grade and len(pack.results) > 1 else ""


def verdict(state: State, fight: Fight, declared: Result, names: Names) -> str:
    if declared.winner is None:
        return _("A draw")
    who = people(fight.players[declared.winner], names)
    return _("{grade} for {who}", grade=grade(state, declared) or _("A win"), who=who)


def tallies(state: State, fight: Fight, declared: Result, names: Names) -> str:
    """Return each tally that either seat reported, as sentences."""
    told = []
    for tally in state.pack.tallies:
        figures = {role: declared.tallies.get(role, {}).get(tally.id, 0) for role in ROLES}
        if any(figures.values()):
            each = (f"{people(fight.players[role], names)} {figures[role]:,}" for role in ROLES)
            told.append(f"{capital(tally.name)}: {', '.join(each)}.")
    return " ".join(told)


def result(state: State, fight: Fight, declared: Result, names: Names) -> str:
    """Return a result with its tallies, and no last full stop."""
    return f"{verdict(state, fight, declared, names)}. {tallies(state, fight, declared, names)}".rstrip()[:-1]


def victory(state: State, winners: tuple[str, ...], names: Names) -> str:
    who = listed(side(state, each, names) for each in winners)
    if len(winners) > 1:
        return _("The campaign is shared by {sides}", sides=who)
    return _("The campaign is won by {side}", side=who) if winners else _("The campaign ends with no winner")


def gives(pack: ConquestPack, kind: PlaceKind) -> list[str]:
    """Return what a place of this kind gives its holder, besides its value, as short sentences."""
    income = amounts(pack, kind.income)
    pays = _("Pays {income} each {round}.", income=income, round=pack.words.round) if income else ""
    defence = _("Its holder defends with {points:,} more points.", points=kind.defence) if kind.defence else ""
    return [each for each in (pays, defence, kind.boon) if each]
