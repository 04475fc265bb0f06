"""What the pages say after a ruling, a hand-over, a stand-in or a change of pack."""

import pytest

from campaign.game import audit
from tests.conquest.club import valley
from tests.scenarios.conquest import packs
from tests.support.forms import words_in

GANGS = dict.fromkeys(("orcs", "elves", "dwarves"))


def hand_on(club):
    assert club.post("umpire", "hand-overs/", player="orcs", name="goblins").status_code == 200


def test_a_fronts_gazette_does_not_call_a_rulings_gift_taken(found, client_for):
    club = found(preset="ladder", cast={"red": "red", "blue": "blue"})
    club.fight("blue", "red")
    club.do("umpire", "give_place", place="river-line", side="blue", reason="A treaty")
    club.close()
    club.do("umpire", "give_place", place="river-line", side="red", reason="It is broken")
    club.close()
    first, second = (words_in(client_for("red").get(f"{club.page}gazette/{n}/")) for n in (1, 2))
    assert "The Crossroads taken by Blue One battle was fought. One rung changed hands." in first
    assert "A quiet round" in second
    assert "The River Line taken" not in first + second


def test_a_result_that_is_confirmed_or_corrected_after_a_hand_over_names_who_fought(found):
    club = found(preset="league", cast=GANGS)
    club.do("orcs", "report", battle=club.book("orcs", "elves"), winner="defender")
    hand_on(club)
    club.close()
    club.do("umpire", "amend", battle=1, winner="attacker", reason="Misread")
    told = {line["type"]: line["text"] for line in club.everything("elves", "log/")}
    assert told["battle_resolved"] == "orcs beats elves"
    assert told["result_corrected"] == "The umpire corrects the result of battle 1: A win for orcs"
    assert told["counter_changed"] == "goblins: +3 league points"
    assert audit.faults(club.campaign.pk) == []


def test_an_old_battle_names_who_won_its_stake_and_who_went_unrewarded_then(found, client_for):
    pack = valley(sides=[], rewarded=1, reach="anywhere")
    club = found(pack=pack | {"places": [x | {"holder": None, "home": False} for x in pack["places"]]}, cast=GANGS)
    club.fight("orcs", "elves")
    club.fight("orcs", "dwarves", place="pit")
    club.close()
    hand_on(club)
    page = words_in(client_for("elves").get(f"{club.page}battles/2/"))
    assert "It won Pit for orcs. No reward for orcs," in page
    assert "goblins" not in club.get("elves", "battles.csv").text


def test_where_each_player_is_a_side_a_stand_ins_win_is_shown_for_whom_it_counts(found, client_for):
    club, reader = found(preset="league", cast=GANGS), client_for("elves")
    assert "stand-in" not in words_in(reader.get(f"{club.page}standings/"))
    orcs = club.state()["people"][0]
    seats = {"attacker": "dwarves", "attacker_side": orcs["side"], "defender": "elves"}
    club.do("umpire", "already_played", **seats, winner="attacker", confirm=True)
    club.work()
    assert "Wins that break a tie: dwarves 0, orcs 1." in words_in(reader.get(f"{club.page}standings/"))
    assert "dwarves (orcs) against elves" in words_in(reader.get(f"{club.page}people/{orcs['number']}/"))


def test_a_briefing_prints_the_table_on_which_its_mission_will_be_read(found, client_for):
    def missions(text):
        return {"missions": {"when": "booking", "dice": "d6", "rows": [{"up_to": 6, "text": text}]}}

    club = found(pack=valley(tables=missions("An ambush.")), dice="table")
    club.book()
    club.change_pack(tables=missions("A siege."))
    page = words_in(client_for("red").get(f"{club.page}battles/1/briefing/"))
    assert ("An ambush." in page, "A siege." in page) == (True, False)
    assert club.do("red", "enter_roll", value=1)["battles"][0]["rolls"][0]["text"] == "An ambush."


