"""What the checks name, where their links lead, and that a pack which passes them can be played to its end."""

import json
import os
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from campaign.workshop import drafts
from campaign.workshop.findings import findings_in
from campaign.workshop.schema import published
from scenarios.conquest.authoring.examining import admit, complete, examine
from scenarios.conquest.house_rules import from_pack
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.trial.plan import ConquestPlan
from scenarios.conquest.trial.playing import Playthrough
from scenarios.core.messages import Refusal
from scenarios.registry import SCENARIOS
from tests.scenarios.conquest import conquest_invariants, packs
from tests.workshop.samples import put
from tests.workshop.sheets import Tab
from tests.workshop.test_mutations import mutate

ROUNDS = int(os.environ.get("MAPROOM_TEST_SEEDS", "2"))
GAP = {"id": "luck", "name": "Luck", "when": "win", "dice": "2d6", "rows": [{"up_to": 9, "text": "None"}]}
RED_ONLY = {f"places.{at}.holder": "red" for at in (2, 3, 4)}
ALL_HOMES = {f"places.{at}.home": True for at in range(37)}
UNPAID = {"kinds.1.income": {}}
BARTER = UNPAID | {
    "counters": [{"id": id, "name": id, "of": "side"} for id in ("gold", "iron")],
    "purchases.0.effect": {"do": "counter", "counter": "iron", "by": 200},
    "purchases.1.counter": "iron",
    "purchases.1.effect": {"do": "counter", "counter": "gold", "by": 200},
}
"""Each of two counters buys the other, and nothing gives either."""


def changed(preset, changes):
    document = complete(PRESETS[preset].pack(4))
    for path, value in changes.items():
        put(document, path, value)
    return complete(document)


@pytest.mark.parametrize(
    ("preset", "changes", "text", "severity", "link"),
    [
        ("ladder", RED_ONLY | {"front": False}, "nothing to attack for Red", "error", "ground/list/#at-places"),
        ("ladder", RED_ONLY, "nothing to attack for Red", "error", "ground/list/#at-places"),
        ("ladder", {"places.2.home": True}, "nothing to attack for Blue", "error", "ground/list/#at-places"),
        ("hex-empires", ALL_HOMES, "nobody has anything to attack", "error", "map/#at-places"),
        ("hex-empires", {"links": []}, "Red would have nothing to attack next door", "warning", "map/#at-places"),
        ("ladder", {"ending": {"score": 6}}, "the most that a side can have is 5", "error", "ending/#at-ending-score"),
        ("ladder", {"ending.score": 6}, "Nobody can reach the winning score", "warning", "ending/#at-ending-score"),
        (
            "hex-empires",
            {"ending": {"every_place": True}},
            "a home never changes",
            "error",
            "ending/#at-ending-every_place",
        ),
        ("hex-empires", {"ending.score_from": 11}, "after the last", "warning", "ending/#at-ending-score_from"),
        ("league", {"ending": {}}, "Nothing ends the campaign", "warning", "ending/#at-ending-last_round"),
        ("hex-empires", UNPAID, "Nothing pays for “Mercenaries”", "error", "extras/counter-gold/#at-counters-0-start"),
        ("hex-empires", BARTER, "Nothing pays for “Mercenaries”", "error", "extras/counter-gold/#at-counters-0-start"),
        (
            "hex-empires",
            {"counters.0.retired": True},
            "Nothing pays for “Mercenaries”",
            "error",
            "extras/purchase-mercenaries/#at-purchases-0",
        ),
        ("league", {"tables": [GAP]}, "no row has a roll above 9", "error", "extras/table-luck/#at-tables-0-rows"),
        (
            "hex-empires",
            {"kinds.1.income.gold": "2d"},
            "“2d” will not do as dice",
            "error",
            "extras/income/#at-kinds-1",
        ),
        ("hex-empires", {"counters.0.of": "player"}, "Income goes to a side", "error", "extras/income/#at-kinds-1"),
        ("league", {"results.0.winner.league": 10**6}, "the most is 100,000", "error", "wins/#at-results-0"),
        ("league", {"schedule": [{"round": 2, "points": 5}]}, "its rounds must rise", "error", "battles/#at-schedule"),
    ],
)
def test_a_check_names_the_fault_and_leads_to_where_it_is_mended(
    member, client_for, preset, changes, text, severity, link
):
    draft = drafts.create(member("maker"), changed(preset, changes))
    found = next(each for each in findings_in(draft.document) if text in each.text)
    assert (found.severity, found.link) == (severity, link)
    page = Tab(client_for("maker"), draft.get_absolute_url() + link.partition("#")[0])
    assert text in page.text
    assert found.anchor in page.ids or found.page == "map"


