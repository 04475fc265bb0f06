"""Spares the tests some work that is slow and that none of them is about."""

import gc
import sys

import pytest
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.models.signals import post_migrate
from whitenoise.middleware import WhiteNoiseMiddleware

from tests.support import interpreter


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Run pytest in a tuned interpreter."""
    interpreter.tune()
    the_rest = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return interpreter.with_room(the_rest)(config=config)


def pytest_collection_finish():
    """Keep the garbage collector from walking through every imported module again and again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def no_permissions_are_made():
    """Nothing reads Django's permissions or content types, and it makes them all again after each test that commits."""
    from django.contrib.contenttypes.management import create_contenttypes

    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)


@pytest.fixture(autouse=True, scope="session")
def tables_are_emptied_in_place():
    """After each test that commits, PostgreSQL's TRUNCATE would make a new file for every table and every index."""
    truncate = DatabaseOperations.sql_flush

    def delete(operations, style, tables, *, reset_sequences=False, **options):
        if reset_sequences:
            return truncate(operations, style, tables, reset_sequences=True, **options)
        # Foreign keys are checked at the commit, so any order will do.
        return [f"DELETE FROM {operations.quote_name(table)}" for table in tables]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "sql_flush", delete)
        yield


@pytest.fixture(autouse=True)
def small_paintings(monkeypatch):
    """Many tests fetch every route, and a map takes seconds to paint at its real size."""
    monkeypatch.setattr("campaign.club.stories.drawings.ZOOM", 0.2)
    monkeypatch.setattr("campaign.club.stories.replays.ZOOM", 0.2)


@pytest.fixture(autouse=True, scope="session")
def static_files_are_listed_once():
    """Each test client builds its own middleware, and would list every static file again."""
    list_files, listed = WhiteNoiseMiddleware.add_files_from_finders, {}

    def list_once(middleware):
        if not listed:
            list_files(middleware)
            listed.update(middleware.files)
        middleware.files.update(listed)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WhiteNoiseMiddleware, "add_files_from_finders", list_once)
        yield


@pytest.fixture(autouse=True, scope="session")
def browsers_keep_static_files():
    """Have the site serve its static files, as it really does. A browser cannot cache those of `live_server`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.contrib.staticfiles.handlers.StaticFilesHandler", lambda application: application)
        yield
