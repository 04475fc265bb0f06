from fractions import Fraction
from io import BytesIO
from itertools import pairwise

import pytest

from campaign.files import map_pictures
from campaign.game import tasks
from campaign.infra import jobs
from campaign.maps.heat import SHADES
from campaign.workshop import drafts
from campaign.workshop.mapping import backing
from campaign.workshop.models import Trial
from campaign.workshop.trials import running
from scenarios.battles.trial import spread
from scenarios.pin_campaign import packs
from scenarios.pin_campaign.house_rules import HouseRules
from scenarios.pin_campaign.pack import Both, Pack
from scenarios.pin_campaign.trial.outcome import Outcome
from scenarios.pin_campaign.trial.plan import Plan
from scenarios.pin_campaign.trial.playing import Playthrough
from scenarios.pin_campaign.trial.report import report
from scenarios.registry import SCENARIOS
from tests.club.stories.samples import quarters, saved

SMALL = {"players": 2, "nights": 2}
FORM = SMALL | {"games": "one", "odds": "square", "aim": "anywhere", "seed": 1}
FORM |= {"rules-points": 1000, "rules-advance": "linked"}


def road(towns=6, **shares):
    """Towns in a row, with the jump-off at one end and the capital at the other."""
    pack = packs.blank()
    pack["towns"] = [{"id": f"t{at}", "name": f"<Town {at}>", "lat": 50 + at % 2, "lon": at} for at in range(towns)]
    pack["towns"][0]["frontier"], pack["towns"][-1]["rank"] = "red", "capital"
    pack["maps"]["main"]["links"] = list(pairwise(town["id"] for town in pack["towns"]))
    for field in pack["fields"].values() if shares else ():
        field["shares"] = shares
    return pack


def road_on_a_picture():
    pack = road(8)
    pack["backdrop"]["picture"] = map_pictures.keep(BytesIO(saved(quarters((800, 500))))).model_dump()
    for at, town in enumerate(pack["towns"]):
        town.update(lat=None, lon=None, x=60 + 95 * at, y=150 + at % 2 * 200)
    return pack


def tried(document, campaigns, rules=None, **settings):
    pack, outcome = Pack.model_validate(document), Outcome()
    rules = HouseRules(map=next(iter(pack.maps)), **rules or {})
    for number in range(campaigns):
        outcome = outcome.adding(Playthrough(SCENARIOS["poland-1939"], pack, rules, Plan(**settings), number).nights())
    return report(outcome, pack.boards[rules.map])


@pytest.fixture
def queue(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "_in_line", set())
    monkeypatch.setattr("celery.Celery.send_task", lambda app, task, args, queue: sent.append((queue, *args)))
    return sent


@pytest.fixture
def draft(member):
    return drafts.create(member("maker"), road())


def finish():
    while running.play.run_slice() is not None:
        pass


@pytest.mark.slow
@pytest.mark.parametrize(("odds", "chance"), [("square", "4/5"), ("proportion", "2/3"), ("even", "1/2")])
def test_twice_the_points_wins_as_often_as_the_page_says(odds, chance):
    assert Plan(odds=odds).invaders_chance(Both(invader=1000, pole=500)) == Fraction(chance)
    found = tried(road(invader=2, pole=1), 400, players=2, nights=1, odds=odds)
    lost = {town.id: town.lost for town in found.towns}
    # The jump-off is free, and one battle can win only the next town. 30 is three standard deviations.
    assert (lost["t0"], lost["t2"]) == (400, 0)
    assert abs(lost["t1"] - 400 * Fraction(chance)) < 30


def test_nothing_holds_back_an_overwhelming_invader_or_helps_a_hopeless_one():
    strong = tried(road(invader=100, pole=1), 5, players=4, nights=8, games="two")
    assert (strong.fallen, strong.held, strong.towns_taken.low, strong.cities_taken.low) == (5, 0, 6, 1)
    weak = tried(road(invader=1, pole=100), 5, players=2, nights=4)
    assert (weak.fallen, weak.held, weak.won, weak.battles.usual) == (0, 5, 0, 4)


def test_a_margin_below_the_first_band_wins_nothing():
    pack = road(invader=100, pole=1)
    pack["scoring"]["bands"] = [{"outcome": "victory", "name": "Victory", "margin": 251, "rolls": 1}]
    assert tried(pack, 10, **SMALL).towns_taken.high == 1


def test_poland_is_seeded_and_making_for_cities_takes_more_of_them():
    poland, club = packs.read("poland_1939"), {"players": 6, "nights": 5}
    wandering = tried(poland, 10, **club)
    assert wandering == tried(poland, 10, **club) != tried(poland, 10, seed=2, **club)
    assert tried(poland, 10, aim="cities", **club).cities_taken.usual > wandering.cities_taken.usual
    assert wandering.battles == spread([15])


def test_the_spread_leaves_out_a_tenth_at_each_end():
    assert spread(range(100, 0, -1)).model_dump() == {"low": 11, "usual": 51, "high": 90}


