"""A result typed with no signal is kept, and can be sent later, once."""

import errno

import pytest
from django.contrib.sessions.models import Session
from django.template import Engine
from playwright.sync_api import expect

from campaign.club.offline import views
from campaign.site import assets
from tests.accessibility.axe import violations
from tests.browser.moves import fill_sheet, follow, press, says, sign_up
from tests.support.browser import look_at
from tests.support.club import figures
from tests.support.members import PASSWORD
from tests.transfer.games import MARKER

on_both = pytest.mark.parametrize("kind", ["secure", "plain"])
SEND = "Send to your opponent to confirm"
KEPT = "No signal. It is kept on this device"
ONCE = [{"invader": 280, "pole": 170}]


@pytest.fixture
def report(club):
    return f"{club.page}battles/{club.book()}/report/"


def type_result(page):
    fill_sheet(page, tiles=(1, 1, 2), losses={"Polish": 180, "German": 120})
    says(page, "280 to 170")


def reported(club):
    """The score that stands, once for each time that a result was taken."""
    times = [line["type"] for line in club.everything("umpire", "log/")].count("result_reported")
    return [battle["result"]["score"] for battle in club.state()["battles"] if battle["result"]] * times


def send_without_signal(phone, report, state="none"):
    page = phone.log_in("german", report)
    phone.has_fetched(report)
    phone.signal.state = state
    type_result(page)
    press(page, SEND)
    says(page, KEPT)
    return page


def test_with_a_signal_nothing_is_left_on_the_phone(club, report, phone):
    page = phone.log_in("german", report)
    type_result(page)
    press(page, SEND)
    expect(page.locator(".messages")).to_contain_text("reports the result at Płock")
    assert (page.url, reported(club)) == (phone.origin + club.page + "battles/1/", ONCE)
    assert page.evaluate("Object.keys(localStorage).sort()") == ["member", "offline"]


def test_a_button_is_sent_in_its_own_place_among_the_fields(club, phone):
    page = phone.log_in("german", club.page + "rules/")
    fields = '<input type="hidden" name="n" value="1"><button name="n" value="2">Go</button><input name="n" value="3">'
    page.locator("main").evaluate(f"(main) => main.insertAdjacentHTML('afterbegin', '<form>{fields}</form>')")
    page.get_by_role("button", name="Go", exact=True).click()
    page.wait_for_url(lambda url: url.endswith("?n=1&n=2&n=3"))


@pytest.mark.parametrize("state", ["none", "portal"])
def test_the_signal_goes_after_the_form_is_opened(club, report, phone, state):
    page = send_without_signal(phone, report, state)
    expect(page.get_by_label("Polish losses")).to_be_disabled()
    expect(page.locator(".unsent .notice")).to_be_focused()
    look_at(page, "kept")
    assert reported(club) == violations(page) == []
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE


@on_both
def test_the_signal_goes_before_the_form_is_opened(club, report, phone):
    page = phone.log_in("german", club.page)
    phone.has_fetched(report)
    phone.signal.state = "none"
    follow(page, "Report the result")
    type_result(page)
    look_at(page, "kept-form")
    press(page, SEND)
    says(page, KEPT)
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_a_battle_booked_while_the_map_is_open_has_its_form_fetched(club, phone):
    phone.log_in("pole", club.page)
    phone.has_fetched(f"{club.page}battles/{club.book()}/report/")


@on_both
def test_the_browser_is_closed_and_opened_with_no_signal(club, report, phone, profile):
    """From the home screen, or on plain HTTP from a bookmark of the page for no signal."""
    start = "/" if phone.secure else "/offline/"
    phone.log_in("german")
    phone.has_fetched(report)
    phone.signal.state = "none"
    phone.restart()
    page = phone.open(start)
    says(page, "No signal")
    assert violations(page) == []
    look_at(page, "no-signal")
    follow(page, "Result at Płock")
    type_result(page)

    phone.restart()
    page = phone.open(start)
    follow(page, "Result at Płock")
    says(page, "280 to 170")
    look_at(page, "restored")
    press(page, SEND)
    says(page, KEPT)

    phone.restart()
    phone.signal.state = "good"
    assert reported(club) == []
    says(phone.open(club.page), "Result at Płock: It has been sent.")
    assert reported(club) == ONCE


