"""What goes on around the game, and the slips that people make, in a conquest."""

import csv
import io
from xml.etree import ElementTree

from django.test import Client

from campaign.accounts.models import Member
from campaign.club.members.account_deletion import erase
from campaign.club.stories import photos
from campaign.game import audit, ledger
from tests.club.notices.conftest import connect, hook, later, post, subscribe  # noqa: F401
from tests.club.stories.samples import upload
from tests.conquest.club import SECRET, valley
from tests.support.forms import form_in, words_in
from tests.transfer import games
from tests.web.crawl import crawl, markup_in
from tests.web.routes import api_addresses, page_addresses

SPOILS = {"spoils": {"when": "win", "dice": "d100", "rows": [{"up_to": 100, "text": "Coin."}]}}
GANGS = dict.fromkeys(("orcs", "elves"))


def rolls(club):
    return [(roll["key"], roll["value"]) for roll in club.everything("umpire", "rolls/")]


def test_a_result_from_two_tabs_counts_once_and_a_stale_one_keeps_its_figures(found, client_for):
    club = found(pack=valley(tables=SPOILS, tallies={"painted": {}}))
    red, address = client_for("red"), f"{club.page}battles/{club.book(place='pit')}/report/"
    first, stale = (form_in(red.get(address), "report") for _tab in range(2))
    assert [red.post(address, first | {"winner": "attacker"}).status_code for _tap in range(2)] == [302, 302]
    assert [club.send("blue", "confirm", battle=1).status_code for _tap in range(2)] == [200, 409]
    club.work()
    refused = red.post(address, stale | {"winner": "draw", "tallies.attacker.painted": "77"})
    assert (refused.status_code, 'value="77"' in refused.text, "already confirmed" in refused.text) == (409, True, True)
    assert (club.logged("result_reported"), club.counter("league")["red"], len(rolls(club))) == (1, 3, 1)


def test_a_void_leaves_everything_as_before_and_the_result_entered_again_has_the_same_roll(found):
    club = found(pack=valley(tables=SPOILS))
    before = club.state()
    club.fight(place="pit")
    rolled = rolls(club)
    club.do("umpire", "void", battle=1, reason="The wrong battle")
    assert club.state() | {"battles": [], "targets": []} == before
    club.close()
    club.do("umpire", "report", battle=1, winner="attacker", confirm=True)
    club.work()
    assert (rolls(club), club.state()["battles"][0]["rolls"][0]["total"]) == (rolled, rolled[0][1])


def test_a_preview_names_what_was_spent_and_afterwards_everything_agrees(found, client_for):
    levy = {"counter": "gold", "cost": 10, "effect": {"do": "next_battle", "points": 100}}
    club = found(pack=valley(purchases={"levy": levy}))
    club.fight(place="pit")
    club.close()
    club.do("red", "buy", purchase="levy")
    club.book()
    amend = {"type": "amend", "battle": 1, "winner": "defender", "reason": "The wrong way round"}
    preview = club.post("umpire", "actions/?preview=true", **amend).json()
    assert {"Pit will be held by Blue, not Red.", "Red: −10 gold, not 0."} <= set(preview["changes"])
    assert "That debt stops any more spending of gold. What was bought stands." in preview["changes"]
    club.do("umpire", **amend, previewed=preview["previewed"])
    drawn = {
        x["properties"]["town"]: x["properties"]["side"] for x in club.get("red", "map.geojson").json()["features"]
    }
    assert drawn == club.holders() == club.holders("?bound=1")
    assert (drawn["pit"], club.state()["battles"][0]["allowance"]["attacker"]) == ("blue", 1100)
    assert audit.faults(club.campaign.pk) == []


