"""Map Room books a night's battles, and keeps the tables in step with the replies."""

import pytest

from campaign.club.season import pairing
from tests.club.season.clubs import PLAYERS, seats_of

SIX = PLAYERS[:6]
PAIRED = "2027-03-06 19:30"


def pair_ahead(club, *players):
    club.put("umpire", "season/", pair_days=3)
    club.reply(1, *players)
    club.at(PAIRED)
    return club.tables


def test_battles_are_booked_some_days_before_with_nobody_left_out(club):
    club.put("umpire", "season/", pair_days=3)
    club.reply(1, *PLAYERS)
    club.at("2027-03-06 19:29")
    assert not club.tables
    club.at(PAIRED)
    assert (len(club.tables), club.seated) == (3, sorted(PLAYERS))
    last, head = club.everything("first", "log/")[-1], club.campaign.head
    assert (last["text"], last["by"]) == ("Next club night: 7 players are coming, and 3 battles are booked", None)
    club.at("2027-03-07 12:00")
    assert club.campaign.head == head


def test_nobody_is_told_to_book_what_will_be_booked_for_him(poland):
    poland.do("first", "jump_off", town="mlawa")
    assert poland.told("first", "book")
    poland.put("umpire", "season/", pair_days=3)
    assert not poland.told("first", "book")


def test_the_front_page_leads_with_the_reply_where_battles_are_booked_by_themselves(club, client_for):
    def shown(*phrases):
        page = client_for("first").get(club.page).text
        return [phrase for phrase in ("Book your battle", *phrases) if phrase in page]

    if club.campaign.scenario == "poland-1939":
        club.do("first", "jump_off", town="mlawa")
    assert shown() == ["Book your battle"]
    club.put("umpire", "season/", pair_days=3)
    asked = ["Are you coming on Tuesday 9 March at 19:30?", "Or book a battle yourself"]
    assert shown(*asked) == asked
    assert "pairs the next night on <b>Saturday 6 March at 19:30" in client_for("umpire").get(club.page + "desk/").text
    club.reply(1, "first", coming=False)
    assert shown("You are not coming") == ["You are not coming"]
    club.reply(1, "first")
    assert shown("will be booked for you") == ["will be booked for you"]
    club.at("2027-03-07 12:00")
    assert shown("no opponent yet") == ["no opponent yet"]
    club.at("2027-03-09 19:45")
    assert shown() == ["Book your battle"]


def test_nobody_who_has_been_given_a_table_is_told_that_he_has_no_opponent(poland, client_for):
    poland.do("first", "jump_off", town="mlawa")
    poland.do("fifth", "jump_off", town="czestochowa")
    poland.put("umpire", "season/", pair_days=3)
    poland.reply(1, "first", "fifth")
    poland.at("2027-03-07 12:00")
    assert poland.seated == ["fifth", "first"]
    assert [each for each in poland.seated if "no opponent yet" in client_for(each).get(poland.page).text] == []


def test_the_umpires_form_seats_a_lone_latecomer_as_a_partner(poland, client_for):
    umpire, battle = client_for("umpire"), poland.pair("first", "second")["id"]
    came, address = {"present[]": ["first", "second", "third"]}, poland.page + "pairings/"

    def proposed():
        [person] = umpire.get(address, {"pair": 1, **came}).context["idle"]
        return person["number"], person["seats"][0]

    number, seat = proposed()
    assert seat["label"].startswith("Partner of second, at "), "a Soviet player helps the Poles against a German"
    assert not seat["changed"]
    assert umpire.post(address, {**came, "latecomer": number}).status_code == 422
    assert umpire.post(address, {**came, "latecomer": number, f"seat.{number}": seat["value"]}).status_code == 302
    assert poland.tables == {battle: [["first"], ["second", "third"]]}
    poland.do("umpire", "name_partners", battle=battle, role="pole", partners=[])
    assert proposed()[1]["changed"], "he has seen the Polish list, so no seat at that table is chosen for him"


def test_the_pairing_waits_for_a_deadline_that_comes_before_the_night(club):
    club.set_deadline(at="2027-03-08T09:00")
    club.report()
    assert not pair_ahead(club, *SIX)
    club.at("2027-03-08 09:00")
    assert (club.campaign.bound, club.seated) == (2, sorted(SIX))


def test_a_drop_out_changes_only_his_table_and_his_opponent_still_plays(club):
    before = pair_ahead(club, *SIX)
    (gone,), (left,) = before.pop(1)
    club.reply(1, gone, coming=False)
    club.work()
    assert {id: [seat[:1] for seat in table] for id, table in club.tables.items()} == before
    assert club.seated == sorted(set(SIX) - {gone})
    assert "One of its players is not coming." in [each["detail"] for each in club.everything(left, "log/")]