@pytest.mark.parametrize("kind", ["secure"])
def test_requests_hang_rather_than_fail(club, report, phone):
    phone.log_in("german")
    phone.has_fetched(report)
    phone.signal.state = "hanging"
    phone.context.clock.install()
    page = phone.open(report)
    type_result(page)
    page.get_by_role("button", name=SEND).click()
    says(page, "Sending. It is kept on this device")
    phone.context.clock.fast_forward(21_000)
    says(page, KEPT)
    phone.signal.state = "good"
    phone.context.clock.fast_forward(21_000)
    phone.context.clock.fast_forward(10_000)
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_the_reply_is_lost_after_the_server_took_it(club, report, phone):
    page = send_without_signal(phone, report, "one_way")
    assert reported(club) == ONCE
    club.do("pole", "confirm", battle=1)
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_a_change_after_a_lost_reply_is_not_counted_behind_his_back(club, report, phone):
    page = send_without_signal(phone, report, "one_way")
    phone.signal.state = "none"
    press(page, "Change it")
    fill_sheet(page, losses={"Polish": 999})
    phone.signal.state = "good"
    press(page, SEND)
    says(page, "sent once already, with other details")
    says(page, "On record now: Victory for the Germans, 280 to 170")
    expect(page.get_by_label("Polish losses")).to_have_value("999")
    assert reported(club) == ONCE


def test_the_opponent_reported_meanwhile(club, report, phone):
    send_without_signal(phone, report).goto("about:blank")
    club.do("pole", "report", battle=1, **figures(10, 40))
    phone.signal.state = "good"
    page = phone.open(club.page)
    says(page, "It was not accepted. Your figures are kept.")
    look_at(page, "not-accepted")
    assert violations(page) == []
    press(page, "See why")
    says(page, "has changed since you opened the page")
    says(page, "40 to 10")
    expect(page.get_by_label("Polish losses")).to_have_value("180")
    expect(page.locator(".verdict")).to_contain_text("280 to 170")
    expect(phone.open(club.page).locator(".unsent .notice")).to_have_count(0)
    assert reported(club) == [{"invader": 10, "pole": 40}]


def test_the_token_against_forgery_has_gone(club, report, phone):
    page = send_without_signal(phone, report)
    phone.context.clear_cookies(name="csrftoken")
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_the_login_has_run_out(club, report, phone):
    page = send_without_signal(phone, report)
    Session.objects.all().delete()
    phone.signal_returns()
    press(page, "Log in again")
    sign_up(page, "german")
    assert reported(club) == []
    press(page, "Log in")
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_two_tabs_with_one_result(club, report, phone):
    first = phone.log_in("german", report)
    type_result(first)
    second = phone.new_tab(report)
    says(second, "280 to 170")
    phone.signal.state = "none"
    press(second, SEND)
    says(first, KEPT)
    for page in (first, second):
        phone.signal_returns(page)
    for page in (first, second):
        says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_two_tabs_with_a_result_each(club, report, phone):
    first, second = phone.log_in("german", report), phone.new_tab(report)
    phone.signal.state = "none"
    for page in (first, second):
        type_result(page)
        press(page, SEND)
    phone.signal_returns(first)
    for page in (first, second):
        says(page, "It has been sent.")
        says(page, "It was not accepted.")
    assert reported(club) == ONCE


def test_figures_that_were_never_sent_can_be_thrown_away(club, report, phone):
    type_result(phone.log_in("german", report))
    page = phone.open(report)
    says(page, "280 to 170")
    press(page, "Throw them away")
    expect(page.get_by_label("Polish losses")).to_have_value("")
    says(phone.open(report), "0 to 0")
    assert reported(club) == []


def test_a_battle_that_was_never_booked_is_kept_too(club, phone, profile):
    club.do("german", "jump_off", town="mlawa")
    page = phone.log_in("umpire", club.page)
    phone.open(club.page + "played/?invader=german&pole=pole")
    phone.signal.state = "none"
    page.get_by_label("for which town?").select_option(label="Płock")
    type_result(page)
    press(page, "Enter it and confirm it")
    says(page, KEPT)
    phone.restart()
    phone.signal.state = "good"
    says(phone.open(club.page), "It has been sent.")
    assert (reported(club), club.state()["battles"][0]["status"]) == (ONCE, "confirmed")


def draft_a_list(club, phone):
    units = [{"name": MARKER, "category": "foot_infantry", "points": 50}]
    club.do("german", "save_list", battle=1, group="german_infantry", units=units)
    page = phone.log_in("german", club.page + "battles/1/list/")
    page.locator("[name$='.name']").first.fill(MARKER + " II")
    return page


