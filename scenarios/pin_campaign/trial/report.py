"""A trial's outcome in a few plain figures. It holds its own names, so it outlasts any change to the pack."""

from pydantic import Field

from scenarios.battles.trial import Spread, spread
from scenarios.core.maps import Board
from scenarios.core.model import Model
from scenarios.pin_campaign.trial.outcome import Outcome


class SideTried(Model):
    name: str
    towns: Spread
    leads: int = Field(description="In how many campaigns it ends ahead of every other invader")


class TownTried(Model):
    id: str
    name: str
    city: bool
    lost: int = Field(description="In how many campaigns an invader holds it at the end")
    by: tuple[int, ...] = Field(description="The same for each of `sides`")


class TrialReport(Model):
    campaigns: int
    cities: int
    towns_taken: Spread = Field(description="Cities and jump-offs included")
    cities_taken: Spread
    held: int = Field(description="In how many campaigns the defender holds, as rule P27 has it")
    fallen: int = Field(description="In how many he has no ground left")
    battles: Spread
    won: int = Field(description="Per cent of all battles, by the invaders")
    nights: tuple[Spread, ...] = Field(description="The invaders' towns after each")
    sides: tuple[SideTried, ...]
    towns: tuple[TownTried, ...] = Field(description="The most often lost first")


def report(outcome: Outcome, board: Board) -> TrialReport:
    runs = outcome.runs
    sides = [
        SideTried(
            name=side.adjective,
            towns=spread(run.towns[side.id] for run in runs),
            leads=sum(run.leader == side.id for run in runs),
        )
        for side in board.invaders
    ]
    towns = []
    for town in board.towns:
        by = tuple(outcome.holders.get(town.id, {}).get(side.id, 0) for side in board.invaders)
        towns.append(TownTried(id=town.id, name=town.name, city=town.is_city, lost=sum(by), by=by))
    return TrialReport(
        campaigns=len(runs),
        cities=sum(town.city for town in towns),
        towns_taken=spread(run.taken[-1] for run in runs),
        cities_taken=spread(run.cities for run in runs),
        held=sum(run.held for run in runs),
        fallen=sum(run.fallen for run in runs),
        battles=spread(run.battles for run in runs),
        won=round(100 * sum(run.won for run in runs) / max(1, sum(run.battles for run in runs))),
        nights=tuple(map(spread, zip(*(run.taken for run in runs), strict=True))),
        sides=tuple(sides),
        towns=tuple(sorted(towns, key=lambda town: -town.lost)),
    )
