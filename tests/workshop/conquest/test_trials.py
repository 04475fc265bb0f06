from random import Random

import pytest

from campaign.workshop.trials import running
from scenarios.conquest.authoring.examining import admit
from scenarios.conquest.house_rules import from_pack
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.trial.plan import ConquestPlan
from scenarios.conquest.trial.playing import Playthrough, Run
from scenarios.conquest.trial.report import BY_LUCK, report
from scenarios.registry import SCENARIOS

LADDER = PRESETS["ladder"].pack(0)
SNOWBALL = {"id": "spoils", "name": "Spoils", "when": "win", "dice": "d2"}
SNOWBALL["rows"] = [{"up_to": 2, "text": "Loot", "effect": {"do": "for_good", "points": 3000}}]


def tried(document, campaigns, players=2):
    pack, plan = admit(document), ConquestPlan(players=players)
    runs = [Playthrough(SCENARIOS["conquest"], pack, from_pack(pack), plan, n).run() for n in range(campaigns)]
    return report(runs, pack, players)


def runs(*kinds):
    usual = {"rounds": 6, "finished": True, "bought": (), "best_score": 5}
    return [
        Run(winners=winners, early_leader=leader, **usual) for count, winners, leader in kinds for _ in range(count)
    ]


def test_the_figures_are_counted_and_luck_raises_no_alarm():
    found = report(
        runs((42, (0,), 0), (14, (0,), 1), (26, (1,), 1), (10, (1,), None), (8, (0, 1), 0)), admit(LADDER), 2
    )
    assert [each.wins for each in found.starts] == [42 + 14 + 4, 26 + 10 + 4]
    assert (found.led, found.leader_won, found.lengths, found.advice) == (90, 42 + 26, {6: 100}, ())


@pytest.mark.parametrize("sides", [2, 4, 12])
def test_what_luck_alone_gives_an_early_leader_is_that_of_random_walks(sides):
    chance, kept = Random(sides), 0
    for _walk in range(3000):
        early = [chance.gauss(0, 1) for _side in range(sides)]
        late = [each + chance.gauss(0, 2**0.5) for each in early]
        kept += early.index(max(early)) == late.index(max(late))
    assert kept / 30 == pytest.approx(BY_LUCK[sides], abs=3)


def test_an_unfair_start_is_named():
    lopsided = [place | {"holder": "red"} for place in LADDER["places"][:4]] + LADDER["places"][4:]
    (advice,) = tried(LADDER | {"places": lopsided, "ending": {"last_round": 2}}, 30).advice[:1]
    assert advice.text.startswith("The starts are unfair. Red won")
    assert advice.remedy.startswith("Give Blue another rung")


def test_a_runaway_leader_is_named_with_the_setting_that_cures_it():
    league = PRESETS["league"].pack(0) | {
        "tables": [SNOWBALL],
        "tallies": [],
        "schedule": [{"round": 1, "points": 500}],
    }
    assert [each.path for each in tried(league, 50).advice] == [("most_for_good",)]
    assert tried(league | {"most_for_good": 0}, 50).advice == ()


def test_a_trial_is_run_through_the_api_and_its_advice_leads_to_the_setting(author, api_for, monkeypatch):
    he, api = author("hex-empires"), api_for("umpire")
    he.answer("extras/purchase-fortify", {"row.cost": 99_000})
    he.answer("ending", {"ending.last_round": 2, "ending.score": ""})
    address = f"/api/v1{he.root}trials/"
    assert api.post(address, {"nights": 3}).status_code == 422
    monkeypatch.setattr(running, "CAMPAIGNS", 3)
    number = api.post(address, {"players": 3}).json()["id"]
    while running.play.run_slice() is not None:
        pass
    found = api.get(f"{address}{number}/").json()["conquest_report"]
    assert (found["players"], found["lengths"]) == (4, {"2": 3})
    page = he.client.get(f"{he.root}trial/{number}/").text
    assert f'{he.root}extras/purchase-fortify/#at-purchases-1">Nobody could ever buy Fortifications.' in page
