from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.infra import database
from campaign.transfer.backups import folder, restoring
from campaign.transfer.backups.archive import BackupError


class Command(BaseCommand):
    help = "Makes this site what a backup holds, on either database. Stop the server and the worker first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace the site here, after backing it up")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            if not file.exists():
                raise CommandError(f"There is no file {file}. This site keeps its own backups in {folder.path()}")
            with database.explaining_failure(), file.open("rb") as opened:
                done = restoring.restore(opened, overwrite=overwrite)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.") from None
        for line in _report(done):
            self.stdout.write(line)


def _report(done: restoring.Restored) -> Iterator[str]:
    yield f"Restored the site of {done.manifest.made:%Y-%m-%d %H:%M} UTC. {done.manifest.summary}"
    if done.replaced:
        yield f"The site that was here is in {done.replaced}"
    if revived := done.revived:
        yield "Passwords, logins, tokens, links and owners are as they were just now, and not as in the backup."
        for what, names in (
            ("These accounts came back, with their old passwords and no tokens or logins", revived.accounts),
            ("No present owner is in the backup, so these are owners again", revived.owners),
            ("These members are back in a campaign that they had left", revived.places),
            ("These are umpires again", revived.umpires),
            ("These campaigns came back", revived.campaigns),
            ("These campaigns are public in the backup, and stay private", revived.still_private),
        ):
            if names:
                yield f"{what}: {', '.join(names)}"
    elif done.replaced:
        yield "The backup is of another site, or is later than this one. So its own passwords and tokens stand."
    if done.paused:
        yield (
            "These campaigns' deadlines have passed, and are paused. Each umpire should enter what is missing, close "
            f"the round himself, and then resume the deadline: {', '.join(done.paused)}"
        )
    if done.unreadable:
        yield f"These campaigns cannot be read. Run `maproom verify`: {', '.join(done.unreadable)}"
    yield "Running campaigns have new dice secrets, and their dispatches tell of the restore. Start the server."
