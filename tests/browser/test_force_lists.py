"""From a spreadsheet to a printed briefing to a ticked result, and the builder on a phone."""

import re

import openpyxl
from playwright.sync_api import expect

from scenarios.registry import SCENARIOS
from tests.browser.moves import fill_sheet, follow, press, says
from tests.scenarios.pin_campaign.units import units
from tests.scenarios.table import pack_of
from tests.support.browser import look_at, look_at_both_widths, print_out

SHEET = [
    ["Third Army, bound 2"],
    [],
    ["Unit", "Type", "Qty", "Cost", "Armour", "Gun"],
    ["Staff", "HQ", 1, 40],
    ["Panzer II company", "Panzers", 5, 300, "D", 5],
    ["Schützen", "Lorried infantry", 2, 360],
    ["Motorcycle machine-gunners", "Machine-gun battalion", 1, 150],
    ["Total", None, None, 850],
]


def section(page, name):
    return page.get_by_role("region", name=name)


def add_unit(page, category, name, points=None):
    part = section(page, category)
    part.get_by_role("button", name="+ Add a unit").click()
    part.get_by_label("Unit", exact=True).last.fill(name)
    if points is not None:
        part.get_by_label("Points", exact=True).last.fill(str(points))
    return part


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_from_a_spreadsheet_to_a_printed_briefing_to_a_ticked_result(found, visit, tmp_path):
    club, book = found(dice="table"), openpyxl.Workbook()
    battle = club.win_awards(30, 66)
    for row in SHEET:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    force = units("hq 20", "infantry 360 x2 name=Infantry", "light_artillery 90 x3 name=Guns")
    club.do("pole", "save_list", battle=battle, group="polish_infantry", units=force, then="lock")

    german = visit(club, "german")
    follow(german, "Build it")
    look_at(german, "list-start")
    german.get_by_text("Upload or paste a list").click()
    german.get_by_label("A spreadsheet, or an army builder").set_input_files(tmp_path / "list.xlsx")
    press(german, "Preview the units")
    says(german, "4 units, 850 points. Nothing is saved yet.")
    german.get_by_label("Which category is “Lorried infantry”?").select_option("motor_rifles")
    look_at(german, "list-preview")
    press(german, "Use these units")
    german.get_by_label("Field it: StuG III A").check()
    says(german, "850 of 1,000 points")
    look_at(german, "list-builder")
    press(german, "Save it and lock it")
    follow(german, "Map")
    follow(german, "Enter the roll")
    german.get_by_label("Throw a d6").fill("1")
    press(german, "Enter the roll")
    says(german, "Infantry battalions: 2")
    look_at(german, "intelligence")

    follow(german, "Briefing")
    for text in ("StuG III A", "Schützen × 2", "Infantry battalions: 2", "Army Pomorze: 600", "151+"):
        says(german, text)
    look_at(german, "briefing")
    assert pages_in(print_out(german, "briefing")) == 1

    follow(german, "The result form, as a QR code Report the result")
    german.get_by_label("Schützen (1 of 2)").check()
    expect(german.get_by_label("German losses")).to_have_value("180")
    fill_sheet(german, tiles=(1, 1), losses={"Polish": 270})
    says(german, "370 to 180")
    look_at(german, "report-ticked")
    press(german, "Send to your opponent to confirm")

    pole = visit(club, "pole")
    follow(pole, "Check your losses first")
    pole.get_by_label("Infantry (2 of 2)").check()
    says(pole, "Your ticks come to 180.")
    pole.get_by_label("Guns").check()
    says(pole, "Your ticks come to 270, as reported.")
    look_at(pole, "confirm-ticked")
    press(pole, "Confirm the result")
    follow(pole, "Armoured group")
    says(pole, "Panzer II company × 5")
    look_at(pole, "list-revealed")


def test_the_builder_adds_up_as_he_types_and_loses_nothing(club, visit):
    club.do(
        "pole", "save_list", battle=club.book(), group="polish_infantry", units=units("infantry 120 x2 name=Rifles")
    )
    page = visit(club, "pole", "battles/1/list/")
    add_unit(page, "Headquarters", "Staff", 20)
    guns = add_unit(page, "Heavy artillery", "Howitzers", 91)
    expect(guns).to_contain_text("Heavy artillery: 91 points, and the most is 90. Move out 1. (P22)")
    expect(add_unit(page, "Infantry", "rifles").get_by_label("Points", exact=True).last).to_have_value("120")
    expect(section(page, "Infantry")).to_contain_text("210 left")

    page.reload()
    says(page, "These changes are not saved yet.")
    says(page, "351 of 600 points")
    look_at_both_widths(page, "list-over")
    guns.get_by_label("Remove").click()
    expect(page.locator("#total")).to_contain_text("Legal")
    press(page, "Save")
    says(page, "260 of 600 points")
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    assert len(club.state("pole")["battles"][0]["seats"]["pole"]["list"]["units"]) == 3

    page.get_by_label("Battle group").select_option("polish_armoured")
    says(page, "Not in this group")
    press(page, "Claim it")
    says(page, "The mechanised group is yours")
    says(page, "These changes are not saved yet.")
    look_at_both_widths(page, "list-other-group")
    follow(page, "Discard them")
    expect(page.get_by_role("heading", level=1)).to_have_text("Infantry group")


