"""One campaign of a trial. Every move is checked and decided by the rules that a club plays by."""

from collections.abc import Callable

from scenarios.battles.actions import CloseBound, EndCampaign
from scenarios.battles.trial import Playing, chance
from scenarios.conquest.house_rules import ConquestRules
from scenarios.conquest.messages import actions as a
from scenarios.conquest.pack import ConquestPack, in_use
from scenarios.conquest.play import buying, ground, standings
from scenarios.conquest.state import ROLES, Battle, Role, State
from scenarios.conquest.trial.plan import DRAWS, LONGEST, ConquestPlan
from scenarios.core.contract import Scenario
from scenarios.core.messages import Join
from scenarios.core.model import Model
from scenarios.core.people import Names

MOST_TALLIED = 2


class Run(Model):
    """One campaign, as it ended. A side is its number, in the pack's order or else in that of joining."""

    rounds: int
    finished: bool
    """Whether one of the pack's own conditions ended it."""
    winners: tuple[int, ...]
    early_leader: int | None
    """The side that alone had the highest score a third of the way through."""
    bought: tuple[str, ...]
    best_score: int


class Playthrough(Playing[State]):
    def __init__(
        self, scenario: Scenario[State], pack: ConquestPack, rules: ConquestRules, plan: ConquestPlan, number: int
    ) -> None:
        super().__init__(scenario, pack, rules, plan.seed, number)
        self.plan, self.bought = plan, set[str]()

    def run(self, pause: Callable[[], object] = lambda: None) -> Run:
        """Play the campaign to its end. `pause` is called between battles."""
        sides = self.plan.sides(self.state.pack)
        self.rng.shuffle(sides)
        for player, side in enumerate(sides, 1):
            self.take(Join(player=player, side=side))
        while not self.state.ended:
            self._round(pause)
        state, third = self.state, self.state.scores[(len(self.state.scores) - 1) // 3]
        ahead = [at for at, side in enumerate(state.sides) if third[side] == max(third.values())]
        return Run(
            rounds=state.bound,
            finished=standings.is_over(state),
            winners=tuple(map(state.sides.index, standings.winners(state))),
            early_leader=ahead[0] if len(ahead) == 1 else None,
            bought=tuple(sorted(self.bought)),
            best_score=max(state.scores[-1].values()),
        )

    def _round(self, pause: Callable[[], object]) -> None:
        waiting = list(self.state.people)
        self.rng.shuffle(waiting)
        for player in waiting:
            self._shop(player)
        while waiting:
            self._book(waiting.pop(), waiting)
            pause()
        for battle in self.state.tonight:
            self.take(self._report(battle))
            self.drain()
            pause()
        self.take((CloseBound if self.state.bound < LONGEST else EndCampaign)(bound=self.state.bound))
        self.drain()

    def _shop(self, player: int) -> None:
        """Buy one thing, if he can afford the one that he fancies. So he also saves up for what is dear."""
        state = self.state
        useful = [each for each in in_use(state.pack.purchases) if not state.pack.counter[each.counter].scores]
        if useful and not buying.hindrance(state, wanted := self.rng.choice(useful), player, Names()):
            place = self.rng.choice(buying.places_for(state, wanted, player) or [None])
            self.take(a.Buy(purchase=wanted.id, place=place, player=player))
            self.bought.add(wanted.id)

    def _book(self, attacker: int, waiting: list[int]) -> None:
        """Attack for the best stake that one of those waiting can defend, or else for none."""
        state = self.state
        side = state.people[attacker].side
        rivals = {state.people[player].side: player for player in waiting if state.people[player].side != side}
        if not rivals:
            return
        stakes = [id for id in ground.targets(state, side) if state.holders.get(id) in (None, *rivals)]
        self.rng.shuffle(stakes)
        stake = max(stakes, key=lambda id: 2 * state.kind_of(id).value + bool(state.kind_of(id).income), default=None)
        defender = rivals[state.holders[stake]] if stake in state.holders else self.rng.choice(list(rivals.values()))
        waiting.remove(defender)
        self.take(a.ConquestBook(attacker=attacker, defender=defender, place=stake))

    def _report(self, battle: Battle) -> a.ConquestReport:
        pack, rng = self.state.pack, self.rng
        odds = chance(self.plan.odds, *(battle.seats[role].allowance for role in ROLES))
        winner: Role | None = None if rng.randrange(DRAWS) == 0 else "attacker" if self.happens(odds) else "defender"
        tallies = {
            role: {each.id: rng.randint(0, min(each.most, MOST_TALLIED)) for each in in_use(pack.tallies)}
            for role in ROLES
        }
        grade = rng.choice(in_use(pack.results)).id if winner else None
        return a.ConquestReport(battle=battle.id, winner=winner, result=grade, tallies=tallies, confirm=True)
