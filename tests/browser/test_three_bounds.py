"""A club's first three nights, from the owner's link to the final page."""

from functools import partial

from playwright.sync_api import expect

from tests.browser.moves import choose, fill_sheet, follow, pins_on_map, press, says, sign_up
from tests.support.browser import look_at

SEND = "Send to your opponent to confirm"


def test_a_club_plays_three_bounds_and_a_client_reads_the_same_map(site, open_page):
    server = site()
    play_three_bounds(partial(open_page, stocks_up=True), server.owner_link, server.request)
    assert "Each agrees with its ledger" in server.run("verify").stdout


def play_three_bounds(open_page, owner_link, request):
    umpire = open_page(owner_link)
    invitation = start_campaign(umpire)
    german = join(open_page(invitation, phone=True), "german", "German", "Army Group North")
    soviet = join(open_page(invitation, phone=True), "soviet", "Soviet", "Belorussian Front")
    pole = join(open_page(invitation, phone=True), "pole", "Polish", "Army Warszawa")
    keep_a_place(umpire)

    first_bound(umpire, german, soviet, pole)
    second_bound(umpire, german, soviet, pole)
    third_bound(umpire, german, soviet, pole)

    follow(german, "Map")
    shown = pins_on_map(german)
    state = request("/api/v1/campaigns/autumn/", token=read_only_token(pole)).json()["state"]
    assert {pin["town"] for pin in state["pins"]} == set(shown)
    taken = {pin["town"]: (pin["side"], pin["player"]) for pin in state["pins"] if pin["player"]}
    assert taken == {
        "mlawa": ("german", "german"),
        "plock": ("german", "german"),
        "ostrog": ("soviet", "#5"),
        "stolpce": ("polish", "pole"),
    }
    assert "Army Group North" in shown["plock"]
    assert "Army Warszawa" in shown["stolpce"]
    assert state["bound"] == 4

    follow(umpire, "Desk")
    follow(umpire, "End the campaign")
    look_at(umpire, "end")
    press(umpire, "End the campaign")
    says(umpire, "The Germans win the campaign")
    says(umpire, "They lead the invaders, but Poland has held.")
    look_at(umpire, "result")
    follow(german, "See the result")
    look_at(german, "result")


def start_campaign(umpire):
    sign_up(umpire, "umpire")
    press(umpire, "Create the account")
    look_at(umpire, "empty-site")
    follow(umpire, "Start a campaign")
    look_at(umpire, "choose-a-game")
    follow(umpire, "Start Poland 1939")
    umpire.get_by_label("Name of the campaign").fill("Autumn")
    umpire.get_by_text("Map and house rules").click()
    look_at(umpire, "set-up")
    press(umpire, "Start the campaign")
    expect(umpire.get_by_role("img", name="The link as a QR code")).to_be_visible()
    return umpire.locator("#invitation").inner_text()


def join(page, username, side, title):
    choose(page, side)
    page.get_by_label("Name of the command").fill(title)
    sign_up(page, username)
    look_at(page, "join")
    press(page, "Join the campaign")
    says(page, "Your move")
    return page


def keep_a_place(umpire):
    """A negation takes two invaders who win, and the Soviet needs all three bounds to be counter-attacked."""
    says(umpire, "Army Warszawa")
    umpire.get_by_text("Add a player yourself").click()
    umpire.get_by_label("Name", exact=True).fill("Second Soviet")
    choose(umpire, "Soviet")
    look_at(umpire, "players")
    press(umpire, "Add the player")
    says(umpire, "Claim this place")
    look_at(umpire, "kept-place")


