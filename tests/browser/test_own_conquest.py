"""Three conquests are built, each within ten minutes of a person's work, and played for three rounds."""

import re
from contextlib import nullcontext
from itertools import cycle

import pytest
from playwright.sync_api import expect

from campaign.workshop.trials import running
from tests.browser.moves import click, follow, press, says
from tests.browser.test_conquest import Phones, choose_battle, stake_in
from tests.scenarios.conquest import clubs
from tests.support.browser import look_at, look_at_both_widths
from tests.support.club import Club
from tests.workshop.mapping import moves
from tests.workshop.mapping.samples import TOWNS, coast

SECONDS = {"pages": 10, "clicks": 3, "letters": 0.4}
"""A slow person: he reads each page that opens, finds and makes each click or stroke, and types 30 words a minute."""
ARMIES = [*clubs.ARMIES, *(f"legion{number}" for number in range(9, 21))]


class Umpire:
    """Works a page, and counts what that takes. The browser itself counts the pages that he opens."""

    def __init__(self, page):
        self.page, self.work = page, dict.fromkeys(SECONDS, 0)
        page.on("load", lambda page: self.did(pages=1))

    def did(self, **work):
        self.work = {name: count + work.get(name, 0) for name, count in self.work.items()}

    def press(self, name, leaves=True):
        self.did(clicks=1)
        with self.page.expect_navigation() if leaves else nullcontext():
            self.page.get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.did(clicks=1)
        follow(self.page, name)

    def type(self, label, text, at=0):
        self.did(clicks=1, letters=len(str(text)) + 1)
        self.page.get_by_label(label, exact=True).nth(at).fill(str(text))

    def pick(self, label, option, at=0):
        self.did(clicks=2)
        self.page.get_by_label(label, exact=True).nth(at).select_option(label=option)

    def tick(self, label, at=0, on=True):
        self.did(clicks=1)
        self.page.get_by_label(label, exact=True).nth(at).set_checked(on)

    def unfold(self, words, at=0):
        self.did(clicks=1)
        self.page.locator("summary", has_text=words).nth(at).click()

    def paint(self, tool, *strokes):
        self.did(clicks=1 + len(strokes))
        moves.tool(self.page, tool)
        for stroke in strokes:
            (moves.tap if len(stroke) == 1 else moves.drag)(self.page, *stroke)
        expect(self.page.locator(".tally")).to_contain_text("Saved")

    def start(self, name, api_for, sides):
        """Start the campaign, and return it with its players, who come by the invitation and are not his work."""
        self.follow("Overview")
        look_at_both_widths(self.page, f"{name}-overview")
        self.follow("Start a campaign")
        self.type("Name of the campaign", name)
        self.press("Start the campaign")
        seconds = sum(SECONDS[kind] * count for kind, count in self.work.items())
        print(name, self.work, f"{seconds / 60:.1f} minutes")
        assert seconds < 600
        return Club(api_for, slug=re.search("/c/(.*?)/", self.page.url)[1], cast=dict(zip(ARMIES, sides, strict=False)))


@pytest.fixture
def umpire(visit):
    def at_his_packs(phone=False):
        return Umpire(visit(type("Shelf", (), {"page": "/packs/"}), "umpire", phone=phone))

    return at_his_packs


def play_round(club, pairs, **result):
    """Through the API. The attackers win, and the first has a stake if he can."""
    attacker, defender = pairs[0]
    enter(club, pairs[:1], place=stake_in(club.state(attacker), defender), **result)
    enter(club, pairs[1:])
    club.close()
    club.work()


def enter(club, pairs, **result):
    for one, other in pairs:
        club.do("umpire", "already_played", attacker=one, defender=other, winner="attacker", confirm=True, **result)
    club.work()


def play_first_round(phones, pairs, grade=None):
    """The attackers win. The first battle and the close are entered on phones, and the rest through the API."""
    club, ((attacker, defender), *others) = phones.club, pairs
    page = phones.at(attacker)
    page.get_by_role("link", name="We already played").click()
    choose_battle(phones, page, attacker, defender)
    if grade:
        page.get_by_role("radio", name=grade, exact=True).check()
    click(page.locator(".verdicts [value=attacker]"))
    press(phones.at(defender), "Confirm the result")
    enter(club, others)
    page = phones.at("umpire")
    follow(page, "Close the round")
    press(page, "Close round 1")
    expect(page.get_by_text("Round 1 is closed").first).to_be_visible()
    club.work()


def drawn(page):
    return page.evaluate(f"{moves.EDITOR}.drawing.towns")


def test_six_factions_on_ninety_hexes_with_gold_forts_and_random_events(umpire, api_for, visit, monkeypatch):
    he = umpire()
    page, factions = he.page, ["Elves", "Dwarves", "Orcs", "Undead", "Giants", "Men"]
    look_at_both_widths(page, "shelf")
    he.press("Hex empires")
    he.follow("Make it your own")
    he.pick("How many sides are there?", "6 sides")
    says(page, "Purple or Orange")
    he.press("Save")
    for at, name in enumerate(factions):
        he.type("Name", name, at)
    look_at_both_widths(page, "sides")
    he.press("Next: Over what")
    look_at_both_widths(page, "ground")
    he.press("Next: Map")
    says(page, "Giants and Men would start with no hexes")
    he.type("Hexes, about", 90)
    for _shuffle in range(3):
        before = drawn(page)
        he.press("Shuffle a new map", leaves=False)
        expect(page.locator(".tally")).to_contain_text(re.compile("Hexes: 91 .*Saved"))
        assert drawn(page) != before
    middle = sorted(drawn(page), key=lambda town: town["at"])[42:49]
    he.paint("Cut away", [middle[3]["at"]])
    he.paint("Fort", [middle[0]["at"], middle[2]["at"]])
    assert {town["kind"] for town in drawn(page) if town["id"] in [each["id"] for each in middle[:3]]} == {"fort"}
    look_at_both_widths(page, "hexes")
    he.follow("Extras")
    he.press("Switch on tables")
    he.press("Add a row")
    he.type("What happens", "A rich seam is found.", 3)
    he.unfold("Its effect", 3)
    he.pick("What it gives", "Gold", 3)
    he.type("How many", 80, 3)
    says(page, "A rich seam is found. +80 gold.")
    he.press("Save")
    look_at_both_widths(page, "table")
    he.follow("Extras")
    look_at_both_widths(page, "extras")
    he.follow("The end")
    he.type("Or at what score?", 16)
    look_at_both_widths(page, "ending")
    he.press("Next: Try it")
    monkeypatch.setattr(running, "CAMPAIGNS", 10)
    he.press("Play 100 campaigns")
    while running.play.run_slice() is not None:
        pass
    says(page, "Are the starts fair?")
    look_at_both_widths(page, "trial")
    club = he.start("Six crowns", api_for, [name.lower() for name in factions])

    phones, pairs = Phones(visit, club), [ARMIES[0:2], ARMIES[2:4], ARMIES[4:6]]
    play_first_round(phones, pairs)
    for _round in (2, 3):
        play_round(club, pairs)
    places, log = club.state()["places"], [line["text"] for line in club.everything("umpire", "log/")]
    assert (len(places), sum(place["holder"] == "elves" for place in places)) == (90, 3 + 3)
    assert sum("Random events" in line for line in log) >= 6 * 3
    look_at(phones.at("guards"), "six-crowns")


def test_two_sides_on_a_picture_with_a_mission_for_each_town_and_graded_wins(umpire, api_for, visit):
    he = umpire()
    page = he.page
    he.press("A map of your own")
    he.follow("Draw the map")
    he.follow("Upload a picture")
    he.did(clicks=4)
    page.get_by_label("Picture").set_input_files({"name": "coast.png", "mimeType": "image/png", "buffer": coast()})
    he.press("Use this picture")
    for name in TOWNS:
        he.did(clicks=1, letters=len(name) + 1)
        moves.tap(page, TOWNS[name])
        page.keyboard.insert_text(name)
        page.keyboard.press("Enter")
    he.paint("City", [TOWNS["Saltmarsh"]], [TOWNS["Fernley"]], [TOWNS["Kingsbridge"]])
    he.paint("Red", [TOWNS["Saltmarsh"], TOWNS["Millbrook"]])
    he.paint("Blue", [TOWNS["Fernley"], TOWNS["Oakham"]])
    he.paint("Home", [TOWNS["Saltmarsh"]], [TOWNS["Fernley"]])
    look_at_both_widths(page, "picture")
    he.follow("Names, missions and boons")
    for at, name in enumerate(TOWNS):
        he.type("Mission", f"Hold the square of {name}.", at)
    look_at_both_widths(page, "missions")
    he.press("Save and go back")
    he.follow("A win")
    he.press("Add a grade of win")
    he.press("Give something else for a win")
    he.type("What is it called?", "glory")
    he.tick("Each side")
    he.tick("It counts in the score")
    he.type("Win", 1)
    he.type("Crushing win", 3)
    says(page, "Crushing win: 3 glory.")
    look_at_both_widths(page, "counter")
    he.press("Save and go back")
    he.follow("A win")
    look_at_both_widths(page, "wins")
    club = he.start("The Salt Coast", api_for, ["red", "blue"])

    phones = Phones(visit, club)
    play_first_round(phones, [ARMIES[:2]], "Crushing win")
    for grade in club.get("umpire", "pack/").json()["results"]:
        play_round(club, [ARMIES[:2]], result=grade["id"])
    red = club.state()["sides"][0]
    assert (red["counters"], sum(place["holder"] == "red" for place in club.state()["places"])) == ({"glory": 7}, 5)
    assert all(each["mission"].startswith("Hold the square of") for each in club.everything("umpire", "battles/"))
    page = phones.at("guards")
    assert page.request.get(f"{page.url}map.jpg").headers["content-type"] == "image/jpeg"
    look_at_both_widths(page, "salt-coast")


