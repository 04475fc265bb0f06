"""The site's settings, cut off from the developer's own data, database and broker."""

import atexit
import os
import shutil
import tempfile

from tests.support import services

_data = tempfile.mkdtemp(prefix="maproom-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in services.SITE_VARIABLES:
    os.environ.pop(_name, None)
os.environ["MAPROOM_DATA"] = _data
# The counts would be carried from one test to the next. Those that are about them turn them on.
os.environ["MAPROOM_RATE_LIMITS"] = "off"
if services.ON_POSTGRES:
    os.environ["DATABASE_URL"] = services.POSTGRES_URL

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATABASES  # noqa: E402

# A name for each run, so that runs can overlap. For SQLite it is a file, since the default database in
# memory locks differently from the real one.
DATABASES["default"]["TEST"] = {
    "NAME": services.unique_database_name() if services.ON_POSTGRES else f"{_data}/test.sqlite3"
}
if services.ON_POSTGRES:
    DATABASES["default"]["OPTIONS"]["options"] += " -c synchronous_commit=off"
else:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Playwright runs an event loop in the tests' thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
