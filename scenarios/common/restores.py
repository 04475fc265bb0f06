"""Telling everyone that a backup of the site was downloaded, or put back."""

from collections.abc import Iterator
from typing import Literal

from scenarios.core.contract import Dice, Game
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Event
from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Line


class NoteRestore(Action):
    """The server sends this to each running campaign when it has been restored."""

    type: Literal["note_restore"] = "note_restore"
    made: str
    """When the backup was made, by the campaign's clock."""


class Restored(Event):
    type: Literal["site_restored"] = "site_restored"
    made: str


class NoteDownload(Action):
    """The server sends this to each running campaign when an owner downloads a backup, which holds its secrets."""

    type: Literal["note_download"] = "note_download"
    owner: int | None
    """His place in this campaign, if he has one."""


class Downloaded(Event):
    type: Literal["backup_downloaded"] = "backup_downloaded"
    owner: int | None

    def topics(self) -> tuple[str, ...]:
        return ("looks",)


Notes = NoteRestore | NoteDownload
Stored = Restored | Downloaded


def note_download(state: Game, action: NoteDownload, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield Downloaded(owner=action.owner)


def narrate_download(event: Downloaded, names: Names) -> Line:
    """Tell of a download. It is a headline only where the owner is one of the campaign's own people."""
    text = _("An owner of the site, who is not in this campaign, downloads a backup")
    if event.owner:
        text = _("{name}, as the site's owner, downloads a backup", name=names[event.owner].name)
    detail = _("The file holds every secret from before it was made.")
    return Line(text=text, detail=detail, link="secrets/", news=bool(event.owner))


def note(state: Game, action: NoteRestore, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield Restored(made=action.made)


def narrate(state: Game, event: Restored) -> Line:
    detail = _("It was made at {time}. Anything that was entered after that must be entered again.", time=event.made)
    if not state.table_dice:
        detail += " " + _("New rolls come from new secrets, as the old ones may have been published.")
    return Line(text=_("The site is restored from a backup"), detail=detail, news=True)
