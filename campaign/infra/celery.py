"""Makes the Celery app. Its configuration is the CELERY_ part of the settings.

Declare a task with `shared_task`. Its sender chooses the queue, and slow work is a job (see jobs.py).
"""

import sys

from celery import Celery

MAIN_QUEUE = "celery"
SLOW_QUEUE = "slow"


def make_app() -> Celery:
    path = list(sys.path)
    made = Celery("maproom", set_as_current=False)
    # Celery puts the working folder first, where any file could stand in for a module. It may be the data folder.
    sys.path[:] = path
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks(
        ["campaign.game", "campaign.club.season", "campaign.club.notices", "campaign.club.stories", "campaign.workshop"]
    )
    return made


app = make_app()
# The default serves every thread, where the "current" app would serve only this one.
app.set_default()
