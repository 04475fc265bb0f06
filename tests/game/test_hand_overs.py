"""After a hand-over, the past still names whoever made it."""

import csv

import pytest

import maproom
from tests.support.club import figures
from tests.support.forms import words_in
from tests.transfer import games

pytestmark = [pytest.mark.quick, pytest.mark.both_databases]


def hand_on(club, giver, taker):
    club.api(taker)
    assert club.post("umpire", "hand-overs/", player=giver, username=taker).status_code == 200


@pytest.fixture
def handed(found):
    """Tenth fights battle 1, and books battle 2. Eighth takes over and fights it, and Third takes over from him."""
    club = found(cast={"tenth": "german", "pole": "polish"})
    club.fight("tenth")
    club.close()
    battle = club.book("tenth", None, "kutno")
    hand_on(club, "tenth", "eighth")
    club.do("eighth", "report", battle=battle, **figures(40))
    hand_on(club, "eighth", "third")
    club.do("pole", "confirm", battle=battle)
    club.work()
    return club


def test_a_battle_names_whoever_fought_it(handed, client_for, tmp_path):
    handed.do("umpire", "amend", battle=1, reason="Miscounted", **figures(60))
    assert [each["invader"] for each in handed.everything("pole", "battles/")] == ["tenth", "eighth"]
    assert [each["invader"] for each in handed.state()["battles"]] == ["eighth"]
    rows = csv.DictReader(handed.get("pole", "battles.csv").text.splitlines())
    assert [row["Invader's players"] for row in rows] == ["tenth", "eighth"]
    for page in ("battles/1/", "gazette/1/"):
        words = words_in(client_for("pole").get(handed.page + page))
        assert ("tenth" in words, "eighth" in words, "third" in words) == (True, False, False), page
    (tmp_path / "export").write_bytes(games.exported(handed))
    assert [each["invader"] for each in maproom.read_export(tmp_path / "export").battles()] == ["tenth", "eighth"]


def test_its_write_up_is_for_whoever_fought_it(handed):
    def writes(who, battle):
        return handed.api(who).put(f"{handed.url}battles/{battle}/write-up/", {"text": "Crossed"}).status_code == 200

    able = [(who, battle) for who in ("tenth", "eighth", "third") for battle in (1, 2) if writes(who, battle)]
    assert able == [("tenth", 1), ("eighth", 2)]


@pytest.mark.parametrize(("cast", "giver", "taker"), [("umpire", "umpire", "heir"), ("tenth", "tenth", "umpire")])
def test_an_umpire_who_changes_places_is_named_as_the_one_who_did_it(found, cast, giver, taker):
    club = found(cast={cast: "german"})
    hand_on(club, giver, taker)
    line = club.everything("umpire", "log/")[-1]
    assert (line["text"], line["by"]) == (f"{taker} takes over from {giver}", "umpire")


def test_an_idempotency_key_stays_with_the_person_and_not_with_his_place(found):
    def report(who, points):
        sent = bodies.setdefault(who, figures(points) | {"revision": club.state()["battles"][0]["revision"]})
        return club.post(who, "actions/", {"Idempotency-Key": "1"}, type="report", battle=1, **sent)

    club, bodies = found(cast={"tenth": "german", "pole": "polish"}), {}
    club.book("tenth")
    assert report("tenth", 40).status_code == 200
    for giver, taker, points in (("tenth", "eighth", 50), ("eighth", "third", 60)):
        hand_on(club, giver, taker)
        assert report(taker, points).json()["state"]["battles"][0]["result"]["score"]["invader"] == points
    head = club.campaign.head
    assert (report("tenth", 40).status_code, report("eighth", 50).status_code, club.campaign.head) == (200, 200, head)
