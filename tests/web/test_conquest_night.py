"""A conquest's club night with no script: pairing, briefings, force lists, the wall and the gazette."""

import re
from itertools import cycle

import pytest

from tests.scenarios.conquest import packs
from tests.support.forms import words_in
from tests.support.sheet_previews import preview_form
from tests.workshop.sheets import Tab

ARMIES = ("guards", "lancers", "rangers", "sappers", "hussars")
OF_POLAND = re.compile(r"\b(pin|bound|stance|spearhead|german|polish|pole|poland|soviet|invader|award)s?\b", re.I)
LIST = "battles/1/list/"


def start(found, pack, players=4, **settings):
    data = packs.DATA[pack]()
    sides = [side["id"] for side in data.get("sides", [])][:2] or [None]
    return found(scenario="conquest", pack=data, cast=dict(zip(ARMIES[:players], cycle(sides))), **settings)


def proposal(club, client, players=4):
    return Tab(
        client,
        club.page + "pairings/?" + "&".join(f"present[]={army}" for army in ARMIES[:players]),
        form="pairing-form",
    )


def send(form, changes=None):
    return form.client.post(form.address, form.values | (changes or {}))


def tables(club):
    return [(battle["attacker"], battle["defender"], battle["place"]) for battle in club.state()["battles"]]


def win(club, battle):
    club.do(battle["attacker"], "report", battle=battle["id"], winner="attacker")
    club.do(battle["defender"], "confirm", battle=battle["id"])
    club.work()


@pytest.mark.parametrize("pack", [*packs.PRESETS, "marches"])
def test_a_night_seats_everyone_and_its_pages_have_no_word_of_polands(found, client_for, pack):
    club, umpire = start(found, pack, players=5), client_for("umpire")
    offered = club.get("umpire", "pairings/", data={"present": ARMIES}).json()["action"]["battles"]
    form = proposal(club, umpire, players=5)
    assert send(form).url == club.page + "briefings/"
    assert tables(club) == [(each["attacker"], each["defender"], each.get("place")) for each in offered]
    first, second = battles = club.state()["battles"]
    seats = [seat for battle in battles for seat in battle["seats"].values()]
    assert sorted(army for seat in seats for army in (seat["player"], *seat["partners"])) == sorted(ARMIES)
    pages = [form.response, *(umpire.get(club.page + address) for address in ("pairings/", "briefings/"))]
    assert "4 briefings" in words_in(pages[-1])
    win(club, first)
    pages.append(umpire.get(club.page + "wall/"))
    club.close()
    pages.append(umpire.get(club.page + "gazette/1/"))
    assert f"{second['title']} carries over" in words_in(pages[-1])
    assert all(f"in for {first['seats']['attacker']['title']}" in words_in(page) for page in pages[-2:])
    assert [OF_POLAND.findall(words_in(page)) for page in pages] == [[]] * 5


def test_the_umpire_turns_a_table_round_and_is_found_a_stake_for_it(found, client_for):
    club = start(found, "two-sided-front", players=2)
    form = proposal(club, client_for("umpire"), players=2)
    (attacker,), (defender,) = (form.values[f"table.1.{role}_leader"] for role in ("attacker", "defender"))
    reach = club.state(defender)["targets"]
    send(form, {"table.1.attacker_leader": defender, "table.1.defender_leader": attacker, "table.1.place": "*"})
    ((*players, place),) = tables(club)
    assert (players, place in reach) == ([defender, attacker], True)


def test_a_night_that_cannot_stand_is_kept_as_typed_and_books_nothing(found, client_for):
    club = start(found, "league")
    form = proposal(club, client_for("umpire"))
    twice = {"table.2.attacker_leader": form.values["table.1.attacker_leader"]}
    for changes, cause in ((twice, "is at 2 tables"), ({"table.2.defender_leader": [""]}, "A table needs both")):
        refused = send(form, changes)
        kept = Tab(None, "", refused, form="pairing-form").values
        assert (refused.status_code, cause in words_in(refused), tables(club)) == (422, True, [])
        assert changes.items() <= kept.items()
    send(form, twice | {"double_up": "true"})
    assert len(tables(club)) == 2


def test_latecomers_are_paired_with_one_another_and_not_with_those_at_a_table(found):
    club = start(found, "ladder")
    club.do("umpire", **club.get("umpire", "pairings/", data={"present": ARMIES[:2]}).json()["action"])
    later = club.get("umpire", "pairings/", data={"present": ARMIES[:4]}).json()
    (battle,) = later["action"]["battles"]
    assert (later["already_playing"], {battle["attacker"], battle["defender"]}) == ([*ARMIES[:2]], {*ARMIES[2:4]})


def test_a_lone_latecomer_shares_a_seat_whose_points_stay_as_booked_but_for_his_bonus(found, client_for):
    club = start(found, "league", players=3)
    [booked] = club.do("guards", "book", attacker="guards", defender="lancers")["battles"]
    club.close()
    for army, points in (("guards", 7), ("rangers", 30)):
        club.do("umpire", "grant_bonus", player=army, points=points, reason="Painted")
    seat = {"battle": 1, "role": "attacker", "player": "rangers"}
    assert club.send("guards", "add_partner", **seat).status_code == 403
    form = proposal(club, client_for("umpire"), players=3)
    assert send(form, {"latecomer": club.campaign.players.get(member__username="rangers").number}).status_code == 302
    was, now = (each["seats"]["attacker"] for each in (booked, club.state()["battles"][0]))
    assert (now["partners"], now["allowance"]) == (["rangers"], was["allowance"] + 30)
    assert "in that battle already" in club.send("umpire", "add_partner", **seat | {"role": "defender"}).text


