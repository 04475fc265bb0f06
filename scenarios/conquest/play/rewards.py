"""Q8 to Q11: paying counters and income, rolling on tables, and what an effect does."""

from collections.abc import Iterator, Mapping
from typing import Any

from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import BonusEffect, CounterEffect, Effect, Handful, KindEffect, RollTable, in_use
from scenarios.conquest.play import ground
from scenarios.conquest.play.rolling import Roller
from scenarios.conquest.state import Bonus, Owed, Owner, Recipients, State, TableRoll, Throw, of_player, of_side
from scenarios.core.messages import Event


def to_player(state: State, player: int) -> Recipients:
    return Recipients(sides=(state.people[player].side,), players=(player,))


def to_sides(state: State, *sides: str) -> Recipients:
    players = tuple(player for side in sides for player in state.members(side))
    return Recipients(sides=sides, players=players, as_sides=True)


def owners(state: State, counter: str, to: Recipients) -> list[Owner]:
    return [*map(of_side, to.sides)] if state.pack.counter[counter].of == "side" else [*map(of_player, to.players)]


def paid(state: State, amounts: Mapping[str, int], to: Recipients, **why: Any) -> Iterator[Event]:
    for counter, by in amounts.items():
        if by and not state.pack.counter[counter].retired:
            yield from (
                e.CounterChanged(owner=each, counter=counter, by=by, **why) for each in owners(state, counter, to)
            )


def changeable(state: State, effect: KindEffect, side: str) -> list[str]:
    """Return the places of a side's whose kind an effect can change. None becomes a kind that is retired."""
    if state.pack.kind[effect.to].retired:
        return []
    return [place for place in state.held_by(side) if state.kind_of(place).id in effect.of]


def effect_of(
    state: State, effect: Effect | None, to: Recipients, source: str, place: str | None = None, **about: Any
) -> Iterator[Event]:
    """Yield what an effect does. `source` names its cause uniquely. With no `place`, it changes the first it can."""
    match effect:
        case BonusEffect():
            for owner in map(of_side, to.sides) if to.as_sides else map(of_player, to.players):
                terms = {"name": about["about"], "points": effect.points, "for_good": effect.do == "for_good"}
                yield e.BonusGained(bonus=Bonus(id=f"{source}.{owner}", owner=owner, **terms), **about)
        case CounterEffect():
            yield from paid(state, {effect.counter: effect.by}, to, why="effect", **about)
        case KindEffect():
            for side in to.sides:
                for each in [place] if place else changeable(state, effect, side)[:1]:
                    yield e.KindChanged(place=each, kind=effect.to, **about)


def table_roll(state: State, table: RollTable, occasion: str, to: Recipients, **battle: Any) -> Owed:
    """Return a roll on a table. Its key names the occasion and not who rolls, so a correction reuses it."""
    dice = Handful.of(table.dice).dice
    return Owed(key=f"{occasion}.{table.id}.{dice}", dice=dice, bound=state.bound, to=to, table=table.id, **battle)


def tables_for(state: State, when: str) -> list[RollTable]:
    return [table for table in in_use(state.pack.tables) if table.when == when]


def rolled(state: State, roll: Owed, roller: Roller) -> Iterator[Event]:
    """Make a roll and yield what follows from it, or else owe it."""
    throw = roller.throw(roll)
    yield from settled(state, roll, throw) if throw else [roller.owe(roll)]


def settled(state: State, roll: Owed, throw: Throw) -> Iterator[Event]:
    if roll.table is None:
        assert roll.counter
        yield _income_paid(roll.to.sides[0], roll.counter, roll.bound, [_thrown_income(roll, throw)])
        return
    table = state.table_of(roll)
    row = table.row(throw.total)
    # A mission's effect waits for the result, so that booking a battle and calling it off earns nothing.
    waits = roll.battle is not None and roll.role is None
    if not waits:
        yield from effect_of(state, row.effect, roll.to, roll.key, about=table.name, battle=roll.battle)
    told = TableRoll(table=table.id, role=roll.role, throw=throw, text=row.text, effect=row.effect if waits else None)
    yield e.TableRolled(roll=told, to=roll.to, battle=roll.battle)


def _thrown_income(roll: Owed, throw: Throw) -> e.Income:
    handful = Handful.of(str(roll.amount))
    amount = throw.total * handful.times + handful.plus
    return e.Income(place=roll.place, amount=amount, throw=throw, formula=roll.amount)


def _income_paid(side: str, counter: str, bound: int, incomes: list[e.Income]) -> Event:
    by = sum(each.amount for each in incomes)
    return e.CounterChanged(owner=of_side(side), counter=counter, by=by, why="income", bound=bound, incomes=incomes)


def income(state: State, roller: Roller) -> Iterator[Event]:
    """Pay each place's income to its holder, as one entry for each side and counter."""
    earned: dict[tuple[str, str], list[e.Income]] = {}
    for place in ground.in_play(state):
        side = state.holders.get(place)
        for counter, amount in state.kind_of(place).income.items() if side else ():
            assert side
            if state.pack.counter[counter].retired or not amount:
                continue
            if isinstance(amount, int):
                earned.setdefault((side, counter), []).append(e.Income(place=place, amount=amount))
                continue
            dice, to = Handful.of(amount).dice, Recipients(sides=(side,), players=(), as_sides=True)
            key = f"income.{state.bound}.{place}.{counter}.{dice}"
            roll = Owed(key=key, dice=dice, bound=state.bound, to=to, place=place, counter=counter, amount=amount)
            if throw := roller.throw(roll):
                earned.setdefault((side, counter), []).append(_thrown_income(roll, throw))
            else:
                yield roller.owe(roll)
    yield from (_income_paid(side, counter, state.bound, incomes) for (side, counter), incomes in earned.items())


def rolls_at_close(state: State) -> Iterator[Owed]:
    sides = [side for side in state.sides if not state.pack.solo or state.members(side)]
    for table in tables_for(state, "close") if sides else ():
        whose = {
            "everyone": {"all": to_sides(state, *sides)},
            "each_side": {side: to_sides(state, side) for side in sides},
            "each_player": {str(player): to_player(state, player) for player in state.people if state.plays(player)},
        }[table.rolled_for]
        yield from (table_roll(state, table, f"close.{state.bound}.{who}", to) for who, to in whose.items())


def opening(state: State, to: Recipients, only: set[str] | None = None) -> Iterator[Event]:
    """Give sides and players the counters that they start with, unless they have had them before."""
    for counter in in_use(state.pack.counters):
        for owner in owners(state, counter.id, to) if counter.start and (only is None or counter.id in only) else ():
            if counter.id not in state.counters.get(owner, {}):
                yield e.CounterChanged(owner=owner, counter=counter.id, by=counter.start, why="start")
