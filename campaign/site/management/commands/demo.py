from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.game import sample
from campaign.infra import database
from scenarios.core.messages import Refusal
from scenarios.engine.shipped import Shipped


class Command(BaseCommand):
    help = "Plays a public sample campaign through the real rules, and prints its slug last."

    def add_arguments(self, parser: CommandParser) -> None:
        scenarios = list(dict.fromkeys(game.scenario.id for game in sample.GAMES))
        parser.add_argument("--scenario", choices=scenarios, help=f"{scenarios[0]}, unless a preset is named")
        parser.add_argument("--preset", choices=[game.preset for game in sample.GAMES if game.preset])
        parser.add_argument("--sides", type=int, help="how many, where the preset offers a choice")
        parser.add_argument("--players", type=int, default=8, help="2 to 100; 8 by default")
        parser.add_argument(
            "--bounds",
            type=int,
            default=6,
            help="how many to play and close: 0 to 500; 6 by default",
        )
        parser.add_argument("--seed", type=int, default=1939, help="the same seed plays the same campaign")
        parser.add_argument("--map", choices=list(sample.GAMES[0].pack().maps), default="", help=f"for {scenarios[0]}")
        parser.add_argument("--tonight", action="store_true", help="then start another bound, and leave it half fought")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, least, most in (("players", 2, 100), ("bounds", 0, 500)):
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} must be from {least} to {most}, not {options[name]}.")
        game, names = (
            _game(options["scenario"], options["preset"]),
            ("sides", "players", "bounds", "seed", "map", "tonight"),
        )
        if options["map"] and game is not sample.GAMES[0]:
            raise CommandError(f"--map is only for {sample.GAMES[0].id}.")
        database.migrate()
        try:
            campaign = sample.play(game=game, **{name: options[name] for name in names})
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"The sample campaign is at {campaign.get_absolute_url()}")
        self.stdout.write(campaign.slug)


def _game(scenario: str | None, preset: str | None) -> Shipped:
    for game in sample.GAMES:
        if scenario in (None, game.scenario.id) and preset in (None, game.preset):
            return game
    raise CommandError(f"{scenario} has no preset called {preset}.")
