"""What a conquest's club night needs a browser for: swapping seats, printing, and fitting the wall."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.moves import press, says
from tests.browser.test_club_night import check_wall
from tests.browser.test_conquest import start
from tests.support.browser import look_at_both_widths, print_out


def test_choosing_another_tables_player_swaps_the_two_and_finds_new_stakes(found, visit):
    club, cast = start(found, "hex-empires", players=4)
    page = visit(club, "umpire", "pairings/?" + "&".join(f"present[]={army}" for army in cast))
    attackers = page.get_by_label("Attacker").all()[:2]
    first, second = (each.input_value() for each in attackers)
    attackers[0].select_option(second)
    expect(attackers[1]).to_have_value(first)
    for stake in page.locator("[data-stake]").all()[:2]:
        expect(stake).not_to_have_value("*")
    look_at_both_widths(page, "conquest-pairings")
    reach = {army: club.state(army)["targets"] for army in cast}
    press(page, "Book them all")
    says(page, "4 briefings")
    battles = club.state()["battles"]
    assert [(each["attacker"], each["place"] in reach[each["attacker"]]) for each in battles] == [
        (second, True),
        (first, True),
    ]
    assert len(re.findall(rb"/Type\s*/Page\b", print_out(page, "conquest-briefings"))) == 4


@pytest.mark.parametrize("preset", ["territory-cards", "league"])
def test_the_wall_holds_thirty_who_are_each_a_side(found, visit, preset):
    cast = {f"the-army-of-{n}": None for n in range(30)}
    club = found(scenario="conquest", preset=preset, cast=cast)
    club.do("umpire", **club.get("umpire", "pairings/", data={"present": list(cast)}).json()["action"])
    wall = visit(club, "umpire", "wall/", phone=False)
    check_wall(wall, f"wall-{preset}")
    for panel in wall.locator(".wall-panel").all():
        assert panel.evaluate("e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth")