def test_a_player_who_leaves_the_campaign_has_dropped_out(poland):
    (gone,), _opponent = pair_ahead(poland, *SIX)[1]
    poland.do(gone, "leave", player=gone)
    poland.work()
    assert poland.seated == sorted(set(SIX) - {gone})


def test_the_rest_of_a_table_of_three_are_paired_again(club):
    before = pair_ahead(club, *PLAYERS)
    [(id, table)] = [each for each in before.items() if sum(map(len, each[1])) == 3]
    gone = table[1][0]
    club.reply(1, gone, coming=False)
    club.work()
    after = club.tables
    assert set().union(*after.pop(4)) == set().union(*before.pop(id)) - {gone}
    assert after == before


def test_a_partner_who_drops_out_leaves_the_battle_standing_and_never_gets_the_other_seat(club):
    [table] = pair_ahead(club, *PLAYERS[:3]).values()
    [(at, partner)] = [(at, seat[1]) for at, seat in enumerate(table) if seat[1:]]
    club.reply(1, partner, coming=False)
    club.work()
    assert club.tables == {1: [seat[:1] for seat in table]}
    club.reply(1, partner)
    club.work()
    assert club.tables == {1: table}
    # With a newcomer in his place, the other seat is the emptier. But he has seen this one's list.
    club.reply(1, partner, coming=False)
    for newcomer in ("fourth", "fifth"):
        club.reply(1, newcomer)
        club.work()
    club.reply(1, *(seat[1] for seat in club.tables[1][1 - at : 2 - at] if seat[1:]), coming=False)
    club.work()
    club.reply(1, partner)
    club.work()
    assert partner in club.tables[1][at]


@pytest.mark.parametrize("by", ["umpire", "commander"])
def test_a_partner_who_was_unseated_by_hand_does_not_get_that_table_again(poland, by):
    [table] = pair_ahead(poland, *PLAYERS[:3]).values()
    [(role, (leader, partner))] = [each for each in zip(("invader", "pole"), table, strict=True) if each[1][1:]]
    poland.do(leader if by == "commander" else by, "name_partners", battle=1, role=role, partners=[])
    poland.reply(1, "seventh", coming=False)
    poland.work()
    assert poland.tables == {1: [seat[:1] for seat in table]}
    poland.reply(1, "fifth")
    poland.work()
    assert sorted(poland.tables[2]) == sorted([["fifth"], [partner]])


def test_a_partner_who_was_seated_by_hand_stays_until_he_says_no(club, game):
    pair_ahead(club, "first", "second")
    if game == "conquest":
        club.do("umpire", "add_partner", battle=1, role="defender", player="fourth")
    else:
        club.do("umpire", "name_partners", battle=1, role="pole", partners=["fourth"])
    for absent, seated in (("seventh", ["first", "fourth", "second"]), ("fourth", ["first", "second"])):
        club.reply(1, absent, coming=False)
        club.work()
        assert club.seated == seated


def test_a_battle_that_the_umpire_paired_for_this_night_stands_until_a_commander_says_no(club):
    pair_ahead(club, "first")
    club.pair("first", "second")
    club.reply(1, "seventh", coming=False)
    club.work()
    assert (list(club.tables), club.seated) == ([1], ["first", "second"])
    club.reply(1, "first", coming=False)
    club.reply(1, "third")
    club.work()
    assert not club.tables, "nobody has heard from the other, so he is not paired again"


def test_a_battle_that_its_players_booked_or_have_fought_is_never_called_off(poland):
    own = poland.book("first", pole="second")
    poland.put("umpire", "season/", pair_days=3)
    poland.reply(1, *PLAYERS[:4])
    poland.at(PAIRED)
    fought = poland.report(poland.state()["battles"][-1])
    poland.reply(1, "second", seats_of(fought)[1][0], coming=False)
    poland.work()
    statuses = {each["id"]: each["status"] for each in poland.state()["battles"]}
    assert (statuses[own], statuses[fought["id"]]) == ("booked", "reported")


@pytest.mark.parametrize("by", ["umpire", "players"])
def test_a_battle_that_was_called_off_by_hand_is_not_booked_again_for_that_night(club, by):
    [[one], [other]] = pair_ahead(club, "first", "second")[1]
    for who in ["umpire"] if by == "umpire" else [one, other]:
        club.do(who, "cancel", battle=1)
    club.reply(1, "third", coming=False)
    club.work()
    assert not club.tables
    club.reply(2, one, other)
    club.at("2027-03-13 19:30")
    assert club.seated == ["first", "second"]


