"""One campaign of a trial. Every move is checked and decided by the rules that a club plays by."""

from collections.abc import Callable, Iterator

from scenarios.battles.actions import CloseBound
from scenarios.battles.trial import Playing
from scenarios.core.contract import Scenario
from scenarios.core.messages import Join
from scenarios.pin_campaign.house_rules import HouseRules
from scenarios.pin_campaign.messages import actions as a
from scenarios.pin_campaign.pack import Pack, Role, both
from scenarios.pin_campaign.play import ground, signposts, stance
from scenarios.pin_campaign.state import Battle, Command, State, Tally
from scenarios.pin_campaign.trial.plan import Plan, widest_margin


class Playthrough(Playing[State]):
    def __init__(self, scenario: Scenario[State], pack: Pack, rules: HouseRules, plan: Plan, number: int) -> None:
        super().__init__(scenario, pack, rules, plan.seed, number)
        self.plan = plan

    def nights(self, pause: Callable[[], object] = lambda: None) -> Iterator[State]:
        """Play the campaign, and yield the state as each night closes. `pause` is called between battles."""
        for player, side in self.plan.sides(self.state.pack).items():
            self.take(Join(player=player, side=side))
        for _night in range(self.plan.nights):
            if not ground.has_fallen(self.state):
                self._night(pause)
            yield self.state

    def _night(self, pause: Callable[[], object]) -> None:
        distance = _links_to_a_city(self.state) if self.plan.aim == "cities" else {}
        for invader, pole in self._pairings():
            self._book(invader, pole, distance)
            pause()
        for battle in self.state.tonight:
            self.take(self._report(battle))
            self.drain()
            pause()
        for each in list(signposts.chances(self.state)):
            if each.towns:
                town = self.rng.choice(each.towns)
                self.take(a.ChangeSignposts(battle=each.battle.id, target=each.target.id, town=town))
        self.take(CloseBound(bound=self.state.bound))

    def _pairings(self) -> list[tuple[Command, int]]:
        """Return the night's invaders and their opponents. With one game each, those who have fought least invade."""
        commands = [command for command in self.state.commands.values() if command.stance]
        self.rng.shuffle(commands)
        if self.plan.games == "two":
            return [(each, commands[at - 1].player) for at, each in enumerate(commands)]
        commands.sort(key=lambda command: command.record.fought)
        return [(commands[at], commands[-1 - at].player) for at in range(len(commands) // 2)]

    def _book(self, invader: Command, pole: int, distance: dict[str, int]) -> None:
        if free := ground.jump_offs(self.state, invader):
            self.take(a.JumpOff(player=invader.player, town=self._pick(free, distance)))
        kind = stance.kinds(self.state, invader)[0]
        if towns := ground.towns_for(self.state, invader, kind):
            town = self._pick(towns, {} if kind == "counter_attack" else distance)
            self.take(a.Book(invader=invader.player, pole=pole, town=town))

    def _pick(self, towns: list[str], distance: dict[str, int]) -> str:
        nearest = min((distance[town] for town in towns if town in distance), default=None)
        return self.rng.choice([town for town in towns if distance.get(town) == nearest])

    def _report(self, battle: Battle) -> a.Report:
        odds = self.plan.invaders_chance(both(lambda role: _strength(self.state, battle, role)))
        winner = "invader" if self.happens(odds) else "pole"
        margin = self.rng.randint(1, widest_margin(self.state.rules))
        scored = both(lambda role: Tally(destroyed=margin if role == winner else 0))
        # The margin stands for ground and headquarters too, so it may be more than a small force has to lose.
        return a.Report(battle=battle.id, invader=scored.invader, pole=scored.pole, confirm=True, waive=True)


def _strength(state: State, battle: Battle, role: Role) -> int:
    grants = (state.award[award.kind].grant for award in battle.terms.brought[role])
    return battle.allowance(role) + sum(grant.points or 0 for grant in grants if grant)


def _links_to_a_city(state: State) -> dict[str, int]:
    """Return, for each town, how many links lie between it and the nearest city that the defender holds."""
    distance: dict[str, int] = {}
    ring = {town.id for town in state.board.towns if town.is_city} - ground.invaded(state)
    steps = 0
    while ring:
        distance |= dict.fromkeys(ring, steps)
        ring, steps = ground.linked(state, ring) - distance.keys(), steps + 1
    return distance
