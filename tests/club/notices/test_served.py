"""A real `maproom serve`, with its worker and couriers, set up and used in a browser."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.moves import click, follow
from tests.club.notices.mocks import Hook, Post
from tests.support.browser import look_at_both_widths
from tests.support.club import figures
from tests.support.members import PASSWORD
from tests.support.processes import wait_until

ROLL = re.compile(r" rolls \d+:")


def press(page, name, role="button"):
    click(page.get_by_role(role, name=name).first)


def set_up(page, post, hook):
    page.goto(re.sub(r"(:\d+)/.*", r"\1/account/", page.url))
    look_at_both_widths(page, "notices-no-server")
    press(page, "The site's mail and chat", "link")
    press(page, "Set a mail server", "link")
    page.get_by_label("Server", exact=True).fill("127.0.0.1")
    page.get_by_label("Port").fill(str(post.port))
    page.get_by_label("Encryption").select_option("none")
    page.get_by_label("Send from").fill("maproom@club.test")
    look_at_both_widths(page, "notices-mail-server")
    press(page, "Save and check")
    press(page, "Add a channel", "link")
    page.get_by_label("Name").fill("Club chat")
    page.get_by_label("Address").fill(f"json://{hook.address}/hushhush")
    page.get_by_text("Services and their addresses").click()
    look_at_both_widths(page, "notices-channel")
    press(page, "Save the channel")
    press(page, "Send a test")
    expect(page.get_by_text("The test is sent")).to_be_visible()
    look_at_both_widths(page, "notices-deliveries")
    press(page, "Allow campaigns", "link")
    press(page, "Allow Autumn")
    expect(page.get_by_text("Allowed", exact=True)).to_be_visible()
    look_at_both_widths(page, "notices-allowed")


def confirm_an_address(page, post):
    press(page, "umpire", "link")
    page.get_by_label("E-mail address").fill("umpire@club.test")
    press(page, "Save the address")
    look_at_both_widths(page, "notices-code")
    [mail] = wait_until(lambda: post.mails, "the code")
    page.get_by_label("The code in the mail").fill(re.search(r"page: (\w{8})", mail.get_content())[1])
    press(page, "Confirm the address")
    expect(page.get_by_text("Your address is confirmed")).to_be_visible()


def test_a_battle_is_resolved_while_the_chat_hangs_and_its_dispatches_follow(site, open_page, request):
    served, post = site(), Post()
    request.addfinalizer(post.controller.stop)
    page = open_page(served.owner_link)
    page.set_default_timeout(60_000)
    page.get_by_label("Username").fill("umpire")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password", exact=True).press("Enter")
    page.get_by_role("link", name="umpire").wait_for()
    tokens, api = served.tokens("umpire", "pole"), "/api/v1/campaigns/autumn/"

    def do(who, type, **fields):
        assert served.request(api + "actions/", {"type": type, **fields}, token=tokens[who]).status == 200

    served.request("/api/v1/campaigns/", {"name": "Autumn", "scenario": "poland-1939"}, token=tokens["umpire"])
    for name, side in (("umpire", "german"), ("pole", "polish")):
        served.request(api + "players/", {"username": name, "side": side}, token=tokens["umpire"])
    with closing(Hook()) as hook:
        set_up(page, post, hook)
        confirm_an_address(page, post)
        look_at_both_widths(page, "notices-choices")
        page.goto(served.url + "/c/autumn/desk/")
        follow(page, "Mail and chat")
        page.get_by_label("Club chat").check()
        press(page, "Save")
        expect(page.get_by_text("Saved.")).to_be_visible()
        look_at_both_widths(page, "notices-chat")

        hook.dripping = True
        do("umpire", "jump_off", town="mlawa")
        wait_until(lambda: len(hook.requests) == 2, "the post that hangs")
        do("umpire", "book", invader="umpire", pole="pole", town="plock")
        do("pole", "report", battle=1, **figures(200))
        page.goto(served.url)
        look_at_both_widths(page, "notices-home")
        do("umpire", "confirm", battle=1)
        wait_until(lambda: not served.request(api, token=tokens["pole"]).json()["pending"], "the battle")
        hook.dripping = False

        wait_until(lambda: served.request(api + "chat/", token=tokens["umpire"]).json()["chat_trouble"], "the failure")
        page.goto(served.url + "/c/autumn/desk/")
        look_at_both_widths(page, "notices-desk")
        press(page, "Send again now")
        wait_until(lambda: len(list(filter(ROLL.search, hook.lines))) >= 2, "the dispatches")
    # The two rolls may fall alike, and then read alike.
    others = [line for line in hook.lines if not ROLL.search(line)]
    assert len(set(others)) == len(others) == len(hook.lines) - 2
    assert any("200" in line for line in others)
    assert len(served.request(api + "rolls/", token=tokens["pole"]).json()["results"]) == 2
    assert "hushhush" not in served.output
