"""Reopening a campaign, and changing a house rule."""

import pytest

from campaign.game import audit, dice
from tests.game.test_looking import log
from tests.support.club import figures
from tests.support.forms import form_in

pytestmark = pytest.mark.both_databases


def change(club, rule, value, who="umpire"):
    return club.send(who, "change_house_rule", rule=rule, value=value, reason="The club voted")


def test_reopening_is_previewed_and_leaves_a_trace(club, client_for):
    club.fight()
    pins, umpire, page = club.do("umpire", "end_campaign", bound=1)["pins"], client_for("umpire"), club.page + "reopen/"
    assert club.send("german", "reopen", reason="More").status_code == 403
    assert page in umpire.get(club.page + "desk/").text
    form = form_in(umpire.get(page), "reopen") | {"reason": "Pressed by mistake"}
    assert "stays known" in umpire.post(page, form | {"_preview": ""}).text
    assert club.campaign.ended
    assert umpire.post(page, form).status_code == 302
    state = club.state()
    assert (state["ended"], state["bound"], state["pins"]) == (False, 2, pins)
    assert "The umpire reopens the campaign" in log(club)
    assert club.send("umpire", "take_back").status_code == 409
    assert club.send("umpire", "reopen", reason="Again").status_code == 409


@pytest.mark.one_database
def test_the_dispatch_of_an_end_links_to_the_result_only_while_there_is_one(club, client_for):
    def link():
        [line] = [each for each in club.everything("pole", "log/") if each["type"] == "campaign_ended"]
        assert client_for("pole").get(club.page + line["link"]).status_code == 200
        return line["link"]

    club.do("umpire", "end_campaign", bound=1)
    assert link() == "result/"
    club.do("umpire", "reopen", reason="One more night")
    assert link() == "standings/"


def spy(club, town):
    """The German uses intelligence, which is a secret roll, and then wins a victory, which is an open one."""
    battle = club.book(start=None, town=town)
    club.do("german", "declare_reconnaissance", battle=battle)
    club.do("german", "report", battle=battle, **figures(100))
    club.do("pole", "confirm", battle=battle)
    club.work()


def test_no_die_is_rolled_under_a_secret_that_an_end_revealed(club, client_for, monkeypatch):
    fair = dice.face
    monkeypatch.setattr(dice, "face", lambda secret, key, sides: 66 if sides == 100 else fair(secret, key, sides))
    club.fight(score=(100, 0))
    club.close()
    spy(club, "kutno")
    club.do("umpire", "end_campaign", bound=2)
    ended, first = club.get("pole").json(), club.everything("pole", "rolls/")
    known = {ended[seal]["secret_hash"] for seal in ("seal", "secret_seal")}
    assert [roll["sides"] for roll in first] == [100, 100, 6]

    club.do("umpire", "reopen", reason="One more night")
    spy(club, "torun")
    going = club.get("pole").json()
    for seal in ("seal", "secret_seal"):
        assert (going[seal]["secret"], going[seal]["secret_hash"] in known) == (None, False)
    [new] = [roll for roll in club.everything("pole", "rolls/") if roll not in first]
    assert (new["sides"], new["secret"], new["secret_hash"]) == (100, None, going["seal"]["secret_hash"])
    assert all(roll in club.everything("pole", "rolls/") for roll in first), "what was revealed stays so"
    page = client_for("pole").get(club.page + "dice/").text
    assert going["secret_seal"]["secret_hash"] in page
    assert ended["secret_seal"]["secret"] in page

    club.do("umpire", "end_campaign", bound=3)
    *_others, old, later = club.everything("pole", "rolls/")
    assert (old["secret_hash"], later["secret_hash"]) == tuple(x["secret_seal"]["secret_hash"] for x in (ended, going))
    assert later["value"] == fair(later["secret"], later["key"], 6)
    assert audit.faults(club.campaign.pk) == []


def test_one_that_ended_at_its_last_bound_gets_another_and_its_unthrown_dice_back(found):
    club = found(dice="table", house_rules={"last_bound": 1})
    club.fight(score=(100, 0))
    assert club.close()["ended"]
    assert change(club, "last_bound", 5).status_code == 409
    club.do("umpire", "reopen", reason="One more night")
    assert club.get("pole").json()["house_rules"]["last_bound"] == 2
    assert club.do("german", "enter_roll", value=45)["commands"][0]["awards"]
    assert club.close()["ended"]
    club.do("umpire", "reopen", reason="And more")
    assert change(club, "last_bound", None).status_code == 200
    assert not club.close()["ended"]
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.one_database
def test_a_rule_is_changed_on_its_page_and_the_rules_page_follows(club, client_for):
    umpire, page = client_for("umpire"), club.page + "house-rules/?rule=points"
    booked = club.book()
    form = form_in(umpire.get(page), "change_house_rule") | {"value": "1,500", "reason": "Longer evenings"}
    wrong = umpire.post(page, form | {"value": "lots"})
    assert (wrong.status_code, "not a whole number" in wrong.text, "Longer evenings" in wrong.text) == (422, True, True)
    assert "“1,500” instead of “1,000”" in umpire.post(page, form | {"_preview": ""}).text
    assert umpire.post(page, form).status_code == 302
    assert "<b>1,500</b>" in client_for("pole").get(club.page + "rules/").text
    later = club.book("soviet", "ostrog", "luck", pole="german")
    assert {x["id"]: x["allowance"]["invader"] for x in club.state()["battles"]} == {booked: 1000, later: 1500}


def test_the_past_keeps_its_rule_even_when_it_is_amended_or_the_worker_is_slow(club):
    battle = club.book()
    club.do("german", "report", battle=battle, **figures(40))
    club.do("pole", "confirm", battle=battle)
    assert change(club, "winning_draw_counts", False).status_code == 200
    club.fight("soviet", "ostrog", "luck")
    assert [pin["town"] for pin in club.state()["provisional"]] == ["plock"]
    for number in (1, 2):
        club.do("umpire", "amend", battle=number, reason="Misread", **figures(41))
    assert [pin["town"] for pin in club.state()["provisional"]] == ["plock"]
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.parametrize(
    ("rule", "value", "status", "words"),
    [
        ("map", "full", 409, "pins stand on this map"),
        ("last_bound", 1, 409, "closed already"),
        ("negation_costs_pin", False, 409, "Close the bound first"),
        ("points", 0, 422, "too low"),
        ("points", True, 422, "not a whole number"),
        ("points", 1000, 422, "as it stands"),
        ("advance", "anywhere", 422, "not a choice"),
        ("weather", 1, 422, "no house rule"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_in_words(club, rule, value, status, words):
    club.close()
    club.both_invaders_win()
    reply = change(club, rule, value)
    assert (reply.status_code, words in reply.text) == (status, True), reply.text
    assert change(club, rule, value, "german").status_code == 403
