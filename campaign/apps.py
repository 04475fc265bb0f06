from django.apps import AppConfig
from django.utils.translation import gettext, ngettext

from scenarios import words


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        words.translate_with(gettext, ngettext)
