"""Each player's own page, and the chronicle of a whole campaign."""

import io

import pytest

from campaign.club.stories import chronicles, photos
from tests.scenarios.conquest.clubs import start
from tests.support.club import CAST, figures
from tests.transfer.games import jpeg


def against(club, number):
    found = club.get("umpire", f"people/{number}/").json()["opponents"]
    return {each["player"]: [each[key] for key in ("played", "won", "drawn", "lost")] for each in found}


def write(club, who, battle, text):
    assert club.api(who).put(f"{club.url}battles/{battle}/write-up/", {"text": text}).status_code in (200, 201)


def test_a_person_has_one_record_over_his_commands_and_as_a_guest(found, client_for):
    club = found(cast=CAST | {"guest": "soviet"})
    club.do("german", "jump_off", town="mlawa")
    club.do("umpire", "book", invader="german", pole="pole", town="plock", invader_partners=["guest"])
    club.do("german", "report", battle=1, **figures(40, 0))
    club.do("pole", "confirm", battle=1)
    club.close()
    club.fight("soviet", "ostrog", "luck", pole="german")
    rows = {each["player"]: each for each in club.state()["people"]}
    assert {name: (each["played"], each["won"], each["lost"], each["pins"]) for name, each in rows.items()} == {
        "german": (2, 1, 1, 2),
        "soviet": (1, 1, 0, 1),
        "guest": (1, 1, 0, 0),
        "pole": (1, 0, 1, 0),
    }
    assert against(club, rows["german"]["number"]) == {"pole": [1, 1, 0, 0], "soviet": [1, 0, 0, 1]}
    assert against(club, rows["pole"]["number"]) == {"german": [1, 0, 0, 1], "guest": [1, 0, 0, 1]}

    photo = photos.add(club.campaign.players.get(number=2), 1, io.BytesIO(jpeg()), "The <b>bridge")

    def pages():
        return [client_for("pole").get(f"{club.page}people/{n}/").text for n in (2, 3)]

    assert [photo.code in page for page in pages()] == [False, False]
    photos.prepare.do(photo.pk)
    assert [photo.code in page and "The &lt;b&gt;bridge" in page for page in pages()] == [True, False]


@pytest.fixture
def league(found):
    club, _cast = start(found, "league", players=2, house_rules={"last_round": 30})
    for winner in ("attacker", None, "defender", "attacker"):
        club.do("umpire", "already_played", attacker="guards", defender="lancers", winner=winner, confirm=True)
    club.work()
    return club


def test_a_voided_battle_leaves_the_record(league):
    league.do("umpire", "void", battle=1, reason="Not played")
    assert against(league, 2) == {"lancers": [3, 1, 1, 1]}


def test_a_gazette_names_who_held_a_place_in_its_own_round(league, client_for):
    league.close()
    assert league.post("umpire", "hand-overs/", player="guards", name="Fifth Army").status_code == 200
    league.close()
    first, second = (client_for("lancers").get(f"{league.page}gazette/{n}/").text for n in (1, 2))
    assert ("The lead passes to guards" in first, "Fifth Army" in first, "Fifth Army" in second) == (True, False, True)


def test_the_chronicle_takes_the_fullest_write_ups_of_battles_that_stand(league, client_for, monkeypatch):
    monkeypatch.setattr(chronicles, "BEST", 1)
    for battle, text in {1: "Struck out. " * 9, 2: "Brief.", 3: "At some length."}.items():
        write(league, "guards", battle, text)
    league.do("umpire", "void", battle=1, reason="Not played")
    assert league.get("guards", "chronicle/").status_code == 404
    league.close()

    def told(query=""):
        page = client_for("lancers").get(f"{league.page}chronicle/{query}").text
        return [text for text in ("Struck out.", "Brief.", "At some length.") if text in page]

    assert told() == ["At some length."]
    assert told("?chosen=1&battle=1&battle=2&battle=x") == ["Brief."]


def test_a_long_campaign_is_told_at_even_steps_up_to_its_last_round(league, monkeypatch):
    monkeypatch.setattr(chronicles, "MOST_CHAPTERS", 3)
    seen = []
    for _round in range(6):
        league.close()
        seen.append([each["bound"] for each in league.get("guards", "chronicle/").json()["chapters"]])
    assert (seen[1], seen[5]) == ([1, 2], [2, 4, 6])
