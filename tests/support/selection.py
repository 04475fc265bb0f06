"""Which tests run here, and on which database.

A plain run uses SQLite. With MAPROOM_TEST_DATABASE=postgres, only the tests that use Django's test database
run, on PostgreSQL. With MAPROOM_TEST_NO_SKIPS=1, any skip fails the run.
"""

import os

import pytest

from tests.support import services

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def _uses_test_database(item):
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames))


def _belongs_in_this_run(item):
    if services.ON_POSTGRES:
        return _uses_test_database(item) and not any(map(item.get_closest_marker, ("any_database", "sqlite")))
    return not (_uses_test_database(item) and item.get_closest_marker("postgres"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _belongs_in_this_run(item)])
    items[:] = filter(_belongs_in_this_run, items)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        needs = {name for name in ("postgres", "redis", "browser", "caddy", "compose") if item.get_closest_marker(name)}
        if services.ON_POSTGRES:
            needs.add("postgres")
        if reasons := sorted(filter(None, map(services.why_missing, needs))):
            item.add_marker(pytest.mark.skip(reason="; ".join(reasons)))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MAPROOM_TEST_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which MAPROOM_TEST_NO_SKIPS forbids.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
