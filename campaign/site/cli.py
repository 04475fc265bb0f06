"""The `maproom` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Assigned outright: a value left in the shell by another Django project must not win.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    execute_from_command_line(sys.argv)
