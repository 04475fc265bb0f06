"""P12 and P13: from the figures on the table to a verdict."""

from collections.abc import Iterator

from scenarios.core.i18n import _
from scenarios.core.messages import Objection
from scenarios.pin_campaign.pack import ROLES, Role, Scoring, both, enemy_of
from scenarios.pin_campaign.state import Battle, Result, State, Tally, Verdict


def score(scoring: Scoring, tally: Tally) -> int:
    return tally.destroyed + scoring.ground * tally.ground + scoring.headquarters * tally.enemy_hq


def verdict(state: State, result: Result) -> Verdict:
    scoring = state.pack.scoring
    scores = both(lambda role: score(scoring, result.tallies[role]))
    winner: Role = "invader" if scores.invader > scores.pole else "pole"
    if result.conceded:
        winner = enemy_of(result.conceded)
    margin = scores[winner] - scores[enemy_of(winner)]
    if result.conceded:
        margin = max(margin, concession_margin(scoring))
    band = next((band for band in reversed(scoring.bands) if margin >= band.margin), None)
    if band is None:
        return Verdict(score=scores, winner=None, outcome="tie", rolls=0, counts=False)
    counts = band.outcome != "winning_draw" or state.rules.winning_draw_counts
    return Verdict(score=scores, winner=winner, outcome=band.outcome, rolls=band.rolls, counts=counts)


def concession_margin(scoring: Scoring) -> int:
    """Return the least margin of a concession, which is at least a victory (P3)."""
    return next(band.margin for band in scoring.bands if band.outcome == "victory")


def most_to_lose(state: State, battle: Battle, role: Role) -> int:
    """Return the most points that a seat can have lost. Its list is secret, and so must set no limit.

    A granted unit's cost (P26), or an approved list's excess, is unknown, and may be as much as the agreed total.
    """
    grants = [state.award[award.kind].grant for award in battle.terms.brought[role]]
    known = sum(grant.points for grant in grants if grant and grant.points)
    unknown = battle.terms.points if battle.approved[role] or any(grant and not grant.points for grant in grants) else 0
    return battle.allowance(role) + known + unknown


def impossibilities(state: State, battle: Battle, result: Result) -> Iterator[Objection]:
    field, held = state.field(battle), result.tallies.invader.ground + result.tallies.pole.ground
    if held > field.ground_count:
        text = _(
            "The table has {most} {pieces}, but the two sides hold {held} between them.",
            most=field.ground_count,
            pieces=field.pieces,
            held=held,
        )
        yield Objection("input", "P12", text, "invader.ground")
    for role in ROLES:
        loser = enemy_of(role)
        lost, most = result.tallies[role].destroyed, most_to_lose(state, battle, loser)
        if lost > most:
            text = _(
                "The {people} cannot have lost {lost:,} points: they had {most:,} at most.",
                people=state.pack.side[state.commander(battle, loser).side].people,
                lost=lost,
                most=most,
            )
            yield Objection("input", "P12", text, f"{role}.destroyed", waivable=True)
