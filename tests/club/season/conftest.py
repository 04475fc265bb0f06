import pytest

from tests.club.notices.conftest import connect, hook, post, subscribe  # noqa: F401
from tests.club.season.clubs import GAMES, SeasonClub


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def club(api_for, clock, game):
    return SeasonClub(api_for, clock, game)


@pytest.fixture
def poland(api_for, clock):
    return SeasonClub(api_for, clock, "poland-1939")
