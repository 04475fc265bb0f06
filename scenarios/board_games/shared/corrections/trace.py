"""A correction's line in the history."""

from collections.abc import Iterable, Iterator

from scenarios.board_games.shared.corrections.hooks import B, CorrectionHooks
from scenarios.board_games.shared.corrections.messages import EntryAdded, EntryCorrected, FigureChange
from scenarios.core.i18n import _, gettext_noop, ngettext
from scenarios.core.people import Viewer
from scenarios.core.presentation import Line

MOST_TOLD = 4
DONE = {
    "amended": gettext_noop("An entry of {stage} is amended: “{title}”"),
    "voided": gettext_noop("An entry of {stage} is voided: “{title}”"),
    "restored": gettext_noop("An entry of {stage} is put back as first entered: “{title}”"),
}


def _change(change: FigureChange) -> str:
    if change.first in (change.was, change.now):
        return _("{label}: was {was}, now {now}.", **dict(change))
    return _("{label}: was {was}, now {now}. It was first entered as {first}.", **dict(change))


def heading(event: EntryCorrected) -> Iterator[str]:
    """Yield the first lines of a correction's preview."""
    if event.how != "amended":
        yield _(DONE[event.how], stage=event.stage, title=event.title) + "."
    yield from map(_change, event.changes)


def added(event: EntryAdded) -> str:
    return _("A forgotten entry is added to {stage}: “{title}”", stage=event.stage, title=event.title)


def _detail(event: EntryCorrected | EntryAdded, changes: Iterable[str]) -> str:
    parts = [_("Reason: “{reason}”.", reason=event.reason), *changes, *event.consequences[:MOST_TOLD]]
    if more := len(event.consequences[MOST_TOLD:]):
        parts.append(ngettext("{n} more change follows from it.", "{n} more changes follow from it.", more))
    return " ".join(parts)


def narrate_addition(event: EntryAdded) -> Line:
    return Line(text=added(event), detail=_detail(event, filter(None, [event.detail])), link="corrections/", news=True)


def narrate(hooks: CorrectionHooks[B], state: B, event: EntryCorrected, viewer: Viewer) -> Line | None:
    def disclosure(to: Viewer) -> str:
        return hooks.discloses(state, event, to) if event.side else "everything"

    if (told := disclosure(viewer)) == "nothing":
        return None
    changes = map(_change, event.changes) if told == "everything" else [_("The figures are secret for now.")]
    return Line(
        text=_(DONE[event.how], stage=event.stage, title=event.title),
        detail=_detail(event, changes),
        link="corrections/",
        news=True,
        secret=told != disclosure(Viewer(names=viewer.names)),
    )
