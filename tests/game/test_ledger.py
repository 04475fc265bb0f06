"""What is stored: the dice, the caches, corrections, and the commands that play and check a campaign."""

import hashlib
import hmac
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from campaign.game import audit, dice, sample, serialize
from campaign.models import Battle, Campaign, ClosedBound, Entry, Pin, Roll
from scenarios.registry import SCENARIOS
from tests.support.club import figures

pytestmark = [pytest.mark.quick, pytest.mark.both_databases]


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_a_thousand_dice_cost_a_few_queries_and_each_falls_once(club, django_assert_max_num_queries):
    campaign, keys = club.campaign, [f"income.1.c{n}.gold.2d6x10.1" for n in range(1000)]
    first, again = dice.StoredDice(campaign), dice.StoredDice(campaign)
    with django_assert_max_num_queries(25):
        faces = [first.roll(key, 6) for key in keys]
        first.save()
    secret = campaign.seals.get(number=campaign.seal).secret
    assert faces == [dice.face(secret, key, 6) for key in keys]
    campaign.seals.update(secret="another")
    assert [again.roll(key, 6) for key in [*keys, "more", "more"]][:1000] == faces
    again.save()
    assert list(campaign.rolls.values_list("number", "key")) == list(enumerate([*keys, "more"], 1))


def test_a_lot_is_drawn_by_the_server_even_with_table_dice(found):
    rolls = dice.StoredDice(found(dice="table").campaign)
    assert (rolls.ready("lot.1.1"), rolls.ready("income.1.c4.gold.2d6x10")) == (True, False)


def test_anyone_can_check_a_roll_once_its_bound_has_closed(found):
    club = found(public=True)
    promised = club.get(None).json()["seal"]
    club.fight(score=(200, 0))
    assert promised["secret"] is None
    assert [roll["secret"] for roll in club.everything(None, "rolls/")] == [None, None]
    club.close()
    rolls = club.everything(None, "rolls/")
    assert len(rolls) == 2
    for roll in rolls:
        secret = roll["secret"].encode()
        assert hashlib.sha256(secret).hexdigest() == promised["secret_hash"]
        assert int(hmac.new(secret, f"{roll['key']}:0".encode(), "sha256").hexdigest(), 16) % 100 + 1 == roll["value"]
    assert club.get(None).json()["seal"]["secret_hash"] != promised["secret_hash"]


def test_every_face_comes_up_about_as_often():
    counts = Counter(dice.face("secret", str(key), 6) for key in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_a_number_that_would_bias_the_die_is_thrown_away(monkeypatch):
    digests = iter([b"\xff" * 32, (41).to_bytes(32)])
    monkeypatch.setattr(hmac, "digest", lambda *arguments: next(digests))
    assert dice.face("secret", "key", 100) == 42


def test_a_state_of_another_version_is_folded_afresh_and_never_judged_again(club, monkeypatch):
    club.both_invaders_win()
    club.close()
    before, past = club.get("pole").json(), club.get("pole", "?bound=1").json()
    Campaign.objects.update(state="{}", stamp="upgraded")
    ClosedBound.objects.update(state="{}")
    upgraded = replace(SCENARIOS["poland-1939"], state_version=99, check=None, decide=None)
    monkeypatch.setattr("campaign.game.serialize.SCENARIOS", {"poland-1939": upgraded})
    assert (club.get("pole").json(), club.get("pole", "?bound=1").json()) == (before, past)
    assert club.campaign.state_version == 99


def test_an_amendment_is_previewed_then_changes_every_account_of_the_past(found):
    club = found(dice="table")
    battle = club.fight(score=(100, 0))
    club.do("german", "enter_roll", value=45)
    club.close()
    club.fight(start=None, town="kutno")
    amendment = {"type": "amend", "battle": battle, "reason": "The scores were swapped", **figures(0, 40)}
    tag = club.get("pole")["ETag"]

    assert club.post("german", "actions/", **amendment).status_code == 403
    seen = club.post("umpire", "actions/?preview=true", **amendment).json()
    assert "Płock is no longer pinned." in seen["changes"]
    assert "Third Army no longer holds Plus 50." in seen["changes"]
    assert club.get("pole")["ETag"] == tag
    assert club.post("umpire", "actions/", **amendment, previewed="another").status_code == 409
    state = club.post("umpire", "actions/", **amendment, previewed=seen["previewed"]).json()["state"]

    assert club.get("pole")["ETag"] != tag
    assert (state["commands"][0]["awards"], state["battles"][0]["allowance"]["invader"]) == ([], 1050)
    assert club.get("pole", "battles/1/").json()["winner"] == "pole"
    assert "plock" not in [pin["town"] for pin in club.get("pole", "?bound=1").json()["state"]["pins"]]
    assert not Pin.objects.filter(town="plock").exists()
    log = club.everything("pole", "log/")
    assert log[-1]["detail"] == "The scores were swapped"
    assert "Płock falls to Third Army" not in [line["text"] for line in log]
    assert audit.faults(club.campaign.pk) == []


def test_the_log_tells_when_the_umpire_sets_a_rule_aside(club):
    club.do("german", "jump_off", town="mlawa")
    far = {"invader": "german", "pole": "pole", "town": "lwow"}
    assert club.send("german", "book", **far, waive=True).status_code == 409
    assert club.send("umpire", "book", **far).json()["waivable"] is True
    club.do("umpire", "book", **far, waive=True)
    assert club.everything("pole", "log/")[-1]["text"] == "The umpire sets aside P7 for this"


def test_the_ledger_holds_no_names(found):
    club = found(cast={"third_army": "german", "army_modlin": "polish"})
    club.fight("third_army", pole="army_modlin", score=(200, 0))
    club.close()
    kept = str([list(model.objects.values()) for model in (Entry, Roll, Battle, ClosedBound, Campaign)])
    assert "plock" in kept
    assert [name for name in ("third_army", "army_modlin", "Third Army") if name in kept] == []


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda: Pin.objects.filter(town="plock").delete(), "the pins differ"),
        (lambda: Battle.objects.update(facts={}), "a battle differs"),
        (lambda: Roll.objects.update(value=0), "does not follow from the secret"),
        (lambda: Roll.objects.all().delete(), "does not use roll"),
        (lambda: Entry.objects.filter(number=2).update(replaced=[]), "differs from its correction"),
        (lambda: Campaign.objects.update(state=ClosedBound.objects.get().state), "the stored state differs"),
        (lambda: Entry.objects.filter(number=5).delete(), "cannot be read"),
    ],
)
def test_verify_finds_damage(club, damage, words):
    club.fight(score=(200, 0))
    club.close()
    assert "Campaigns checked: 1" in run("verify")
    damage()
    with pytest.raises(CommandError, match=words):
        run("verify")