@on_both
def test_somebody_else_logs_in(club, report, phone):
    page = draft_a_list(club, phone)
    phone.has_fetched(report)
    assert phone.everything_stored().count(MARKER) == 2
    phone.open(report)
    # His result stays unsent, though other pages get through.
    phone.context.route(
        f"**{report}", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    type_result(page)
    press(page, SEND)
    says(page, KEPT)

    other = phone.context.new_page()
    phone.log_out(other)
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    assert MARKER not in phone.everything_stored()
    phone.context.unroute(f"**{report}")
    phone.log_in("pole", report)
    says(page, "0 to 0")
    phone.has_fetched(report)
    for address in ("/offline/", "/", club.page):
        expect(phone.open(address).locator(".unsent .notice")).to_have_count(0)
    assert MARKER not in phone.everything_stored()
    assert reported(club) == []

    phone.log_out()
    says(phone.log_in("german"), "It has been sent.")
    assert reported(club) == ONCE


@pytest.mark.parametrize(
    ("start", "button", "sent_to"),
    [("/account/", "Log out", "/logout/"), ("/account/delete/", "Delete it for good", "/account/delete/")],
    ids=["logging out", "deleting the account"],
)
def test_his_secrets_leave_the_device_and_his_other_tabs_however_slow_the_server(
    club, report, phone, start, button, sent_to
):
    page = draft_a_list(club, phone)
    assert MARKER in phone.everything_stored()
    other = phone.new_tab(start)
    for field in other.locator("[type=password]").all():
        field.fill(PASSWORD)
    # Time for the first tab to be fetched again while he is still logged in, if anything would have it do so.
    other.route(f"**{sent_to}", lambda route: (page.wait_for_timeout(1000), route.continue_()))
    press(other, button)
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    assert MARKER not in phone.everything_stored()


def test_the_server_takes_a_kept_form_from_its_typist_alone(club, report, client_for, member):
    form, typist = {"type": "report", "battle": 1, "_key": "k"}, {"X-Typed-By": str(member("german").pk)}
    assert client_for("pole").post(report, form, headers=typist).json() == {"outcome": "log_in"}
    assert reported(club) == []
    taken = client_for("german").post(report, form, headers=typist).json()
    assert taken == {"outcome": "taken", "next": club.page + "battles/1/"}


def test_the_page_for_no_signal_is_the_same_for_everyone(client, client_for):
    own = client_for("german").get("/offline/")
    assert (own.content, own.cookies, "Cookie" in own.get("Vary", "")) == (client.get("/offline/").content, {}, False)


@pytest.fixture
def upgrade(monkeypatch):
    def forget():
        views._page.cache_clear()
        views.version.cache_clear()
        # A real upgrade starts a new process, which has rendered no `constant` fragment yet.
        for loader in Engine.get_default().template_loaders:
            loader.reset()

    def every_file_changes():
        monkeypatch.setattr(assets, "version_of", lambda name: "next")
        forget()

    yield every_file_changes
    forget()


@on_both
def test_an_upgrade_loses_nothing_and_is_not_hidden(club, report, phone, upgrade):
    page = phone.log_in("german", club.page)
    phone.has_fetched(report)
    upgrade()
    phone.open("/account/")
    phone.until(f"JSON.parse(localStorage.offline).version === '{views.version()}'")
    phone.signal.state = "none"
    phone.open("/offline/")
    expect(page.locator("script[src*='outbox.js?v=next']")).to_have_count(1)
    # This form was fetched before the upgrade.
    follow(page, "Result at Płock")
    type_result(page)
    press(page, SEND)
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE

    phone.open(club.page)
    phone.until("""async () => !window.caches || (await (await caches.open("offline")).keys())
      .every(({ url }) => /v=next$|offline\\/$/.test(url))""")


def test_a_browser_that_stores_nothing_sends_the_form_as_usual(club, report, phone):
    phone.context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Full'); }")
    page = phone.log_in("german", report)
    type_result(page)
    press(page, SEND)
    says(page, "Change the figures")
    assert reported(club) == ONCE


def test_a_server_in_trouble_is_not_blamed_on_the_signal(club, report, phone, monkeypatch):
    def full(*given):
        raise OSError(errno.ENOSPC, "No space left on device")

    page = phone.log_in("german", report)
    type_result(page)
    with monkeypatch.context() as patch:
        patch.setattr("campaign.game.ledger.submit", full)
        press(page, SEND)
        says(page, "The server cannot take it just now. The server's disk is full")
        look_at(page, "delayed")
        phone.signal.state = "none"
        press(page, "Send it now")
        says(page, KEPT)
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE
