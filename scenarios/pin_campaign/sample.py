"""Plausible evenings for a sample campaign, in which the invaders never run out of towns."""

from collections.abc import Callable, Iterator
from random import Random

from scenarios.battles.actions import CloseBound
from scenarios.core.messages import Action
from scenarios.pin_campaign import awards
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.pack import ROLES, Role, enemy_of
from scenarios.pin_campaign.play import battle_terms, booking, ground, negation, signposts, stance
from scenarios.pin_campaign.state import Battle, Command, State, Tally

INVADER_WINS_IN_100 = {"attack": 70, "meeting": 50, "counter_attack": 35}
MOST_INVADED_IN_100 = 65
NEGATES_IN_100 = 6

Move = tuple[int | None, Action]
"""Who acts, or None for the umpire, and what he does."""


def sides_for(state: State, players: int) -> list[str]:
    """Return a side for each of that many players. One in six only defends."""
    invaders = [side.id for side in state.pack.invaders]
    return [state.defender if at % 6 == 5 else invaders[(at - at // 6) % len(invaders)] for at in range(players)]


def evening(now: Callable[[], State], rng: Random, whole: bool = True) -> Iterator[Move]:
    """Yield an evening's moves. `now` returns the current state. Unless `whole`, it stops with battles unfought."""
    invaders = [command.id for command in now().commands.values() if command.stance]
    for command in invaders:
        if free := ground.jump_offs(now(), now().commands[command]):
            yield now().commands[command].player, a.JumpOff(town=rng.choice(free))
    for command in invaders:
        yield from _book(now(), now().commands[command], rng)
    battles = [battle.id for battle in now().tonight]
    for number in battles if whole else battles[: len(battles) // 2 + 1]:
        battle = now().battles[number]
        yield now().commander(battle, "invader").player, _report(now(), battle, len(invaders), rng)
        yield now().commander(battle, "pole").player, a.Confirm(battle=number)
    if whole:
        yield from _choices(now(), rng)
        yield None, CloseBound(bound=now().bound)


def _book(state: State, invader: Command, rng: Random) -> Iterator[Move]:
    towns = ground.towns_for(state, invader, stance.kinds(state, invader)[0])
    poles = booking.opponents(state, invader)
    if towns and poles:
        rng.shuffle(poles)
        busy = [battle.terms.commands.pole for battle in state.tonight]
        pole = min(poles, key=lambda each: (battle_terms.same_side(state, invader, each), busy.count(each.id)))
        town = next((each for each in towns[:4] if state.board.town[each].is_city), rng.choice(towns[:2]))
        booker = pole if booking.defender_aims(state, invader) else invader
        yield booker.player, a.Book(invader=invader.player, pole=pole.player, town=town)


def _report(state: State, battle: Battle, invaders: int, rng: Random) -> a.Report:
    towns, taken = len(state.board.towns), len(ground.invaded(state)) + len(negation.invaders_gains(state))
    room = taken < min(towns * MOST_INVADED_IN_100 // 100, towns - invaders - 1)
    winner: Role = "invader" if room and rng.randrange(100) < INVADER_WINS_IN_100[battle.terms.kind] else "pole"
    pieces = state.field(battle).ground_count
    held = rng.randint(pieces // 2, pieces // 2 + 1)
    lost = min(10 * rng.randint(4, 20), battle.allowance(winner))
    destroyed = min(lost + 10 * rng.randint(0, 8), battle.allowance(enemy_of(winner)))
    tallies = {
        winner: Tally(destroyed=destroyed, ground=held, enemy_hq=rng.randrange(6) == 0),
        enemy_of(winner): Tally(destroyed=min(lost, destroyed), ground=min(pieces - held, held - 1)),
    }
    spent = tuple(card.id for role in ROLES for card in awards.playable(state, battle, role) if rng.randrange(2))
    return a.Report(battle=battle.id, invader=tallies["invader"], pole=tallies["pole"], spent=spent)


def _choices(state: State, rng: Random) -> Iterator[Move]:
    for battle in negation.invaders_gains(state):
        rivals = negation.rivals(state, battle)
        if rivals and rng.randrange(100) < NEGATES_IN_100:
            yield state.commander(battle, "invader").player, a.Negate(battle=battle.id, target=rng.choice(rivals).id)
    for each in signposts.chances(state):
        if each.towns:
            action = a.ChangeSignposts(battle=each.battle.id, target=each.target.id, town=rng.choice(each.towns))
            yield state.commander(each.battle, each.role).player, action
