"""After a hand-over in Poland, the past still names whoever made it."""

import re

import pytest

from tests.support.club import figures

NEWS = "Ostgruppe takes over from german"


def hand_on(club):
    assert club.post("umpire", "hand-overs/", player="german", name="Ostgruppe").status_code == 200


@pytest.mark.parametrize("ended", [False, True])
def test_nothing_about_a_closed_bound_names_the_successor(found, client_for, ended):
    club, umpire = found(dice="table"), client_for("umpire")
    club.fight(score=(100, 0))
    club.do("german", "enter_roll", value=45)
    club.do("umpire", "end_campaign" if ended else "close_bound", bound=1)
    hand_on(club)
    pages = ["battles/", "battles/1/", "corrections/", "gazette/1/", "towns/?bound=1", "towns/plock/?bound=1"]
    pages += [f"battles/1/{each}/?role=invader" for each in ("amend", "void", "dice", "points", "briefing", "list")]
    files = ["battles.csv", "map.svg", "map.geojson", "standings.csv"]
    shown = {path: umpire.get(club.page + path) for path in pages}
    shown |= {path: club.get("pole", f"{path}?bound=1") for path in files}
    assert {each.status_code for each in shown.values()} == {200}
    assert [path for path, each in shown.items() if "Ostgruppe" in each.text.replace(NEWS, "")] == []
    assert "Ostgruppe" in club.get("pole", "standings.csv").text


def test_a_result_that_counts_only_after_a_hand_over_does_not_name_the_successor(found):
    club = found()
    club.do("german", "report", battle=club.book(), **figures(100))
    hand_on(club)
    club.close()
    told = [line["text"] for line in club.everything("pole", "log/") if "Ostgruppe" in line["text"] + line["detail"]]
    assert told == [NEWS]
    assert club.get("pole", "battles/1/").json()["invader"] == "german"


def test_the_roster_links_to_no_record_for_someone_who_has_handed_his_on(club, client_for):
    hand_on(club)
    umpire = client_for("umpire")
    links = re.findall(r'href="([^"]*/people/\d+/)"', umpire.get(club.page + "players/").text)
    assert [umpire.get(link).status_code for link in links] == [200, 200, 200]
