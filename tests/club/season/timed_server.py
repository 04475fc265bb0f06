"""`maproom`, with a clock that is ahead by the seconds in the file that MAPROOM_TEST_CLOCK names, and a quick sweep."""

import os
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path

import django
from django.utils import timezone

from campaign.site.cli import main
from tests.support.clock import stand_in


def run():
    ahead = Path(os.environ["MAPROOM_TEST_CLOCK"])
    timezone.datetime = stand_in(lambda: datetime.now(UTC) + timedelta(seconds=float(ahead.read_text())))
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()
    import_module("campaign.site.workers").SWEEP_SECONDS = 0.3
    # Every step of the clock would otherwise be a new day's backup.
    import_module("campaign.transfer.backups.automatic").back_up_if_due = lambda: None
    main()