def test_the_shades_keep_their_order_in_greyscale():
    greys = [sum(w * c for w, c in zip((0.3, 0.59, 0.11), bytes.fromhex(s.colour[1:]), strict=True)) for s in SHADES]
    assert all(lighter - darker > 25 for lighter, darker in pairwise(greys))


def test_slices_take_turns_with_other_jobs_and_a_lost_queue_changes_nothing(draft, queue, monkeypatch):
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)
    trial = running.start(draft, Plan(**SMALL), {})
    tasks.sweep()
    for played in (1, 2, 3):
        tasks.run_job(*queue.pop()[1:])
        trial.refresh_from_db()
        assert (trial.played, len(queue), queue[0][0]) == (played, 1, "slow")
    queue.clear()
    tasks.sweep()
    while queue:
        tasks.run_job(*queue.pop()[1:])
    trial.refresh_from_db()
    assert trial.report == tried(road(), 100, **SMALL).model_dump(mode="json")


def test_the_page_shows_progress_then_the_report_and_says_when_the_pack_has_changed(draft, client_for):
    client, start = client_for("maker"), draft.get_absolute_url() + "trial/"
    assert client.get(start).status_code == 200
    address = client.post(start, FORM).url
    assert client.post(start, FORM).url == address
    assert "Look again" in client.get(address).text
    finish()
    page = client.get(address).text
    assert all(words in page for words in ('class="heat"', "&lt;Town 0&gt;", "1,000 : 600", "74&nbsp;%"))
    assert "A winning draw counts as a win: No." in page
    assert not any(words in page for words in ("<Town", "http-equiv", "has changed"))
    drafts.change(draft, 1, "Name", lambda pack: pack.update(name="Another"))
    assert "The pack has changed" in client.get(address).text
    assert client_for("other").get(address).status_code == 404
    assert client.post(address).url == address
    client.post(address, {"forget": ""})
    assert not Trial.objects.exists()


def test_a_trial_that_is_cancelled_in_mid_slice_stays_cancelled(draft, client_for, monkeypatch):
    trial, client, sliced = running.start(draft, Plan(**SMALL), {}), client_for("maker"), running._slice
    monkeypatch.setattr(running, "_slice", lambda row: client.post(trial.get_absolute_url()) and sliced(row))
    finish()
    assert not Trial.objects.exists()


def test_a_failure_is_told_and_not_tried_for_ever(draft, client_for, monkeypatch):
    trial = running.start(draft, Plan(**SMALL), {})
    monkeypatch.setattr(running, "RUNNERS", None)
    assert running.play.run_slice() is None
    monkeypatch.undo()
    assert "The trial stopped" in client_for("maker").get(trial.get_absolute_url()).text
    assert running.start(draft, Plan(**SMALL), {}) != trial


def test_a_trial_keeps_its_picture_for_its_maker_alone(member, client_for, monkeypatch):
    draft = drafts.create(member("maker"), road_on_a_picture())
    address = running.start(draft, Plan(**SMALL), {}).get_absolute_url() + "picture.jpg"
    drafts.change(draft, 1, "Picture", lambda pack: pack["backdrop"].update(picture=None)).steps.all().delete()
    monkeypatch.setattr(backing, "A_DAY", -60)
    backing.clear_unused()
    assert client_for("maker").get(address).content.startswith(b"\xff\xd8")
    assert client_for("other").get(address).status_code == 404


def test_limits(draft, member, client_for, monkeypatch):
    client, start = client_for("maker"), draft.get_absolute_url() + "trial/"
    too_long = client.post(start, FORM | {"nights": 31})
    assert (too_long.status_code, 'value="31"' in too_long.text) == (422, True)
    client.post(start, FORM)
    assert "is still running" in client.post(start, FORM | {"seed": 2}).text
    monkeypatch.setattr(running, "MOST_AT_ONCE", 1)
    other = drafts.create(member("other"), road()).get_absolute_url() + "trial/"
    assert "the most that it does at once" in client_for("other").post(other, FORM).text
    for seed in range(2, 10):
        Trial.objects.update(status=Trial.DONE)
        client.post(start, FORM | {"seed": seed})
    assert [trial.plan["seed"] for trial in Trial.objects.all()] == [9, 8, 7, 6, 5, 4]
    unfinished = drafts.create(member("maker"), packs.blank()).get_absolute_url() + "trial/"
    assert client.post(unfinished, FORM).status_code == 409


def test_the_api(draft, api_for):
    api, address = api_for("maker"), f"/api/v1/packs/{draft.pk}/trials/"
    for wrong in ({"players": 41}, {"house_rules": {"map": "moon"}}):
        assert api.post(address, wrong, format="json").status_code == 422
    started = api.post(address, SMALL | {"house_rules": {"last_bound": 1}}, format="json")
    assert (started.status_code, started.json()["report"]) == (202, None)
    finish()
    own = f"{address}{started.json()['id']}/"
    done = api.get(own).json()
    assert (done["status"], done["report"]["towns"][0]["id"], len(done["report"]["nights"])) == ("done", "t0", 2)
    assert api.get(address).json()["results"] == [done]
    assert api_for("other").delete(own).status_code == 404
    assert (api.delete(own).status_code, api.get(own).status_code) == (204, 404)
