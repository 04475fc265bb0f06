"""Plays Hex empires on shuffled maps by the real rules, and prints how evenly the starts win."""

import sys
import time
from statistics import pstdev

from scenarios.conquest.authoring import examining, ground
from scenarios.conquest.house_rules import from_pack
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.trial.plan import ConquestPlan
from scenarios.conquest.trial.playing import Playthrough
from scenarios.conquest.trial.report import report
from scenarios.core.maps import STOCK_SIDES
from scenarios.registry import SCENARIOS

MAPS = [
    (6, 90, "hexagon"),
    (3, 40, "rectangle"),
    (5, 60, "hexagon"),
    (6, 90, "rectangle"),
    (7, 90, "hexagon"),
    (9, 110, "rectangle"),
    (11, 200, "hexagon"),
]


def measure(sides, size, shape, campaigns):
    teams = [{"id": id, "name": id, "colour": colour, "shape": mark} for id, colour, mark in STOCK_SIDES]
    document = examining.complete(PRESETS["hex-empires"].pack(2) | {"sides": teams[:sides]})
    began = time.process_time()
    ground.generate(document, 1, size, shape)
    seconds, pack, plan = time.process_time() - began, examining.admit(document), ConquestPlan()
    runs = [Playthrough(SCENARIOS["conquest"], pack, from_pack(pack), plan, n).run() for n in range(campaigns)]
    wins = [each.wins for each in report(runs, pack, len(plan.sides(pack))).starts]
    spread, luck = pstdev(wins) * sides / campaigns, ((sides - 1) / campaigns) ** 0.5
    return f"{sides} sides, {len(pack.places)} hexes, {shape}: {wins}, {spread:.0%} (luck {luck:.0%}), {seconds:.1f} s"


if __name__ == "__main__":
    for each in MAPS:
        print(measure(*each, int(sys.argv[1])), flush=True)
