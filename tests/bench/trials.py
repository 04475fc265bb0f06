"""The processor time of a trial's campaigns: `python -m tests.bench.trials`."""

import time

from scenarios.battles.trial import CAMPAIGNS, MOST_NIGHTS, MOST_PLAYERS
from scenarios.pin_campaign.trial.outcome import Outcome
from scenarios.pin_campaign.trial.plan import Plan
from scenarios.pin_campaign.trial.playing import Playthrough
from scenarios.registry import SCENARIOS

POLAND = SCENARIOS["poland-1939"]


def grid(document, across=50, down=40):
    towns = [
        {"id": f"t{x}-{y}", "name": f"{x} {y}", "lon": x / 5, "lat": y / 5} for x in range(across) for y in range(down)
    ]
    for town, side in zip((*towns[:down], *towns[-down:]), ["german"] * down + ["soviet"] * down, strict=True):
        town["frontier"] = side
    links = [(f"t{x}-{y}", f"t{x + 1}-{y}") for x in range(across - 1) for y in range(down)]
    links += [(f"t{x}-{y}", f"t{x}-{y + 1}") for x in range(across) for y in range(down - 1)]
    return {**document, "towns": towns, "maps": {"grid": {"name": "Grid", "links": links}}}


def measure(name, document, plan, played):
    pack, outcome = POLAND.pack_type.model_validate(document), Outcome()
    rules, start = POLAND.house_rules(pack)(), time.process_time()
    for number in range(played):
        outcome = outcome.adding(Playthrough(POLAND, pack, rules, plan, number).nights())
    seconds = (time.process_time() - start) * CAMPAIGNS / played
    print(f"{name}, {plan.players} players, {plan.nights} nights: {seconds:.1f} s, from {played} campaigns")


if __name__ == "__main__":
    measure("Poland", POLAND.shipped_pack(), Plan(), CAMPAIGNS)
    largest = Plan(players=MOST_PLAYERS, nights=MOST_NIGHTS, games="two", aim="cities")
    measure("2,000 towns", grid(POLAND.shipped_pack()), largest, 2)
