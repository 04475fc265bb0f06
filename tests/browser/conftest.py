import pytest
from django.conf import settings


@pytest.fixture
def visit(live_server, open_page, client_for):
    """Opens a page of a `club` campaign as one of its people. No worker runs: the test calls `club.work`."""

    def as_person(club, who, path="", phone=True, **options):
        page = open_page(phone=phone, **options)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client_for(who).cookies[name].value, "url": live_server.url}])
        page.goto(live_server.url + club.page + path)
        return page

    return as_person