@pytest.mark.parametrize(
    "changes",
    [
        UNPAID | {"counters.0.by_umpire": True},
        UNPAID | {"counters.0.start": 150},
        BARTER | {"counters.0.start": 100},
    ],
)
def test_a_purchase_can_be_paid_for_by_the_umpire_from_the_start_or_by_another(changes):
    assert examine(changed("hex-empires", changes)) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"places": [None] * 501}, "501 places, and the most is 500"),
        ({"links": [None] * 5001}, "5,001 links, and the most is 5,000"),
        ({"sides": [None] * 13}, "13 sides, and the most is 12"),
        ({"counters": [None] * 13}, "13 counters, and the most is 12"),
        ({"tables": [GAP | {"rows": [None] * 101}]}, "101 rows, and the most is 100"),
        ({"summary": "x" * 501}, "501 characters, and the most is 500"),
        (
            {"purchases": [{"id": "a", "name": "A", "counter": "b", "cost": 1, "effect": {"do": "run"}}]},
            "one of: next_battle",
        ),
    ],
)
def test_a_pack_past_a_limit_is_refused_with_the_cause_before_its_rows_are_read(changes, cause):
    with pytest.raises(Refusal, match=cause):
        admit(PRESETS["league"].pack(0) | changes)


def test_the_published_schema_is_the_models():
    file = Path(__file__).parents[3] / "docs/conquest.schema.json"
    assert json.loads(file.read_text()) == json.loads(published("conquest"))


def mutated(document, chance):
    """Besides wrong values, switch a mechanism on or off."""
    if chance.random() < 0.7:
        return mutate(document, chance)
    flags = {"front": (True, False), "more_decks": (True, False), "deal": (0, 1, 20), "rewarded": (None, 1)}
    flags |= {"reach": ("anywhere", "adjacent"), "map": ("none", "points"), "most_for_good": (None, 0, 50)}
    name = chance.choice(list(flags))
    document[name] = chance.choice(flags[name])
    return None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7 * ROUNDS))
def test_a_pack_that_is_changed_at_random_is_refused_or_played_to_its_end(member, client_for, seed):
    chance, name = Random(seed), [*PRESETS, "marches", "free-for-all"][seed % 7]
    fit, unfit = (
        complete(packs.pack(name).model_dump(mode="json")) | {"backdrop": complete({"name": "x"})["backdrop"]},
        [],
    )
    for _change in range(80):
        mutated(document := deepcopy(fit), chance)
        try:
            document = complete(document)
        except Refusal:
            continue
        findings = examine(document)
        assert all(each.text.isprintable() and each.path[0] in document for each in findings)
        fit, unfit = (fit, [*unfit, document]) if any(each.is_error for each in findings) else (document, unfit)
    for document in unfit[-3:]:
        with pytest.raises(Refusal):
            admit(document)
        root = drafts.create(member("maker"), document).get_absolute_url()
        for link in ("", findings_in(document)[0].link.partition("#")[0]):
            assert client_for("maker").get(root + link).status_code == 200
    pack = admit(fit)
    playing = Playthrough(SCENARIOS["conquest"], pack, from_pack(pack), ConquestPlan(players=5, seed=seed + 1), 0)
    run = playing.run()
    assert playing.state.ended
    assert run.finished or not 0 < (pack.ending.last_round or 0) <= run.rounds
    conquest_invariants.check_state(playing.state)
