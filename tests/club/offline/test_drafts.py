"""What is typed into any form outlasts a link, another form, a refusal and no signal, and goes when it is stale."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.models import Member
from tests.accessibility.axe import violations
from tests.browser.moves import fill_sheet, follow, press, says
from tests.browser.test_force_lists import add_unit
from tests.club.offline.test_no_signal import KEPT, ONCE, SEND, reported, type_result
from tests.scenarios.pin_campaign.units import units
from tests.support.browser import look_at
from tests.support.club import figures
from tests.web.test_board_games import CASTS

REPORT = "battles/1/report/"
PLAYED = "played/?invader=german&pole=pole"
RESTORED = "You typed these changes earlier"


def drafts_on(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('typed '))")


def test_a_turn_outlasts_a_link_and_no_signal_and_goes_with_its_turn(found, phone):
    club = found(scenario="barbarossa-1941", cast=CASTS["barbarossa-1941"])
    page = phone.log_in("rival", club.page)
    losses = page.get_by_label("Soviet ground losses")
    losses.fill("29")
    follow(page, "Add a city or a district")
    club.do("umpire", "describe_city", name="Orsha", full=1)
    follow(page, "Turn")
    expect(losses).to_have_value("29")
    says(page, RESTORED)

    phone.signal.state = "none"
    press(page, "End Jun II 41")
    says(page, "No signal. That was not sent")
    expect(losses).to_have_value("29")
    look_at(page, "draft-no-signal")
    assert violations(page) == []

    phone.signal.state = "good"
    club.do("umpire", "end_turn")
    page.reload()
    expect(losses).to_have_value("")
    assert drafts_on(page) == []


def test_a_secret_plan_outlasts_another_form_and_its_fold_stays_shut(found, phone):
    club = found(scenario="groza-1941", cast=CASTS["groza-1941"])
    for _step in range(6):
        club.do("umpire", "set_up", at=club.state()["at"])
    page = phone.log_in("rival", club.page)
    face_up = page.inner_text("body")
    page.locator("summary", has_text="Enter the plans").click()
    page.get_by_label("Target hex").fill("Galati")
    page.reload()
    expect(page.get_by_label("Target hex")).to_have_value("Galati")
    assert page.inner_text("body") == face_up
    press(page, "Step 7 is done")
    assert "Galati" in phone.everything_stored()
    phone.log_out()
    assert "Galati" not in phone.everything_stored()


def test_a_form_outlasts_its_neighbour_and_goes_once_it_is_accepted(club, phone):
    club.post("umpire", "nights/", day="2030-01-08", time="19:30", time_zone="Europe/London")
    page = phone.log_in("umpire", club.page + "nights/")
    page.get_by_text("Add nights").click()
    page.locator("[name=day]").fill("2030-02-05")
    page.locator("[name=time]").fill("19:00")
    page.locator("[name=place]").fill("The drill hall")
    press(page, "Replace the address")
    expect(page.locator("[name=place]")).to_have_value("The drill hall")
    look_at(page, "draft-restored")
    press(page, "Add")
    says(page, "The drill hall")
    assert drafts_on(page) == []


def test_settings_are_kept_but_no_password_or_chat_address(member, phone):
    Member.objects.filter(pk=member("umpire").pk).update(is_superuser=True)
    page = phone.log_in("umpire", reverse("mail-server"))
    page.locator("[name=host]").fill("smtp.example.org")
    # As "Show" does on the pages that have it.
    page.locator("[name=password]").evaluate("(field) => (field.type = 'text')")
    page.locator("[name=password]").fill("hush-1")
    phone.open(reverse("new-channel"))
    page.locator("[name=name]").fill("Club chat")
    page.locator("[name=url]").fill("https://example.org/hush-2")
    stored = phone.everything_stored()
    assert ["smtp.example.org" in stored, "Club chat" in stored, "hush" in stored] == [True, True, False]


def test_a_draft_never_replaces_what_was_saved_since_unless_he_asks(club, phone, client_for):
    club.fight()
    story = club.page + "battles/1/story/"
    page = phone.log_in("german", story)
    page.get_by_label("Your write-up").fill("Typed on the phone")
    client_for("german").post(story, {"text": "Saved from the laptop"})
    page.reload()
    says(page, "earlier changes to this form")
    expect(page.get_by_label("Your write-up")).to_have_value("Saved from the laptop")
    look_at(page, "draft-offered")
    press(page, "Bring them back")
    expect(page.get_by_label("Your write-up")).to_have_value("Typed on the phone")


def test_typed_units_outlast_a_link_and_an_upload(club, phone):
    address = f"{club.page}battles/{club.book()}/list/"
    page = phone.log_in("german", address + "?group=german_infantry")
    add_unit(page, "Headquarters", "Staff", 20)
    phone.open(address)
    says(page, "20 of 1,000 points")
    page.get_by_text("Upload or paste a list").click()
    page.get_by_label("Or rows pasted").fill("Guns\tartillery\t90")
    look_at(page, "draft-list")
    press(page, "Preview the units")
    look_at(page, "draft-upload")
    press(page, "Use these units")
    says(page, "110 of 1,000 points")
    assert drafts_on(page) == []


def test_refused_figures_outlast_a_dispute(club, phone):
    club.book()
    page = phone.log_in("german", club.page + REPORT)
    type_result(page)
    club.do("pole", "report", battle=1, **figures(10, 40))
    press(page, SEND)
    says(page, "has changed since you opened the page")
    club.do("german", "dispute", battle=1, reason="Not so")
    phone.open(club.page + REPORT)
    says(page, "280 to 170")
    press(page, SEND)
    assert club.state()["battles"][0]["result"]["score"] == ONCE[0]


def test_an_old_draft_of_a_result_brings_back_no_revision_or_bound(club, phone):
    club.book(invader="soviet", start="ostrog", town="luck", pole="german")
    club.do("german", "jump_off", town="mlawa")
    page = phone.log_in("german", "/account/")
    phone.open(club.page + PLAYED)
    type_result(page)
    phone.open(club.page + REPORT)
    fill_sheet(page, losses={"Polish": 55})
    club.do("soviet", "report", battle=1, **figures(10, 40))
    club.do("german", "dispute", battle=1, reason="Not so")
    page.reload()
    expect(page.get_by_label("Polish losses")).to_have_value("10")
    press(page, "Bring them back")
    press(page, SEND)
    assert club.state()["battles"][0]["result"]["score"] == {"invader": 55, "pole": 0}

    club.close()
    phone.open(club.page + PLAYED)
    says(page, "0 to 0")
    assert (drafts_on(page), page.locator(".unsent .notice").count()) == ([], 0)


def test_we_already_played_opens_in_place_with_no_signal(club, phone):
    club.do("german", "jump_off", town="mlawa")
    page = phone.log_in("german", club.page + "played/")
    other = page.locator("main a[href*='pole=pole']").get_attribute("href")
    phone.has_fetched(f"{club.page}played/{other}")
    follow(page, "Map")
    phone.until("'offline' in localStorage")
    phone.signal.state = "none"
    page.evaluate("window.neverLeft = true")
    follow(page, "We already played")
    look_at(page, "copies")
    page.locator("main a[href*='pole=pole']").click()
    page.get_by_label("for which town?").select_option(label="Płock")
    type_result(page)
    look_at(page, "copy-in-place")
    press(page, SEND)
    says(page, KEPT)
    page.go_back()
    page.go_back()
    expect(page.locator("[data-map]")).to_be_visible()
    assert page.evaluate("window.neverLeft")
    phone.signal_returns()
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_a_ticked_loss_does_not_stop_the_news_and_confirm_waits_for_a_signal(club, phone):
    club.do(
        "pole", "save_list", battle=club.book(), group="polish_infantry", units=units("hq 0", "infantry 90 name=Foot")
    )
    club.do("german", "report", battle=1, **figures(40, 0))
    page = phone.log_in("pole", club.page + "battles/1/")
    page.get_by_label("Foot").check()
    club.do("german", "report", battle=1, revision=club.state()["battles"][0]["revision"], **figures(90, 0))
    says(page, "Your ticks come to 90, as reported.")
    phone.signal.state = "portal"
    press(page, "Confirm the result")
    says(page, "No signal. That was not sent")
    phone.signal.state = "good"
    press(page, "Confirm the result")
    assert club.state()["battles"][0]["status"] == "confirmed"


def test_what_a_phone_held_before_every_form_had_drafts_is_not_lost(club, phone, member):
    club.book()
    page = phone.log_in("german", "/account/")
    sent = {"type": "report", "battle": "1", "revision": str(club.state()["battles"][0]["revision"]), "_key": "k"}
    sent |= {"destroyed.invader": "280", "destroyed.pole": "170"}
    result = {
        "key": "k",
        "address": club.page + REPORT,
        "title": "Result",
        "fields": [*sent.items()],
        "state": "waiting",
    }
    typed = {"type": "save_list", "battle": "1", "role": "invader", "revision": "0", "group": "german_infantry"}
    typed |= {"units.0.name": "Staff", "units.0.category": "hq", "units.0.points": "20"}
    address = club.page + "battles/1/list/?role=invader"
    held = {f"result {member('german').pk} k": result, f"draft german {address} tab": {"fields": [*typed.items()]}}
    page.evaluate("(held) => Object.entries(held).forEach(([key, value]) => device.write(key, value))", held)
    phone.open(address)
    says(page, "20 of 1,000 points")
    says(page, "It has been sent.")
    assert reported(club) == ONCE


def test_a_png_that_is_being_drawn_says_so(club, phone):
    page, asked = phone.log_in("german", club.page + "downloads/"), []
    page.route("**/map.png*", lambda route: asked.append(route))
    page.get_by_role("button", name="Download as PNG").click(no_wait_after=True)
    says(page, "Drawing the map.")
    asked[0].fulfill(status=429, json={"detail": "The server is drawing other maps."})
    says(page, "The server is drawing other maps.")