def test_a_league_of_twenty_with_requisition_points_gains_a_counter_in_round_two(umpire, api_for, visit):
    he = umpire(phone=True)
    page = he.page
    he.press("Escalation league")
    he.follow("Battles")
    look_at_both_widths(page, "battles")
    he.follow("Extras")
    he.press("Add a counter")
    he.type("What is it called?", "requisition points")
    for label, amount in {"At the start": 5, "Win": 2, "Draw": 1, "Loss": 1}.items():
        he.type(label, amount)
    he.press("Save and go back")
    he.press("Switch on purchases")
    says(page, "2 requisition points. +100 points in the next battle.")
    look_at_both_widths(page, "purchase")
    he.press("Save and go back")
    club = he.start("Crusade", api_for, [None] * 20)

    phones, pairs = Phones(visit, club), list(zip(ARMIES[::2], ARMIES[1::2], strict=True))
    play_first_round(phones, pairs)
    page.goto(page.url.partition("/c/")[0] + club.page + "rules/")
    he.press("Change the rules")
    look_at_both_widths(page, "amending")
    he.follow("Extras")
    he.press("Add a counter")
    he.type("What is it called?", "honours")
    he.type("Win", 1)
    he.press("Save and go back")
    he.follow("See what it will change")
    says(page, "Counters added: honours.")
    he.type("Reason, which everyone will see", "By popular demand")
    look_at_both_widths(page, "apply")
    he.press("Change the rules from now on")
    says(page, "1 honour")
    for _round in (2, 3):
        play_round(club, pairs)
    expected = cycle([(5 + 3 * 2, 2), (5 + 3 * 1, 0)])
    for person, figures in zip(
        sorted(club.state()["people"], key=lambda each: ARMIES.index(each["player"])), expected, strict=False
    ):
        assert (person["counters"]["requisition_points"], person["counters"]["honours"]) == figures
    look_at_both_widths(phones.at("guards", "standings/"), "crusade")


@pytest.mark.parametrize("phone", [False, True])
def test_hexes_are_painted_by_keyboard_or_finger_and_a_stroke_is_one_step(umpire, phone):
    he = umpire(phone=phone)
    page = he.page
    he.press("Hex empires")
    he.follow("Map")
    column = sorted(drawn(page), key=lambda town: town["at"])[15:22]

    def holders():
        expect(page.locator(".tally")).to_contain_text("Saved")
        now = {town["id"]: town["holder"] for town in drawn(page)}
        return [now.get(town["id"], "gone") for town in column]

    if phone:
        he.paint("Green", [column[3]["at"], column[5]["at"]])
    else:
        moves.tool(page, "Green")
        page.locator("canvas").press("ArrowDown")
        says(page, f"{column[3]['name']}, City")
        page.keyboard.down("Shift")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowDown")
        page.keyboard.up("Shift")
    assert holders()[3:6] == ["green"] * 3
    he.press("Undo", leaves=False)
    says(page, "Undone: Paint hexes")
    assert holders() == [town["holder"] for town in column]
    for tool, left in (("Cut away", "gone"), ("Add", None)):
        moves.tool(page, tool)
        moves.tap(page, column[3]["at"]) if phone else page.locator("canvas").press("Enter")
        expect(page.locator(".tally")).to_contain_text(re.compile(f"Hexes: {36 if left else 37} .*Saved"))
    moves.tool(page, "Hexes")
    moves.tap(page, column[0]["at"])
    page.get_by_label("Its own mission").fill("Storm the ford")
    page.get_by_label("Kind").select_option("Fort")
    page.get_by_label("Kind").focus()
    page.wait_for_function(f"() => {moves.EDITOR}.drawing.towns.some((each) => each.mission && each.kind === 'fort')")
    look_at(page, "hex-chosen")
