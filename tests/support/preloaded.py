"""What `forks` imports once for all its processes: the rules, and libraries that do not read the settings yet."""

import gc
from importlib import import_module

from django.conf import settings

from scenarios.registry import SCENARIOS
from tests.support import interpreter

MODULES = """
campaign.maps
django.contrib.auth.hashers django.contrib.postgres.forms django.core.management django.core.wsgi django.db.migrations
django.db.backends.postgresql.base django.db.backends.sqlite3.base django.template.defaulttags django.views.generic
celery.app.base celery.worker.consumer kombu.transport.redis environ markdown psycopg pytest
requests segno waitress yaml
"""

interpreter.tune()
for name in MODULES.split():
    import_module(name)
list(SCENARIOS.values())
assert not settings.configured, "Each process must read the settings from its own environment"
gc.freeze()
