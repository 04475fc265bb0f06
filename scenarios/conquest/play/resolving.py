"""Q7, Q8 and Q11: what a confirmed result takes, pays and rolls."""

from collections import Counter
from collections.abc import Iterator

from scenarios.battles.actions import Resolve
from scenarios.conquest.apply import after
from scenarios.conquest.messages import events as e
from scenarios.conquest.play import ground, rewards
from scenarios.conquest.play.rolling import Roller, Rolling
from scenarios.conquest.state import ROLES, Battle, Fight, Recipients, Result, Role, Seat, State
from scenarios.core.contract import Dice
from scenarios.core.messages import Event
from scenarios.core.people import Viewer


def past_their_limit(state: State, battle: Battle) -> tuple[int, ...]:
    """Return a battle's players who have had all the rewarded battles of this round."""
    if state.pack.rewarded is None:
        return ()
    fought = Counter(player for each in state.tonight if each.status == "resolved" for player in each.players)
    return tuple(player for player in battle.players if fought[player] >= state.pack.rewarded)


def _recipients(state: State, seat: Seat, unrewarded: tuple[int, ...] = ()) -> Recipients:
    """Return whom a seat's result rewards. A side's reward comes with that of anyone who fights for it."""
    players = tuple(player for player in seat.players if player not in unrewarded)
    own = (state.people[each].side if state.pack.solo and each != seat.players[0] else seat.side for each in players)
    return Recipients(sides=tuple(dict.fromkeys(own)), players=players)


def _paid(state: State, fight: Fight, result: Result, role: Role, to: Recipients) -> Iterator[Event]:
    pack = state.pack
    grade = pack.graded(result.grade) if result.grade else None
    amounts = pack.draw if grade is None else grade.winner if result.winner == role else grade.loser
    yield from rewards.paid(state, amounts, to, why="result", about=_outcome(result, role), battle=fight)
    for id, figure in result.tallies.get(role, {}).items():
        # A correction can name a tally that only a later pack has.
        if (tally := pack.tally.get(id)) and tally.counter:
            yield from rewards.paid(state, {tally.counter: figure}, to, why="tally", about=tally.name, battle=fight)


def _outcome(result: Result, role: Role) -> str:
    return "draw" if result.winner is None else "win" if result.winner == role else "loss"


def _rolls(state: State, battle: Battle, result: Result, role: Role, to: Recipients, roller: Roller) -> list[Event]:
    """Return the effect of the mission, which is the attacker's, and then a seat's rolls on the tables."""
    fight, outcome, events = Fight.of(battle), _outcome(result, role), list[Event]()
    for mission in battle.rolls if role == "attacker" else ():
        about = {"about": state.pack.table[mission.table].name, "battle": fight}
        events += rewards.effect_of(after(state, events), mission.effect, to, mission.throw.key, None, **about)
    occasion = f"battle.{battle.id}.{outcome if result.winner else role}"
    for table in rewards.tables_for(state, outcome):
        roll = rewards.table_roll(state, table, occasion, to, battle=fight, role=role)
        events += rewards.rolled(after(state, events), roll, roller)
    return events


def resolved(state: State, battle: Battle, result: Result, roller: Roller) -> Iterator[Event]:
    fight, unrewarded = Fight.of(battle), past_their_limit(state, battle)
    for role in ROLES:
        to = _recipients(state, battle.seats[role], unrewarded)
        if to.players:
            yield from _paid(state, fight, result, role, to)
            yield from _rolls(state, battle, result, role, to, roller)
    yield e.BattleResolved(
        battle=state.as_fought(battle),
        result=result,
        taken_by=ground.taker(state, battle, result),
        credited=_recipients(state, battle.seats[result.winner]).sides if result.winner else (),
        unrewarded=unrewarded,
    )


def resolve(state: State, action: Resolve, actor: Viewer, dice: Dice) -> Iterator[Event]:
    battle = state.battles[action.battle]
    assert battle.result
    return resolved(state, battle, battle.result, Rolling(state, dice))
