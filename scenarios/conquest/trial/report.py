"""What a conquest's trial shows, and what to do about it. It holds its own names, so it outlasts the pack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from pydantic import Field

from scenarios.battles.trial import Spread, spread
from scenarios.conquest.pack import BonusEffect, ConquestPack, in_use
from scenarios.conquest.trial.plan import LONGEST
from scenarios.conquest.trial.playing import Run
from scenarios.core.i18n import _, capital
from scenarios.core.model import Model

UNLIKELY = Fraction(1, 50)
"""Luck alone would raise each kind of alarm in fewer trials than this."""
BY_LUCK = {2: 70, 3: 57, 4: 50, 5: 45, 6: 42, 8: 37, 12: 32, 20: 26, 40: 20}
"""By the number of sides: in how many campaigns of 100 the early leader would win if scores were random walks."""
LEEWAY = 8
"""Whole scores make a lone leader's lead wider than a random walk's, which is worth about this many more."""


class StartTried(Model):
    name: str
    wins: int = Field(description="In how many campaigns it wins. A shared win is divided")


class Advice(Model):
    text: str
    remedy: str
    path: tuple[str | int, ...] = Field(description="The setting that would help, as keys and indexes into the pack")


class ConquestTrialReport(Model):
    campaigns: int
    players: int
    rounds: Spread
    lengths: dict[int, int] = Field(description="How many campaigns ended after each number of rounds")
    starts: tuple[StartTried, ...] = Field(description="The sides, or else the players in the order of joining")
    led: int = Field(description="In how many campaigns one side alone leads a third of the way through")
    leader_won: int = Field(description="In how many of those it goes on to win alone")
    by_luck: int = Field(description="Per cent of them that it would win if a lead neither helped nor hindered")
    advice: tuple[Advice, ...]


def report(runs: Sequence[Run], pack: ConquestPack, players: int) -> ConquestTrialReport:
    names = [capital(side.name) for side in pack.sides] or [_("Player {n}", n=n + 1) for n in range(players)]
    shares = (sum(Fraction(at in run.winners, len(run.winners)) for run in runs) for at in range(len(names)))
    found = ConquestTrialReport(
        campaigns=len(runs),
        players=players,
        rounds=spread(run.rounds for run in runs),
        lengths=dict(sorted(Counter(run.rounds for run in runs).items())),
        starts=tuple(StartTried(name=name, wins=round(share)) for name, share in zip(names, shares, strict=True)),
        led=sum(run.early_leader is not None for run in runs),
        leader_won=sum(run.winners == (run.early_leader,) for run in runs),
        by_luck=BY_LUCK[max(count for count in BY_LUCK if count <= len(names))],
        advice=(),
    )
    return found.but(advice=(*_of_starts(found, pack), *_of_leader(found, pack), *_of_the_rest(runs, pack)))


def _at_least(wins: int, tries: int, odds: Fraction) -> Fraction:
    """Return the chance of at least so many wins."""
    return sum((comb(tries, n) * odds**n * (1 - odds) ** (tries - n) for n in range(wins, tries + 1)), Fraction(0))


def _of_starts(found: ConquestTrialReport, pack: ConquestPack) -> Iterator[Advice]:
    count, tries = len(found.starts), found.campaigns
    fair, limit = Fraction(1, count), UNLIKELY / (2 * count)
    worst, *_rest, best = sorted(found.starts, key=lambda each: each.wins)
    if min(_at_least(best.wins, tries, fair), _at_least(tries - worst.wins, tries, 1 - fair)) >= limit:
        return
    words = {"best": best.name, "most": best.wins, "worst": worst.name, "least": worst.wins, **pack.words.model_dump()}
    text = _(
        "The starts are unfair. {best} won {most} campaigns and {worst} won {least}, "
        "where each should win about {fair}.",
        fair=round(tries * fair),
        **words,
    )
    if pack.deal:
        yield Advice(
            text=text,
            remedy=_("Deal fewer {places}, or add some, so that all get a full hand.", **words),
            path=("deal",),
        )
    else:
        remedy = _("Give {worst} another {place} at the start, or move a valuable one away from {best}.", **words)
        yield Advice(text=text, remedy=remedy, path=("places",))


def _of_leader(found: ConquestTrialReport, pack: ConquestPack) -> Iterator[Advice]:
    if _at_least(found.leader_won, found.led, Fraction(found.by_luck + LEEWAY, 100)) >= UNLIKELY:
        return
    text = _(
        "The leader runs away. Whoever leads a third of the way through wins {share} % of the time, "
        "and by luck alone it would be {luck} %.",
        share=round(100 * found.leader_won / found.led),
        luck=found.by_luck,
    )
    effects = [each.effect for each in in_use(pack.purchases)]
    effects += [row.effect for table in in_use(pack.tables) for row in table.rows]
    lasting = any(isinstance(each, BonusEffect) and each.do == "for_good" and each.points > 0 for each in effects)
    if lasting and pack.most_for_good is None:
        yield Advice(text=text, remedy=_("Put a limit on lasting bonuses."), path=("most_for_good",))
    elif pack.underdog:
        remedy = _(
            "Give whoever trails more than {step:,} for each point, and more than {most:,} in all.",
            **dict(pack.underdog),
        )
        yield Advice(text=text, remedy=remedy, path=("underdog",))
    else:
        yield Advice(
            text=text, remedy=_("Switch on catch-up, which gives points to whoever trails."), path=("underdog",)
        )


def _of_the_rest(runs: Sequence[Run], pack: ConquestPack) -> Iterator[Advice]:
    words = {"all": len(runs), **pack.words.model_dump()}
    if endless := sum(not run.finished for run in runs):
        text = _(
            "{n} of the {all} campaigns had not ended after {longest} {rounds}.", n=endless, longest=LONGEST, **words
        )
        yield Advice(
            text=text, remedy=_("Set a last {round}, or an earlier one.", **words), path=("ending", "last_round")
        )
    best = max(run.best_score for run in runs)
    if pack.ending.score and best < pack.ending.score:
        text = _("Nobody ever reached the winning score. The best at the end was {best:,}.", best=best)
        yield Advice(text=text, remedy=_("Lower the winning score."), path=("ending", "score"))
    for at, purchase in enumerate(pack.purchases):
        # The trial's players spend nothing that scores, and its umpire hands nothing out.
        counter = pack.counter[purchase.counter]
        tried = not (purchase.retired or counter.scores or counter.by_umpire)
        if tried and not any(purchase.id in run.bought for run in runs):
            text = _("Nobody could ever buy {name}.", name=purchase.name)
            yield Advice(text=text, remedy=_("Lower its cost, or pay out more."), path=("purchases", at, "cost"))
