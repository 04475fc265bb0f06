"""Q14: once the umpire has changed the pack, the server shows the new one everywhere."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

import maproom
from campaign.club import deletion
from campaign.club.stories import replays
from campaign.game import audit, ledger
from campaign.models import Campaign, Map
from campaign.transfer.exports import upload_check
from campaign.transfer.exports.envelope import ExportError
from tests.conquest.club import CAST, SECRET, valley
from tests.transfer import games
from tests.web.crawl import crawl

PURPLE = "#55267d"
EDITS = {
    "name": "Wider Valley",
    "words": {"round": "season"},
    "sides": {"red": {"name": "Crimson", "colour": PURPLE}},
    "places": {"isle": {"kind": "city", "x": 0, "y": 2}, "ford": {"name": "Deep Ford"}, "keep": {"retired": True}},
}


@pytest.fixture
def changed(found, client_for):
    """Red takes the keep in round 1. It is retired in round 2, when everything has been shown and so cached."""
    club = found(public=True, house_rules={"force_lists": True})
    club.fight(place="keep")
    club.close()
    club.book("blue", "red", "keep")
    for address in ("", "?bound=1", "overlay/", "rules/"):
        assert client_for("red").get(club.page + address).status_code == 200
    club.change_pack(**EDITS)
    return club


def test_the_pack_that_is_served_is_the_new_one_and_starts_a_campaign(changed, found):
    pack = changed.get(None, "pack/").json()
    assert {"id": "isle", "kind": "city", "home": False}.items() <= pack["places"][-1].items()
    assert changed.api(None).get("/api/v1/campaigns/").json()["results"][0]["pack_name"] == "Wider Valley"
    assert changed.get(None).json()["pack_name"] == "Wider Valley"
    assert found(name="Next year", pack=pack).get("red", "pack/").json() == pack


@pytest.mark.parametrize("query", ["", "?bound=0", "?bound=1"])
def test_every_round_is_drawn_on_the_new_board(changed, client_for, query):
    towns = {
        x["properties"]["town"]: x["properties"] for x in changed.get(None, f"map.geojson{query}").json()["features"]
    }
    assert ("isle" in towns, "keep" in towns, towns["ford"]["name"], towns["ford"]["side"]) == (
        True,
        False,
        "Deep Ford",
        "red",
    )
    for drawn in (changed.get(None, f"map.svg{query}"), client_for("red").get(changed.page + query)):
        assert [each in drawn.text for each in ("Isle", "Deep Ford", "Crimson", PURPLE)] == [True] * 4
        assert 'data-at="keep"' not in drawn.text
    assert "season" in changed.get(None, "map.svg?bound=1").text


def test_the_picture_and_the_replay_are_drawn_again(found):
    def pictures():
        assert club.get("red", "replay.gif").status_code == 202
        replays.draw.do(club.campaign.pk)
        drawn = [club.get("red", each).content for each in ("map.png?bound=1", "replay.gif")]
        assert [Image.open(io.BytesIO(each)).format for each in drawn] == ["PNG", "GIF"]
        return set(drawn)

    club = found()
    club.close()
    before = pictures()
    club.change_pack(**EDITS)
    assert before.isdisjoint(pictures())


def test_no_page_breaks_and_what_was_booked_can_be_finished(changed, client_for):
    unused = r"battles/3|/(caen|utah|allies|axis)/"
    crawl(changed, client_for("umpire"), "umpire", missing=unused)
    assert "The umpire has taken it out of play" in client_for("red").get(changed.page + "places/keep/").text
    changed.do("umpire", "report", battle=2, winner="attacker", confirm=True)
    changed.close()
    assert "keep" not in changed.holders()
    assert changed.holders("?bound=1")["keep"] == "red"


def test_it_lasts_through_a_correction_a_refold_and_an_export(changed, client_for, tmp_path):
    board = changed.campaign.map_id
    changed.do("red", "save_list", battle=2, units=[{"name": SECRET, "points": 100}])
    changed.do("umpire", "amend", battle=1, winner="defender", reason="The wrong way round")
    with ledger.writing(changed.campaign.pk) as book:
        book.refold()
    assert (changed.campaign.map_id, changed.counter("league")["blue"]) == (board, 3)

    clients = {who: client_for(who) for who in ("umpire", *CAST)}
    before, file = games.views(changed, clients, pages=False), tmp_path / "export"
    file.write_bytes(games.exported(changed))
    upload_check.check_here(file, (), any_pack=False)
    assert maproom.read_export(file).state("red") == changed.state("red")
    games.in_place_of(changed, games.imported(file.read_bytes()))
    after = games.views(changed, clients, pages=False)
    assert games.differences(before, after) == {}
    assert {who for (who, _address), (_status, text) in after.items() if SECRET in text} == {"red", "umpire"}
    assert (changed.campaign.map_id, changed.campaign.pack_name) == (board, "Wider Valley")
    changed.fight("green", "blue", "pit")
    assert audit.faults(changed.campaign.pk) == []


def test_an_upload_whose_changed_pack_could_not_be_played_is_refused(changed, tmp_path):
    records = games.records_of(games.exported(changed))
    [event] = [x for each in records for x in each.get("events", ()) if x["type"] == "pack_changed"]
    event["pack"]["draw"] = {"nonsense": 1}
    (tmp_path / "export").write_bytes(games.made_up(records))
    with pytest.raises(ExportError):
        upload_check.check_here(tmp_path / "export", (), any_pack=False)


def test_a_changed_pack_that_no_campaign_could_start_from_is_imported(found, tmp_path):
    club = found()
    club.change_pack(counters={"ore": {"of": "side"}}, purchases={"sword": {"counter": "ore", "cost": 1}})
    (tmp_path / "export").write_bytes(games.exported(club))
    upload_check.check_here(tmp_path / "export", (), any_pack=False)
    assert maproom.read_export(tmp_path / "export").state("red") == club.state("red")


def test_its_earlier_maps_go_with_a_deleted_campaign(changed):
    assert Map.objects.count() == 2
    Campaign.objects.update(deleted=timezone.now() - deletion.KEPT_FOR - timedelta(days=1))
    deletion.clear_expired()
    assert not Map.objects.exists()


def test_a_pack_with_the_most_places_and_links_can_be_changed(found):
    places = [{"id": f"p{n}", "name": f"Place {n}", "kind": "open"} for n in range(500)]
    links = [[f"p{n}", f"p{(n + step) % 500}"] for n in range(500) for step in range(1, 11)]
    club = found(pack=valley() | {"map": "none", "places": places, "links": links})
    assert club.change_pack(places={"p7": {"name": "Seventh"}})["places"][7]["name"] == "Seventh"


def test_a_preview_warns_of_an_end_that_the_change_puts_out_of_reach(found):
    club = found(preset="ladder", cast={"red": "red", "blue": "blue"})

    def warned(**action):
        reply = club.post("umpire", "actions/?preview=true", reason="Agreed", **action)
        assert reply.status_code == 200, reply.content
        return "Nobody can reach the winning score of 6: the most that a side can have is 5." in reply.text

    pack = club.get("umpire", "pack/").json()
    assert warned(type="change_pack", pack=pack | {"ending": pack["ending"] | {"score": 6}})
    assert not warned(type="change_house_rule", rule="winning_score", value=5)
    assert warned(type="change_house_rule", rule="winning_score", value=6)
    club.change_pack(kinds={pack["kinds"][0]["id"]: {"value": 2}})
    club.do("umpire", "change_house_rule", rule="winning_score", value=6, reason="Agreed")
    assert warned(type="change_pack", pack=pack), "the score is the house rule's, and not the pack's"
    club.do("umpire", "change_pack", pack=pack, reason="Agreed")
    assert not warned(type="change_pack", pack=pack | {"name": "Another"}), "this change is not the cause"


def test_a_change_to_when_a_table_is_rolled_is_told_in_words(found):
    club = found()
    table = {"when": "win", "dice": "d6", "rows": [{"up_to": 6, "text": "Rain"}]}
    club.change_pack(tables={"weather": table}, words={"side": "house"})
    club.change_pack(tables={"weather": {"when": "close", "rolled_for": "each_player"}})
    told = "Weather: rolled “at the close” instead of “after a win”, rolled for “each player” instead of “each house”."
    assert any(told in line["detail"] for line in club.everything("red", "log/"))
