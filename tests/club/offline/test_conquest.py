"""A conquest's result is the button that was pressed, which must be kept with the form."""

from tests.browser.moves import click, follow, says
from tests.club.offline.test_no_signal import KEPT
from tests.conquest.club import Conquest, valley
from tests.support.browser import look_at


def test_a_result_declared_with_no_signal_arrives_once_with_its_winner_and_tallies(api_for, phone, profile):
    club = Conquest(api_for, pack=valley(tallies={"painted": {}}))
    report = f"{club.page}battles/{club.book(place='pit')}/report/"
    page = phone.log_in("blue", club.page)
    phone.has_fetched(report)
    phone.signal.state = "none"
    follow(page, "Report the result")
    page.get_by_label("You", exact=True).fill("2")
    click(page.get_by_role("button", name="I won"))
    says(page, KEPT)
    look_at(page, "conquest-kept")
    phone.restart()
    phone.signal.state = "good"
    says(phone.open(club.page), "It has been sent.")
    result = club.state()["battles"][0]["result"]
    assert (result["winner"], result["tallies"]) == ("defender", {"defender": {"painted": 2}})
    assert club.logged("result_reported") == 1
