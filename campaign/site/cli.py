"""Runs the `maproom` command."""

import atexit
import gc
import os
import sys
from importlib.metadata import version

from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class

from campaign.site import privacy


def own_commands() -> dict[str, BaseCommand]:
    own = sorted((name, app) for name, app in get_commands().items() if app.partition(".")[0] == "campaign")
    return {name: load_command_class(app, name) for name, app in own}


class _Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """List our own commands, which Django's help would bury among thirty that a club never needs."""
        if commands_only:
            return super().main_help_text(commands_only)
        lines = [
            f"  {name:8} {command.help.partition('. ')[0].rstrip('.')}" for name, command in own_commands().items()
        ]
        more = "`maproom COMMAND --help` explains one. Django's own commands work too: `maproom help --commands`."
        return "\n".join(["Usage: maproom COMMAND", "", *lines, "", more])


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Map Room {version('maproom')}")
        return
    # Assigned outright: a value left in the shell by another Django project must not win.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    os.umask(privacy.OTHERS)
    # Otherwise Python spends half a second on its way out, taking apart every module that was loaded.
    atexit.register(gc.freeze)
    _Utility().execute()