@pytest.mark.parametrize("how", ["given", "retired"])
def test_a_battle_did_not_win_a_place_that_a_ruling_took_before_the_close(found, client_for, how):
    club = found()
    club.fight(place="pit")
    if how == "given":
        club.do("umpire", "give_place", place="pit", side="green", reason="A treaty")
    else:
        club.change_pack(places={"pit": {"retired": True}})
    for _round in range(2):
        page = words_in(client_for("red").get(f"{club.page}battles/1/"))
        assert ("It won" in page, "Its claim to Pit was set aside before the close." in page) == (False, True)
        assert club.get("red", "battles/1/").json()["taken_by"] is None
        club.close()
    assert audit.faults(club.campaign.pk) == []


def test_a_bonus_that_a_battle_was_booked_with_is_shown_as_tied_to_it(found, client_for):
    club = found()
    club.do("umpire", "grant_bonus", player="red", points=100, reason="Painted")
    own = club.state()["people"][0]["number"]

    def shown():
        page = words_in(client_for("blue").get(f"{club.page}people/{own}/"))
        return "Booked into battle 1" in page, club.state()["people"][0]["bonuses"][0]["reserved_for"]

    club.book()
    assert shown() == (True, 1)
    club.do("umpire", "cancel", battle=1)
    assert shown() == (False, None)


def test_what_stood_at_a_close_names_who_held_each_place_then(found, client_for):
    pack = valley(sides=[], deal=1, reach="anywhere")
    club = found(pack=pack | {"places": [x | {"holder": None, "home": False} for x in pack["places"]]}, cast=GANGS)
    own = next(place for place, side in club.holders().items() if side == club.state()["people"][0]["side"])
    club.close()
    hand_on(club)
    pages = (client_for("elves").get(f"{club.page}{path}?bound=1") for path in ("places/", f"places/{own}/"))
    for text in (*map(words_in, pages), club.get("elves", "standings.csv?bound=1").text):
        assert ("orcs" in text, "goblins" in text) == (True, False)


def test_the_last_gazette_names_the_winner_though_he_hands_on_after_the_end(found, client_for):
    club = found(preset="league", cast=GANGS)
    club.fight("orcs", "elves")
    club.do("umpire", "end_campaign", bound=1)
    hand_on(club)
    assert "is won by orcs" in words_in(client_for("elves").get(f"{club.page}gazette/1/"))


def test_a_report_that_waits_through_a_hand_over_is_still_the_predecessors_win(found, client_for):
    club = found(preset="league", cast=GANGS)
    club.do("orcs", "report", battle=club.book("orcs", "elves"), winner="attacker")
    hand_on(club)
    for who, page in (("elves", ""), ("umpire", "desk/")):
        told = words_in(client_for(who).get(club.page + page))
        assert ("A win for orcs" in told, "goblins against" in told) == (True, False)


def test_a_mission_is_thrown_by_whoever_is_at_the_table_by_then(found):
    missions = {"missions": {"when": "booking", "dice": "d6", "rows": [{"up_to": 6, "text": "An ambush."}]}}
    club = found(pack=valley(tables=missions), dice="table")
    club.book()
    [throw] = club.do("umpire", "add_partner", battle=1, role="attacker", player="red2")["throws"]
    assert throw["players"] == ["red", "red2", "blue"]


@pytest.mark.parametrize("change", ["home", "retired"])
def test_a_booked_battle_is_not_said_to_be_for_a_place_that_can_no_longer_be_won(found, client_for, change):
    club, reader = found(), client_for("green")
    club.book(place="keep")
    pack = packs.edited(club.get("umpire", "pack/").json(), {"places": {"keep": {change: True}}})
    preview = club.post("umpire", "actions/?preview=true", type="change_pack", pack=pack, reason="Agreed")
    assert "Battle 1 stands, but can no longer win Keep." in preview.json()["changes"]
    club.change_pack(places={"keep": {change: True}})
    battle, place = (words_in(reader.get(club.page + path)) for path in ("battles/1/", "places/keep/"))
    assert ("No longer at stake: Keep" in battle, "At stake:" in battle + place) == (True, False)
