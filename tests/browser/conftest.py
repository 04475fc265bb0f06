import pytest
from django.conf import settings


@pytest.fixture
def visit(live_server, open_page, client_for):
    """Opens a page of a `club` campaign as one of its people. No worker runs: the test calls `club.work`."""

    def as_person(club, who, path="", phone=True, **options):
        page = open_page(phone=phone, **options)
        name = settings.SESSION_COOKIE_NAME
        # Logging in sets both.
        cookies = {name: client_for(who).cookies[name].value, settings.CSRF_COOKIE_NAME: "c" * 32}
        page.context.add_cookies([{"name": n, "value": value, "url": live_server.url} for n, value in cookies.items()])
        page.goto(live_server.url + club.page + path)
        return page

    return as_person
