"""The Celery app. Its configuration is the CELERY_ part of the settings."""

from celery import Celery

app = Celery("maproom")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is otherwise kept per thread, and requests and workers each have their own.
app.set_default()
