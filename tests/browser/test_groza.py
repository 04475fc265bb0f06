"""Operation Groza from set-up to verdict: the umpire plays the Axis, and the Soviet phone runs no script."""

from itertools import product

from tests.browser.moves import choose, follow, press, says
from tests.support.browser import DESKTOP, PHONE, look_at
from tests.support.forms import form_in


def look(page, name):
    for screen in (DESKTOP, PHONE):
        page.set_viewport_size(screen["viewport"])
        look_at(page, f"groza-{name}")


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label).locator("visible=true").first.fill(str(value))


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def finish(page, *steps):
    for step in steps:
        press(page, f"Step {step} is done")


def set_up(axis, soviet):
    finish(axis, 1, 2)
    soviet.reload()
    finish(soviet, 3)
    fill(soviet, {"Active air units": 96})
    press(soviet, "Save for later")
    look(soviet, "checklist")
    finish(soviet, 4, 5, 6)
    choose(soviet, "Airborne")
    fill(soviet, {"Target hex": "Galati", "Forces and base": "3rd Airborne Corps, from Odessa"})
    press(soviet, "Record the plan")
    look(soviet, "planning")
    unfold(soviet, "Enter the plans")
    assert "Galati" not in soviet.locator("body").inner_text()
    finish(soviet, 7)
    fill(soviet, {"REs in the Box": 80, "Mountain, of those": 12})
    press(soviet, "Enter the count")
    unfold(soviet, "Rail in from")
    fill(soviet, {"Other REs": 5})
    press(soviet, "Bring them in")
    says(soviet, "115 REs")
    finish(soviet, 8)
    fill(soviet, {"Its regiment or hex": "105th"})
    press(soviet, "Name it")
    look(soviet, "spetsnaz")
    finish(soviet, 9, 10)


def surprise(axis, soviet):
    follow(soviet, "Your charts")
    fill(soviet, {"Soviet rail for a resource point": 7})
    look(soviet, "charts")
    press(soviet, "Save the figures")
    unfold(soviet, "Reinforce the Holding Box")
    fill(soviet, {"Mountain REs": 2})
    press(soviet, "Add them to the Box")
    says(soviet, "It holds 77 REs, 14 of them mountain")
    press(soviet, "Start the turn")
    unfold(soviet, "Buy extra rail")
    press(soviet, "Spend")
    says(soviet, "127 REs")
    axis.reload()
    assert "Galati" not in axis.content()
    look(soviet, "surprise")
    unfold(soviet, "Use a plan")
    press(soviet, "Carry it out")
    unfold(soviet, "take a city")
    fill(soviet, {"Name of the city": "Ploesti"})
    choose(soviet, "Dot city")
    press(soviet, "Record the capture")
    unfold(soviet, "cross a border")
    press(soviet, "Ground unit in Greater Germany")
    press(soviet, "End Soviet Jul I")


def first_full_turn(axis, soviet):
    axis.reload()
    says(axis, "Airborne drop at Galati")
    choose(axis, "Short")
    choose(axis, "No unit adjoins it")
    look(axis, "garrisons")
    press(axis, "Start the turn")
    choose(axis, "Both")
    fill(axis, {"REs by rail": 12.5})
    press(axis, "Rail them")
    says(axis, "47.5 REs")
    look(axis, "axis-moves")
    follow(axis, "Ledgers")
    look(axis, "ledgers")
    follow(axis, "Turn")
    press(axis, "End Axis Jul II")
    soviet.reload()
    choose(soviet, "Yes")
    press(soviet, "Start the turn")
    press(soviet, "End Soviet Jul II")


def count_up(axis):
    follow(axis, "Score")
    unfold(axis, "Add a row")
    choose(axis, "Axis")
    fill(axis, {"What it is for": "Cities held", "VP for each": 11, "How many": 3})
    press(axis, "Score it")
    unfold(axis, "Enter the levels")
    fill(axis, {"Name of level 1": "Axis win", "difference for level 1": 5, "Name of level 3": "Soviet win"})
    press(axis, "Save the table")
    look(axis, "score")
    follow(axis, "Turn")
    fill(axis, {"Panzer divisions": 3})
    press(axis, "Work out the verdict")
    says(axis, "Axis 40 − Soviet 36 = +4")
    press(axis, "Declare the verdict")


def test_two_people_play_from_set_up_to_verdict(found, visit, client_for):
    club = found(scenario="groza-1941", cast={"umpire": "axis", "soviet": "soviet"})
    axis, soviet = visit(club, "umpire"), visit(club, "soviet", java_script_enabled=False)
    set_up(axis, soviet)
    surprise(axis, soviet)
    first_full_turn(axis, soviet)
    for page, side in ((axis, "Axis"), (soviet, "Soviet")):
        page.reload()
        press(page, "Start the turn")
        press(page, f"End {side} Aug I")
    # The other turns are the same two forms, sent as they stand.
    for _turn, client, type in product(range(5), map(client_for, ("umpire", "soviet")), ("open_turn", "end_turn")):
        assert client.post(club.page, form_in(client.get(club.page), type)).status_code == 302
    axis.reload()
    count_up(axis)
    says(axis, "Soviet win")
    follow(axis, "See how it was reached")
    says(axis, "Spetsnaz of the Baltic MD Never used")
    look(axis, "verdict")
    for address in ("rules", "setup", "tables"):
        soviet.goto(axis.url.replace("score", address))
        look(soviet, address)