def test_those_whose_battle_was_called_off_are_given_other_opponents(club):
    before = pair_ahead(club, "first", "second", "fourth", "fifth")
    for battle in before:
        club.do("umpire", "cancel", battle=battle)
    club.reply(1, "third", coming=False)
    club.work()
    assert club.seated == ["fifth", "first", "fourth", "second"]
    assert not [table for table in club.tables.values() if sorted(table) in map(sorted, before.values())]


def test_a_battle_is_booked_again_if_only_a_reply_called_it_off_or_it_was_last_weeks(club):
    pair_ahead(club, "first", "second")
    for coming in (False, True):
        club.reply(1, "first", coming=coming)
        club.work()
    assert list(club.tables) == [2]
    club.at("2027-03-10 12:00")
    club.do("umpire", "cancel", battle=2)
    club.reply(2, "first", "second")
    club.at("2027-03-13 19:30")
    assert list(club.tables) == [3]


def test_last_weeks_no_show_does_not_keep_his_opponent_from_a_battle(club):
    club.set_deadline(after_nights="09:00")
    [[came], [stayed_away]] = pair_ahead(club, *PLAYERS[:4])[1]
    club.report(club.state()["battles"][1])
    club.at("2027-03-10 09:00")
    club.reply(2, came, "fifth", "sixth", "seventh")
    club.at("2027-03-13 19:30")
    assert club.seated == sorted([came, "fifth", "sixth", "seventh"])
    assert stayed_away not in club.seated


def test_once_the_night_has_begun_its_tables_are_the_umpires(poland):
    before = pair_ahead(poland, *SIX)
    poland.at("2027-03-09 19:31")
    poland.reply(1, "first", coming=False)
    poland.work()
    assert poland.tables == before


def test_a_night_is_paired_again_after_another_has_had_its_tables(club):
    club.put("umpire", "season/", pair_days=14)
    club.reply(1, *SIX)
    club.reply(2, *SIX, coming=False)
    for cancelled, seated in ((False, sorted(SIX)), (True, []), (False, sorted(SIX))):
        club.patch("umpire", "nights/1/", cancelled=cancelled)
        club.at(PAIRED)
        assert club.seated == seated


def test_a_change_of_side_that_gives_him_an_opponent_is_paired(poland):
    assert not pair_ahead(poland, "second", "fourth")
    poland.do("umpire", "change_side", player="fourth", side="german")
    poland.work()
    assert poland.seated == ["fourth", "second"]


@pytest.mark.parametrize("how", ["over", "cancelled"])
def test_the_news_of_a_failed_pairing_goes_with_its_night(poland, monkeypatch, member, how):
    with monkeypatch.context() as broken:
        broken.setattr(pairing, "_fill_tables", lambda *given: 1 / 0)
        pair_ahead(poland, *SIX)
    poland.at("2027-03-09 20:00")
    assert poland.told("umpire", "season")
    if how == "cancelled":
        poland.patch("umpire", "nights/1/", cancelled=True)
    poland.at("2027-03-09 23:00" if how == "over" else "2027-03-09 20:01")
    assert (poland.told("umpire", "season"), member("umpire").duties) == ([], {})


def test_the_news_of_a_failed_pairing_goes_once_the_umpire_has_paired_by_hand(club, monkeypatch):
    monkeypatch.setattr(pairing, "_fill_tables", lambda *given: 1 / 0)
    pair_ahead(club, *SIX)
    club.at("2027-03-06 20:00")
    assert club.told("umpire", "season")
    club.pair(*SIX)
    club.work()
    assert not club.told("umpire", "season")
    club.at("2027-03-06 21:00")
    club.do("first", "leave", player="first")
    for time in ("21:01", "21:02"):
        club.at(f"2027-03-06 {time}")
        assert club.told("umpire", "season"), "it has failed again since"
    club.pair(*PLAYERS[1:])
    club.at("2027-03-06 22:00")
    club.reply(1, "seventh")
    for time in ("22:01", "22:02"):
        club.at(f"2027-03-06 {time}")
        assert club.told("umpire", "season")


def test_a_pairing_that_fails_books_nothing_and_the_umpire_is_told(poland, monkeypatch):
    fill = pairing._fill_tables
    with monkeypatch.context() as broken:
        broken.setattr(pairing, "_fill_tables", lambda *given: [fill(*given), 1 / 0])
        assert not pair_ahead(poland, *SIX)
    assert "could not pair" in poland.told("umpire", "season")[0]
    poland.reply(1, "seventh")
    poland.work()
    assert (poland.seated, poland.told("umpire", "season")) == (sorted(PLAYERS), [])