def first_bound(umpire, german, soviet, pole):
    follow(german, "Pick a town")
    german.locator("[data-town=mlawa] .map-target").tap()
    expect(german.get_by_role("radio", name="Mława")).to_be_checked()
    look_at(german, "jump-off")
    press(german, "Jump off here")
    book(german, "Płock", "pole")
    says(german, "1,000")
    look_at(german, "battle-booked")
    follow(german, "Report the result")
    fill_sheet(german, tiles=(1, 1, 2), losses={"Polish": 180, "German": 120}, headquarters=["Polish"])
    says(german, "380 to 170")
    says(german, "Outstanding victory for the Germans")
    look_at(german, "report")
    press(german, SEND)

    says(pole, "Reported: Outstanding victory for the Germans, 380 to 170.")
    look_at(pole, "map-confirm")
    press(pole, "Confirm the result")
    # The German has touched nothing since he sent it.
    expect(german.locator(".award .die")).to_have_count(2)
    look_at(german, "battle-won")

    follow(soviet, "Map")
    follow(soviet, "We already played")
    soviet.get_by_role("link", name="german").last.click()
    soviet.get_by_label("for which town?").select_option("stolpce/baranowicze")
    fill_sheet(soviet, losses={"Soviet": 40})
    says(soviet, "The blitzkrieg of Belorussian Front is over.")
    look_at(soviet, "already-played")
    press(soviet, SEND)

    follow(umpire, "Desk")
    follow(umpire, "Enter a played battle")
    umpire.get_by_role("link", name="pole").last.click()
    umpire.get_by_label("for which town?").select_option("ostrog/luck")
    fill_sheet(umpire, tiles=(1,))
    press(umpire, "Enter it and confirm it")

    press(german, "Give it up to negate Łuck")
    expect(german.get_by_role("button", name="Give it up to negate Łuck")).to_have_attribute("aria-pressed", "true")
    look_at(german, "negation")
    follow(soviet, "Dispatches")
    expect(soviet.locator("main")).not_to_contain_text("negate")

    follow(umpire, "Map")
    look_at(umpire, "map")
    close(umpire, 1, "Army Group North negates Łuck", "The undisputed result at Baranowicze is confirmed.")
    says(soviet, "Army Group North negates Łuck")


def second_bound(umpire, german, soviet, pole):
    follow(german, "Map")
    book(german, "Płock", "soviet")
    follow(german, "Report the result")
    fill_sheet(german, losses={"Polish": 100})
    press(german, SEND)

    follow(soviet, "Map")
    follow(soviet, "See the figures")
    soviet.get_by_text("Dispute the result").click()
    soviet.get_by_label("What is wrong?").fill("One battalion had only fallen back")
    look_at(soviet, "dispute")
    press(soviet, "Send the dispute")
    follow(umpire, "Settle it")
    says(umpire, "One battalion had only fallen back")
    look_at(umpire, "battle-disputed")
    follow(umpire, "Change the figures")
    fill_sheet(umpire, losses={"Polish": 50})
    press(umpire, "Enter it and confirm it")
    says(umpire, "Winning draw for the Germans")

    follow(soviet, "Map")
    book(soviet, "Baranowicze", "pole")
    says(soviet, "Meeting engagement at Baranowicze")
    follow(soviet, "Report the result")
    soviet.get_by_text("Someone conceded").click()
    choose(soviet, "Belorussian Front conceded")
    says(soviet, "Victory for the Poles")
    look_at(soviet, "report-meeting")
    press(soviet, SEND)
    follow(pole, "Map")
    press(pole, "Confirm the result")
    says(pole, "is thrown on the defensive")

    follow(umpire, "Map")
    close(umpire, 2, "Płock falls to Army Group North")


def third_bound(umpire, german, soviet, pole):
    follow(pole, "Map")
    follow(pole, "Book a battle")
    pole.get_by_role("link", name="Belorussian Front").click()
    says(pole, "Counter-attack.")
    look_at(pole, "counter-attack")
    press(pole, "Book the battle")
    follow(pole, "Report the result")
    fill_sheet(pole, tiles=(2, 2, 1))
    says(pole, "Stołpce goes to Army Warszawa when the bound closes.")
    press(pole, SEND)
    follow(soviet, "Map")
    press(soviet, "Confirm the result")
    says(soviet, "The pin on Stołpce is provisional")
    close(umpire, 3, "Army Warszawa retakes Stołpce")


def book(page, town, opponent):
    follow(page, "Pick a target")
    choose(page, town)
    choose(page, opponent)
    look_at(page, "book")
    press(page, "Book the battle")


def close(umpire, bound, *effects):
    follow(umpire, "Close the bound")
    for effect in effects:
        says(umpire, effect)
    look_at(umpire, f"close-{bound}")
    press(umpire, f"Close bound {bound}")
    expect(umpire.locator(".messages")).to_contain_text(f"Bound {bound} is closed")
    assert umpire.url.endswith(f"/gazette/{bound}/")
    follow(umpire, "Map")


def read_only_token(page):
    page.locator(".who a").click()
    follow(page, "API tokens")
    page.get_by_label("Name").fill("Club site")
    press(page, "Make a token")
    return page.locator(".secret").inner_text()
