"""Sorts the tests into two tiers, and decides which of them run here and on which database.

`make test-all` runs the tests that are marked `slow`, and `make test` runs the others. A test that needs a service gets
that marker here. So does one that uses the database or starts a server, unless it is marked `quick`.

A plain run uses SQLite. With MAPROOM_TEST_DATABASE=postgres, only the tests that use Django's test database run, on
PostgreSQL. With MAPROOM_TEST_NO_SKIPS=1, any skip fails the run.
"""

import os

import pytest

from tests.support import services

SERVICES = {
    "browser": "needs Chromium on the PATH",
    "caddy": "needs caddy on the PATH",
    "chromedriver": "needs Chromium and chromedriver on the PATH",
    "compose": "needs Docker Compose 2, but no engine",
    "firefox": "needs Firefox and geckodriver on the PATH",
    "postgres": "needs a PostgreSQL server",
    "redis": "needs redis-server on the PATH",
    "webkit": "needs WebKitWebDriver and Xvfb on the PATH",
}
MARKERS = SERVICES | {
    "both_databases": "could end differently on PostgreSQL, where `make test-all` repeats it",
    "hosting": "installs, hosts or breaks a whole site. `make test-hosting` runs these",
    "one_database": "is not repeated on PostgreSQL, although it commits or its file is marked `both_databases`",
    "quick": "belongs to `make test`, although it uses the database or starts a server",
    "slow": "belongs to `make test-all`, and not to `make test`",
    "sqlite": "is about SQLite alone",
}
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def also_on_postgres(values, *chosen):
    """Return a test's parameters, of which only the chosen are repeated on PostgreSQL."""
    assert set(chosen) <= set(values)
    return [pytest.param(each, marks=[pytest.mark.both_databases] if each in chosen else []) for each in values]


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def _markers(item):
    return {marker.name for marker in item.iter_markers()}


def _uses_test_database(item):
    return "django_db" in _markers(item) or bool(DATABASE_FIXTURES & set(item.fixturenames))


def _commits(item):
    """Return whether its transactions are real, as a backup or a second connection needs. There databases differ."""
    asks = any(marker.kwargs.get("transaction") for marker in item.iter_markers("django_db"))
    return asks or "transactional_db" in item.fixturenames


def _belongs_in_this_run(item):
    if services.ON_POSTGRES:
        return _uses_test_database(item) and "sqlite" not in _markers(item)
    return not (_uses_test_database(item) and "postgres" in _markers(item))


def _is_slow(item):
    if _markers(item) & {"hosting", *SERVICES}:
        return True
    return (_uses_test_database(item) or "site" in item.fixturenames) and "quick" not in _markers(item)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _belongs_in_this_run(item)])
    items[:] = filter(_belongs_in_this_run, items)
    for item in items:
        if "browser_type" in item.fixturenames:
            item.add_marker("browser")
        elif _commits(item) and not _markers(item) & set(SERVICES):
            item.add_marker("both_databases")
        if _is_slow(item):
            item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needs = _markers(item) & set(SERVICES) | ({"postgres"} if services.ON_POSTGRES else set())
    if reasons := sorted(filter(None, map(services.why_missing, needs))):
        pytest.skip("; ".join(reasons))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MAPROOM_TEST_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which MAPROOM_TEST_NO_SKIPS forbids.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