def test_mail_and_chat_tell_the_news_and_no_secret_and_play_outlasts_an_outage(found, subscribe, post, connect, hook):  # noqa: F811
    club = found(house_rules={"force_lists": True})
    subscribe("blue")
    connect(club)
    club.do("red", "save_list", battle=club.book(place="pit"), units=[{"name": SECRET, "points": 1234}])
    club.do("red", "report", battle=1, winner="attacker")
    later(hours=1)
    assert "Confirm the result: https://maproom.test/c/autumn/battles/1/" in post.to("blue")[-1].get_content()
    hook.replies.append((503, {}, {}))
    club.close()
    later(minutes=1)
    later(hours=1)
    assert [sum(news in line for line in hook.lines) for news in ("red beats blue at Pit", "Pit taken by Red")] == [
        1,
        1,
    ]
    assert "Read the gazette for Round 1: https://maproom.test/c/autumn/gazette/1/" in hook.lines
    told = " ".join([*hook.lines, *(f"{mail['Subject']} {mail.get_content()}" for mail in post.mails)])
    assert [word for word in (SECRET, "1,234", "bound", "Bound", " pin", "town") if word in told] == []


def test_those_who_fought_write_it_up_and_add_photos(club, client_for, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    club.book(attacker_partners=["red2"])
    club.do("umpire", "report", battle=1, winner="attacker", confirm=True)
    story = {"text": "We held the **bridge**"}
    sent = [club.api(who).put(f"{club.url}battles/1/write-up/", story) for who in ("red2", "green")]
    assert [reply.status_code for reply in sent] == [200, 403]
    club.api("blue").post(f"{club.url}battles/1/photos/", {"file": upload(), "caption": "The ford"}, format="multipart")
    photos.prepare.run_slice()
    club.close()
    for page in ("battles/1/", "gazette/1/"):
        text = client_for("green").get(club.page + page).text
        assert ("<strong>bridge</strong>" in text, "The ford" in text) == (True, True), page


def test_the_gazette_credits_nobody_with_a_place_that_a_ruling_took_from_its_winner(club, client_for):
    club.fight("red", "blue", place="pit")
    club.do("umpire", "give_place", place="pit", side="green", reason="A treaty")
    club.close()
    text = client_for("green").get(f"{club.page}gazette/1/").text
    assert ("One battle was fought." in text, "Pit taken by" in text) == (True, False)


def test_a_player_leaves_with_a_result_and_a_throw_open_and_his_side_is_handed_on(found):
    club = found(preset="territory-cards", cast=GANGS | {"dwarves": None}, dice="table")
    club.fight("elves", "orcs")
    club.do("elves", "report", battle=club.book("elves", "orcs"), winner="defender")
    club.book("dwarves", "orcs")
    club.do("orcs", "leave", player="orcs")
    assert "orcs" not in club.get("umpire", "pairings/").text
    state = club.close()
    assert (state["bound"], state["battles"]) == (2, [])
    held = [place for place, side in club.holders().items() if side == state["people"][0]["side"]]

    club.api("goblins")
    assert club.post("umpire", "hand-overs/", player="orcs", username="goblins").status_code == 200
    heir = club.state()["people"][0]
    assert (heir["player"], heir["left"], heir["won"], heir["lost"]) == ("goblins", False, 1, 1)
    assert [place for place, side in club.holders().items() if side == heir["side"]] == held != []
    assert [battle["defender"] for battle in club.everything("elves", "battles/")] == ["orcs"] * 3
    club.do("goblins", "enter_roll", value=1)
    club.fight("goblins", "elves")
    assert audit.faults(club.campaign.pk) == []


def test_a_latecomer_joins_by_invitation_with_no_side_and_is_dealt_in(found, client_for):
    club = found(preset="territory-cards", cast=GANGS)
    club.close()
    link = club.post("umpire", "invitation/").json()["url"]
    assert client_for("trolls").post(link[link.index("/join/") :]).status_code == 302
    late = club.state("trolls")["people"][-1]
    assert (late["player"], list(club.holders().values()).count(late["side"])) == ("trolls", 2)


def test_a_deleted_account_leaves_no_name_though_he_was_a_side(found, client_for):
    name = "Armia_Łódź"
    pack = valley(sides=[], deal=1)
    club = found(pack=pack | {"places": [x | {"holder": None} for x in pack["places"]]}, cast={name: None} | GANGS)
    club.fight("orcs", name)
    club.fight(name, "elves")
    club.close()
    club.do("umpire", "amend", battle=2, winner=None, reason="A draw")
    club.do("umpire", "end_campaign", bound=2)
    umpire, addresses = client_for("umpire"), [*page_addresses(club), *api_addresses(club)]
    before = {each: umpire.get(each) for each in addresses}
    assert name in before[club.url + "map.svg"].text
    erase(Member.objects.named(name).get())
    for address in addresses:
        reply = umpire.get(address)
        assert name.encode() not in reply.getvalue(), address
        assert reply.status_code == before[address].status_code or "/players/" in address, address
    assert name not in str(games.records_of(games.exported(club)))
    assert [each["won"] for each in club.state()["people"]] == [0, 1, 0]


def test_awkward_names_stay_text(found, client_for):
    odd = "O'Neill & Sons <u>3 {place}"
    places = {"pit": {"name": odd}, "keep": {"name": "=1+1"}, "ford": {"name": "Łódź"}, "mill": {"name": "Жуков"}}
    club = found(pack=valley(places=places, sides={"red": {"name": odd}}, words={"round": "<u>3 {n}"}), public=True)
    club.fight(place="pit")
    club.fight(place="keep")
    club.close()
    umpire = client_for("umpire")
    own = {path: umpire.get(club.page + path) for path in ("places/pit/", "sides/red/")}
    assert [reply.status_code for reply in own.values()] == [200, 200]
    replies = own | crawl(club, umpire, "umpire", missing="battles/3/|places/.|sides/.")
    assert [path for path, text in markup_in(replies).items() if "<u>3" in text] == []
    assert {odd, "Жуков"} <= {
        text.strip() for text in ElementTree.fromstring(club.get(None, "map.svg").text).itertext()
    }
    cells = [cell for row in csv.reader(io.StringIO(club.get(None, "battles.csv").text)) for cell in row]
    assert (odd in cells, "=1+1" in cells, "'=1+1" in cells) == (True, False, True)
    assert "Łódź" in words_in(Client().get(club.page + "places/?find=lodz"))


def test_each_of_many_battles_is_listed_once_and_a_poller_learns_of_a_correction(club):
    def book(battles):
        with ledger.writing(club.campaign.pk) as writer:
            umpire = writer.as_player(writer.roster[0])
            sent = {
                "type": "book_night",
                "battles": [{"attacker": "red", "defender": "blue"}] * battles,
                "double_up": True,
            }
            writer.take(writer.scenario.sent_action.validate_python(sent, context=umpire.names), umpire)

    club.fight()
    club.close()
    book(60)
    book(60)
    first = club.get("red", "battles/").json()
    book(5)
    rest = club.everything("red", first["next"].partition(club.url)[2])
    assert [battle["id"] for battle in first["results"] + rest] == list(range(1, 127))
    assert club.get("red", "battles/?cursor=x").status_code == 422
    cursor = club.get("red").json()["log_cursor"]
    club.do("umpire", "amend", battle=1, winner=None, reason="A draw")
    assert [line["type"] for line in club.everything("red", f"log/?cursor={cursor}")] == ["result_corrected"]


def test_the_desk_offers_a_look_at_secrets_only_while_there_are_force_lists(found, client_for):
    club, umpire = found(house_rules={"force_lists": False}), client_for("umpire")
    assert "Look at secrets" not in umpire.get(f"{club.page}desk/").text
    assert (
        club.send("umpire", "change_house_rule", rule="force_lists", value=True, reason="Asked for").status_code == 200
    )
    assert "Look at secrets" in umpire.get(f"{club.page}desk/").text
