"""Commands, flags, settings, routes, pages and all that a ledger stores may be added to, and never taken away."""

import pytest

from tests.public.kept import breaks, offered, released


@pytest.fixture(scope="module")
def now():
    return offered()


def test_all_that_was_released_is_still_here(now):
    assert list(breaks(released(), now)) == []


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        ("command serve", "--port="),
        ("command demo", "--map=club"),
        ("command export", "1:SLUG"),
        ("environment", "MAPROOM_RATE_LIMITS"),
        ("poland-1939 pages", "/battles/*/report"),
        ("poland-1939 pack", "towns.lat"),
        ("poland-1939 event battle_booked", "terms.kind:attack"),
        ("groza-1941 action move_by_rail", "res"),
    ],
)
def test_a_name_that_goes_is_noticed(now, subject, name):
    without = now | {subject: {each: needed for each, needed in now[subject].items() if each != name}}
    assert list(breaks(released(), without)) == [f"{subject} has lost {name}"]


def test_a_route_that_goes_is_noticed(now):
    route = "route /api/v1/campaigns/<slug>/actions/"
    assert list(breaks(released(), {each: now[each] for each in now if each != route})) == [f"{route} is gone"]


def test_a_new_field_needs_a_default(now):
    subject = "poland-1939 event bound_closed"
    more = now[subject] | {"weather": False, "weather.wind": True, "moon": True}
    assert list(breaks(released(), now | {subject: more, "route /more/": {}})) == [f"{subject} now needs moon"]