def test_a_longer_name_does_not_keep_the_figures_of_a_shorter_one(club, visit):
    force = units("panzers 100 x5 armour=E name=PzI", "panzers 240 x3 armour=D name=PzIII")
    club.do("german", "save_list", battle=club.book(), group="german_armoured", units=force)
    page = visit(club, "german", "battles/1/list/")
    row = add_unit(page, "Panzers", "").locator(".unit").last
    for letters, points, armour in (("PzI", "100", "E"), ("I", "", ""), ("I", "240", "D")):
        page.keyboard.type(letters)
        expect(row.get_by_label("Points")).to_have_value(points)
        expect(row.get_by_label("Armour")).to_have_value(armour)


def test_a_draft_outlives_a_save_from_another_tab_and_never_replaces_it_unasked(club, visit):
    club.do("pole", "save_list", battle=club.book(), group="polish_infantry", units=units("hq 0"))
    first = visit(club, "pole", "battles/1/list/")
    second = first.context.new_page()
    second.goto(first.url)
    add_unit(first, "Infantry", "Typed in the first", 100)
    add_unit(second, "Infantry", "Typed in the second", 70)
    press(second, "Save")
    says(second, "70 of 600 points")

    first.reload()
    says(first, "70 of 600 points")
    look_at(first, "list-draft-offered")
    press(first, "Bring them back")
    says(first, "100 of 600 points")
    press(first, "Save")
    expect(first.get_by_role("status")).to_have_text("Saved.")
    assert [key for key in first.evaluate("Object.keys(localStorage)") if key.startswith("typed ")] == []


def test_the_umpire_approves_a_list_and_lifts_a_limit(club, visit):
    force = units("hq 0", "panzers 90 armour=B", "dive_bomber 80 x2")
    club.do("german", "save_list", battle=club.book(), group="german_armoured", units=force, then="ask_approval")
    umpire = visit(club, "umpire")
    follow(umpire, "Desk")
    follow(umpire, "Limits on lists")
    look_at(umpire, "limits")
    press(umpire, "Lift it from bound")
    follow(umpire, "Map")
    follow(umpire, "See the list")
    says(umpire, "1 breach")
    press(umpire, "As umpire, approve the saved list")
    says(visit(club, "pole", "battles/1/"), "The umpire approved it, though it breaks a limit.")


def test_a_briefing_with_every_award_and_a_long_list_is_still_one_page(found, visit):
    club = found(dice="table")
    rolls = [row.rolls[0] for row in pack_of(SCENARIOS["poland-1939"]).awards]
    club.do("umpire", "jump_off", town="mlawa", player="german")
    # Each is won in a bound of its own and not brought to the next, so that all are held at once.
    for roll in rolls:
        town = next(o for o in club.get("german").json()["offers"] if o["action"]["type"] == "book")["blanks"][0]
        result = {"invader": {"destroyed": 100}, "pole": {}}
        club.do(
            "umpire",
            "already_played",
            invader="german",
            pole="pole",
            town=town["options"][0],
            result=result,
            confirm=True,
        )
        club.do("german", "enter_roll", value=roll)
        club.close()
    town = next(o for o in club.get("german").json()["offers"] if o["action"]["type"] == "book")["blanks"][0]
    battle = club.book(start=None, town=town["options"][0])
    club.do("german", "enter_roll", value=3)
    force = units("hq 0", *[f"panzers 10 x3 armour=D gun=5 name=Panzer-company-{n}" for n in range(59)])
    club.do("german", "save_list", battle=battle, group="german_armoured", units=force)
    page = visit(club, "german", f"battles/{battle}/briefing/", phone=False)
    expect(page.locator(".instructions li")).to_have_count(16)
    look_at(page, "briefing-long")
    assert [pages_in(print_out(page, f"briefing-long-{paper}", paper)) for paper in ("A4", "Letter")] == [1, 1]


def test_the_calculator_needs_no_login(live_server, open_page):
    page = open_page(live_server.url, phone=True)
    follow(page, "Calculators")
    look_at_both_widths(page, "calculators")
    page.get_by_role("link", name="Force list").click()
    page.get_by_label("Battle group").select_option("soviet_rifle")
    add_unit(page, "Headquarters", "Staff", 0)
    add_unit(page, "Rifle battalions", "Rifles", 324)
    page.get_by_label("Allowance").fill("650")
    says(page, "324 points, and the least is 325. Add 1.")
    look_at_both_widths(page, "list-calculator")