def test_an_umpire_who_plays_cannot_seat_himself_beside_a_secret_list(found):
    club = start(found, "league", players=2)
    assert club.post("umpire", "players/", username="umpire", side=None).status_code in (200, 201)
    club.do("guards", "book", attacker="guards", defender="lancers")
    assert "cannot name himself" in club.send("umpire", "add_partner", battle=1, role="attacker", player="umpire").text


def test_a_briefing_promises_no_defence_for_an_unheld_place(found, client_for):
    club = start(found, "two-sided-front")
    club.do("guards", "book", attacker="guards", defender="lancers", place="caen")
    attacking, defending = (words_in(client_for(who).get(club.page + "battles/1/briefing/")) for who in ARMIES[:2])
    assert "City, worth 3, held by nobody. A win takes it." in attacking
    assert "lancers (The Axis): 1,000" in defending
    assert "Win 3 league points. Draw 1 league point" in defending


def test_a_briefing_on_a_front_names_what_each_side_would_take(found, client_for):
    club = start(found, "ladder")
    win(club, club.do("guards", "book", attacker="guards", defender="lancers")["battles"][0])
    club.close()
    club.do("guards", "book", attacker="guards", defender="lancers")
    words = words_in(client_for("lancers").get(club.page + "battles/2/briefing/"))
    assert "Yours would take The Crossroads. Theirs would take The High Pass." in words


@pytest.mark.parametrize(("dice", "printed"), [("table", True), ("server", False)])
def test_a_briefing_has_the_tables_that_the_players_will_throw_on(found, client_for, dice, printed):
    club = start(found, "territory-cards", dice=dice)
    club.do("guards", "book", attacker="guards", defender="lancers")
    words = words_in(client_for("guards").get(club.page + "battles/1/briefing/"))
    assert ("4–5 Your people want revenge. +50 points in the next battle." in words) == printed


def test_the_wall_shows_an_unheld_card_that_is_at_stake(found, client_for):
    club = start(found, "territory-cards")
    card = next(place for place in club.state()["places"] if not place["holder"])
    club.do("guards", "book", attacker="guards", defender="lancers", place=card["id"])
    assert f"Unheld 18 {card['name']} at stake" in words_in(client_for("umpire").get(club.page + "wall/"))


@pytest.fixture
def listing(found):
    club = start(found, "league", house_rules={"force_lists": True})
    club.do("guards", "book", attacker="guards", defender="lancers")
    return club


def builder(club, client, address=LIST):
    return Tab(client, club.page + address, form="builder")


def filed(club, battle=0):
    force = club.state("guards")["battles"][battle]["seats"]["attacker"]["list"]
    return force and [(unit["name"], unit["points"]) for unit in force["units"]]


def test_a_typed_list_is_secret_on_every_page_until_the_result_is_confirmed(listing, client_for):
    def shown_to(who):
        pages = (f"{LIST}?role=attacker", "battles/1/briefing/?role=attacker", "battles/1/", "wall/")
        replies = [client_for(who).get(listing.page + page) for page in pages]
        replies.append(listing.get(who, "battles/1/attacker.csv"))
        return ["Pikemen" in reply.text for reply in replies]

    send(builder(listing, client_for("guards")), {"units.0.name": "Pikemen", "units.0.points": "800"})
    assert "800 of 750 points 50 over" in words_in(client_for("guards").get(listing.page + LIST))
    listing.do("guards", "report", battle=1, winner="attacker")
    assert (shown_to("lancers"), shown_to("rangers")) == ([False] * 5, [False] * 5)
    listing.do("lancers", "confirm", battle=1)
    page, briefing, _battle, _wall, download = shown_to("lancers")
    assert (page, briefing, download) == (True, True, True)


@pytest.mark.parametrize("points", ["", "many", "-5"])
def test_a_unit_without_proper_points_is_refused_and_kept_as_typed(listing, client_for, points):
    refused = send(builder(listing, client_for("guards")), {"units.0.name": "Pikemen", "units.0.points": points})
    kept = Tab(None, "", refused, form="builder").values
    assert (refused.status_code, filed(listing)) == (422, None)
    assert (kept["units.0.name"], kept["units.0.points"]) == (["Pikemen"], [points])


def test_a_pasted_list_is_previewed_and_then_joins_what_was_typed(listing, client_for):
    form = builder(listing, client_for("guards"))
    pasted = {"_read": "1", "_pasted": "Unit\tCount\tPoints\nKnights\t5\t250\nTotal\t\t250"}
    preview = send(form, {"units.0.name": "Pikemen", "units.0.points": "80", **pasted})
    assert ("250 points. Nothing is saved yet." in words_in(preview), filed(listing)) == (True, None)
    form.client.post(form.address, preview_form(preview))
    assert filed(listing) == [("Pikemen", 80), ("Knights × 5", 250)]


def test_an_earlier_list_is_copied_and_a_form_from_before_that_does_not_replace_it(listing, client_for):
    listing.do("guards", "save_list", battle=1, units=[{"name": "Pikemen", "points": 80}])
    listing.do("guards", "book", attacker="guards", defender="rangers")
    form = builder(listing, client_for("guards"), "battles/2/list/")
    send(form, {"copy": "1 attacker", "_key": "another"})
    stale = send(form, {"units.0.name": "Knights", "units.0.points": "250"})
    assert (stale.status_code, filed(listing, battle=1)) == (409, [("Pikemen", 80)])
