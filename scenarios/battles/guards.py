"""Checks on what only the system or the umpire may do."""

from collections.abc import Iterable, Iterator, Sequence

from scenarios.core.i18n import _
from scenarios.core.messages import Action, Objection, Reasoned, fingerprint
from scenarios.core.people import Viewer


def against_repeating(action: Action, due: Sequence[Action]) -> Iterator[Objection]:
    if action not in due:
        yield Objection("state", None, _("That has been done already."))


def against_correcting(rule: str, actor: Viewer) -> Iterator[Objection]:
    if not actor.umpire:
        yield Objection("who", rule, _("Only the umpire can make a correction."))


def against_ruling(
    action: Reasoned, actor: Viewer, preview: Iterable[str], rule: str | None = None
) -> Iterator[Objection]:
    """Refuse a ruling that is not the umpire's, or no longer does what he saw. `preview` is read only for him."""
    if not actor.umpire:
        yield Objection("who", rule, _("Only the umpire can make a ruling."))
    elif action.previewed not in (None, fingerprint(preview)):
        yield Objection("state", rule, _("This ruling would now do something other than you were shown. Look again."))
