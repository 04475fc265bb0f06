"""Barbarossa from set-up to verdict. It opens with the variant's own example of play."""

from playwright.sync_api import expect

from tests.browser.moves import fill, follow, press, says
from tests.support.browser import DESKTOP, PHONE, look_at

SETTINGS = {"scenario": "barbarossa-1941", "cast": {"umpire": "axis", "soviet": "soviet"}, "dice": "table"}


def look(page, name):
    for screen in (DESKTOP, PHONE):
        page.set_viewport_size(screen["viewport"])
        look_at(page, f"barbarossa-{name}")


def take(page, *cities):
    for city in cities:
        page.get_by_role("radiogroup", name=city, exact=True).get_by_label("Axis").check()


def throw(page, button, *faces):
    fill(page, {f"Die {n}": face for n, face in enumerate(faces, 1)})
    press(page, button)


def scores(page, total, minimum):
    expect(page.locator("#score dd").nth(0)).to_have_text(str(total))
    expect(page.locator("#score dd").nth(1)).to_have_text(str(minimum))


def test_the_example_of_play_gives_6_7_and_5_and_the_game_goes_on_to_its_verdict(found, visit):
    club = found(**SETTINGS)
    axis = visit(club, "umpire")
    follow(axis, "Enter the cities")
    follow(axis, "Kiev")
    fill(axis, {"Full city hexes": 1})
    look(axis, "city")
    press(axis, "Save the city")
    look(axis, "cities")
    follow(axis, "Turn")
    fill(axis, {"Soviet ground losses": 290, "Soviet air losses": 3})
    take(axis, "Lvov", "Riga", "Kaunas")
    expect(axis.locator("#outlook")).to_contain_text("6 VP against 5")
    look(axis, "turn")
    press(axis, "End Jun II 41")
    scores(axis, 6, 5)
    look(axis, "check")
    throw(axis, "Roll for instability", 4, 6)
    throw(axis, "Roll for overruns", 2)
    press(axis, "Count one off")
    says(axis, "Overruns at 7:1: 1 of 2 left")
    look(axis, "effects")

    soviet = visit(club, "soviet", java_script_enabled=False)
    follow(soviet, "Work out each district")
    fill(soviet, {"Rail capacity, before any cut": 55, "Baltic MD Special replacements": 5})
    press(soviet, "Work out the penalties")
    says(soviet, "Rail capacity is 38")
    says(soviet, "Of its 5 special replacements it keeps 3")
    look(soviet, "penalties")
    follow(soviet, "Turn")
    soviet.get_by_text("Tick what the Axis holds").click()
    take(soviet, "Minsk", "Tallinn")
    soviet.get_by_role("checkbox", name="Baltic MD").check()
    fill(soviet, {"Soviet ground losses": 120})
    press(soviet, "End Jul I 41")
    scores(soviet, 7, 6)

    says(axis, "The Axis has 7 VP")
    throw(axis, "Roll for instability", 5, 6)
    throw(axis, "Roll for overruns", 3)
    fill(axis, {"Soviet ground losses": 94, "Axis ground losses": 53})
    press(axis, "End Jul II 41")
    scores(axis, 5, 8)
    says(axis, "No roll this turn")

    says(axis, "Play Aug I 41")
    for _turn in range(15):
        club.do("umpire", "end_turn", soviet_ground=90)
    axis.reload()
    says(axis, "Play Mar II 42")
    fill(axis, {"Axis ground losses": 50})
    expect(axis.locator("#outlook")).to_contain_text("Final total 8")
    follow(axis, "Put the front right")
    take(axis, "Kiev", "Smolensk")
    look(axis, "front")
    press(axis, "Put it right")
    press(axis, "End Mar II 42")
    # 9 for territory, 3 for 306 + 120 + 94 + 15 * 90 loss points, and one off for the 50 typed before the link.
    says(axis, "The verdict will be Soviet Strategic")
    press(axis, "Declare the verdict")
    says(axis, "The game ends on 11 VP")
    look(axis, "verdict")
    for link, name in (("Score", "score"), ("Jul I 41", "losses"), ("Rules", "rules")):
        follow(axis, link)
        look(axis, name)


def test_a_surrender_ends_the_game(found, visit):
    club = found(**SETTINGS)
    for losses in (0, 0, 0, 0, 0, 0, 2400):
        club.do("soviet", "end_turn", soviet_ground=losses)
    club.do("umpire", "describe_city", name="Moscow", full=2)
    club.do("umpire", "correct_front", hexes={"moscow": "axis"})
    axis = visit(club, "umpire")
    throw(axis, "Roll for instability", 1, 1)
    says(axis, "Surrender: 2d6 at +2")
    look(axis, "surrender")
    throw(axis, "Roll for surrender", 5, 6)
    says(axis, "The verdict German Strategic Victory The Soviet Union surrenders.")
    look(axis, "surrendered")
