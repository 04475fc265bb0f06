"""Each preset of conquest, played through its pages on a phone. MAPROOM_SEASON=1 plays four rounds with eight."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from scenarios.conquest.packs import PRESETS
from tests.browser.moves import click
from tests.scenarios.conquest.clubs import start
from tests.support.browser import look_at, look_at_both_widths

ROUNDS, PLAYERS = (4, 8) if os.environ.get("MAPROOM_SEASON") else (1, 2)


class Phones:
    """A phone for each person."""

    def __init__(self, visit, club):
        self.visit, self.club, self.pages, self.seen = visit, club, {}, set()

    def at(self, who, path=""):
        if who not in self.pages:
            self.pages[who] = self.visit(self.club, who, path)
        else:
            page = self.pages[who]
            page.goto(page.url.partition("/c/")[0] + self.club.page + path)
        return self.pages[who]

    def look(self, page, name):
        if name not in self.seen:
            self.seen.add(name)
            look_at(page, f"{self.club.slug}-{name}")


def stake_in(state, defender):
    """Return one of the defender's places that can be attacked, or else a free one, or None."""
    side = {each["player"]: each["side"] for each in state["people"]}[defender]
    holders = {each["id"]: each["holder"] for each in state["places"]}
    stakes = [place for place in state["targets"] if holders[place] in (side, None)]
    return max(stakes, key=lambda place: bool(holders[place]), default=None)


def choose_battle(phones, page, attacker, defender):
    """From the page that lists the stakes, if there are any, to the form with the opponent ticked."""
    state = phones.club.state(attacker)
    if stake := stake_in(state, defender):
        phones.look(page, "stakes")
        click(page.locator(f".hand a[href$='place={stake}']"))
    elif state["targets"]:
        click(page.get_by_role("link", name="a battle with no stake"))
    page.get_by_role("radio", name=defender).check()


def fight(phones, attacker, defender, verdict, *, book_first):
    page = phones.at(attacker)
    if book_first:
        click(page.get_by_role("link", name="Pick a"))
        choose_battle(phones, page, attacker, defender)
        phones.look(page, "book")
        click(page.get_by_role("button", name="Book the battle"))
        phones.look(page, "booked")
        click(page.get_by_role("link", name="Report the result"))
    else:
        click(page.get_by_role("link", name="We already played"))
        choose_battle(phones, page, attacker, defender)
    if page.get_by_text("Units newly painted").count():
        page.get_by_label("You", exact=True).fill("1")
        page.keyboard.press("Enter")
    phones.look(page, "report" if book_first else "played")
    if book_first:
        for button in page.locator(".verdicts button").all():
            expect(button).to_be_in_viewport(ratio=1)
    click(page.locator(f".verdicts [value={verdict}]"))
    expect(page.get_by_text(f"It waits for {defender}")).to_be_visible()
    page = phones.at(defender)
    phones.look(page, "to-confirm")
    click(page.get_by_role("button", name="Confirm the result"))
    expect(page.get_by_text("being resolved").first).to_be_visible()
    phones.club.work()
    page.reload()
    phones.look(page, "fought")


def spend(phones, who):
    page = phones.at(who)
    if page.get_by_role("link", name="See the purchases").count():
        click(page.get_by_role("link", name="See the purchases"))
        phones.look(page, "purchases")
        form = page.locator("form:has(button:text('Buy'))").last
        if form.locator("select").count():
            form.locator("select").select_option(index=form.locator("option").count() - 1)
        click(form.get_by_role("button"))
        expect(page.get_by_text(f"{who} buys").first).to_be_visible()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_played_on_phones_with_no_ruling(found, visit, preset):
    (club, cast), chance = start(found, preset, PLAYERS), Random(1)
    phones, armies, wins = Phones(visit, club), list(cast), 0
    for number in range(1, ROUNDS + 1):
        order = armies[number - 1 :] + armies[: number - 1]
        for at, (attacker, defender) in enumerate(zip(order[::2], order[1::2], strict=True)):
            verdict = "attacker" if at == 0 else chance.choice(("attacker", "defender", "draw"))
            wins += verdict != "draw"
            spend(phones, attacker)
            fight(phones, attacker, defender, verdict, book_first=(at + list(PRESETS).index(preset)) % 2 == 0)
        if number == ROUNDS:
            look_at_both_widths(phones.at(armies[0]), f"{preset}-front")
        page = phones.at("umpire")
        click(page.get_by_role("link", name="Close the round"))
        phones.look(page, "close")
        click(page.get_by_role("button", name=f"Close round {number}"))
        expect(page.get_by_text(f"Round {number} is closed").first).to_be_visible()
        if club.state()["ended"]:
            break
    people = club.state()["people"]
    assert [sum(each[figure] for each in people) for figure in ("played", "won")] == [number * PLAYERS, wins]
    page = phones.at(armies[0], "standings/")
    look_at_both_widths(page, f"{preset}-standings")
    click(page.locator(".ranking a[href$='#score']").first)
    look_at_both_widths(page, f"{preset}-statement")
    look_at_both_widths(phones.at(armies[0], "rules/"), f"{preset}-rules")


def test_a_challenge_is_sent_and_accepted_from_the_strip_above_the_map(found, visit):
    club, _cast = start(found, "hex-empires", 2)
    phones = Phones(visit, club)
    page = phones.at("guards")
    click(page.get_by_role("link", name="Pick a"))
    choose_battle(phones, page, "guards", "lancers")
    click(page.get_by_role("button", name="Send it as a challenge"))
    expect(page.get_by_role("button", name="Withdraw it")).to_be_visible()
    look_at_both_widths(phones.at("lancers", "battles/"), "challenges")
    page = phones.at("lancers")
    look_at(page, "challenged")
    assert page.locator(".map-widget").bounding_box()["y"] < 210
    click(page.get_by_role("button", name="Accept"))
    expect(page.get_by_role("link", name="Report the result")).to_be_visible()
    assert [(each["attacker"], bool(each["place"])) for each in club.state()["battles"]] == [("guards", True)]
