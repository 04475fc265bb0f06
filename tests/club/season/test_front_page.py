from django.db import connection
from django.test.utils import CaptureQueriesContext


def test_an_action_does_not_make_the_front_page_read_the_dates_again(poland, client_for):
    def tables_read():
        with CaptureQueriesContext(connection) as asked:
            assert first.get(poland.page).status_code == 200
        return [query for query in asked if '"nights_' in query["sql"] or '"announcements_' in query["sql"]]

    first = client_for("first")
    poland.reply(1, "second")
    assert tables_read()
    poland.do("umpire", "close_bound", bound=1)
    assert not tables_read()


def test_the_wall_shows_the_deadline(club, client_for):
    club.set_deadline(at="2027-03-10T09:00:00")
    assert "1 closes on <b>Wednesday 10 March at 09:00</b>" in client_for("first").get(club.page + "wall/").text