@pytest.mark.django_db(transaction=True)
def test_verify_neither_holds_up_a_result_nor_takes_it_for_damage(club, monkeypatch):
    battle, story_of = club.book(), serialize.events_of

    def report():
        club.do("german", "report", battle=battle, **figures(200))
        connection.close()

    def after_a_report(campaign):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(report).result()
        return story_of(campaign)

    monkeypatch.setattr(serialize, "events_of", after_a_report)
    assert audit.faults_by_slug() == {club.slug: []}
    assert club.state()["battles"][0]["status"] == "reported"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_long_demo_rests_between_transactions_and_comes_out_the_same(client, monkeypatch):
    whole, rests = run("demo", "--bounds", 3).splitlines()[-1], []

    def rest(seconds):
        latest = Campaign.objects.latest("pk")
        rests.append((connection.in_atomic_block, latest.bound, latest.seals.get(number=latest.seal).secret))

    monkeypatch.setattr(sample, "time", SimpleNamespace(monotonic=lambda: 0, sleep=rest))
    monkeypatch.setattr(sample, "BATCH_SECONDS", 0)
    parts = run("demo", "--bounds", 3).splitlines()[-1]
    secrets = dict(Campaign.objects.get(slug=whole).seals.values_list("bound", "secret"))
    assert rests == [(False, 2, secrets[2]), (False, 3, secrets[3])]
    one, other = (client.get(f"/api/v1/campaigns/{slug}/").json()["state"] for slug in (whole, parts))
    assert one == other


@pytest.mark.slow
@pytest.mark.one_database
def test_the_demo_has_every_invader_fight_in_every_bound_and_keeps_towns_open(db, client):
    slug = run("demo", "--players", 12, "--bounds", 20).splitlines()[-1]
    state = client.get(f"/api/v1/campaigns/{slug}/").json()["state"]
    assert (state["bound"], Battle.objects.count()) == (21, 10 * 20)
    assert 15 < max(counts["german"] + counts["soviet"] for counts in state["pin_counts"]) < 50
    run("verify")


@pytest.mark.slow
@pytest.mark.one_database
def test_one_seed_plays_one_demo(db, client):
    slugs = [run("demo", "--bounds", 2, "--map", "full", "--seed", seed).splitlines()[-1] for seed in (1, 1, 2)]
    first, again, other = (client.get(f"/api/v1/campaigns/{slug}/").json()["state"] for slug in slugs)
    assert first == again != other
