"""The only writer of drafts."""

import json
import zlib
from collections.abc import Callable, Mapping
from copy import deepcopy

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.game.serialize import digest
from campaign.workshop.findings import findings_in
from campaign.workshop.models import Draft, Step
from campaign.workshop.rules import AUTHORING, scenario_of
from scenarios.core.authoring import Document
from scenarios.core.messages import Objection, Refusal

MOST_DRAFTS = 30
MOST_STEPS = 100
MOST_PICTURES = 3
"""A draft's steps hold this many different pictures at most. Older steps are dropped to keep to it."""


class Stale(Refusal):
    def __init__(self) -> None:
        text = _("This pack was changed elsewhere, perhaps in another tab, since you opened it. Nothing was saved.")
        super().__init__(Objection("state", None, text))


def saved_by(owner: int | None) -> QuerySet[Draft]:
    """Return a member's packs without their documents. His changes to running campaigns are not among them."""
    return Draft.objects.filter(owner=owner or 0, campaign=None).defer("document")


def create(owner: Member, document: Document, key: str = "") -> Draft:
    scenario = scenario_of(document).id
    document = AUTHORING[scenario].complete(document)
    draft = Draft(owner=owner, scenario=scenario, first_key=digest(key + json.dumps(document)) if key else "")
    _set_document(draft, document)
    with transaction.atomic():
        # The lock stops two requests at once from both taking his last place, or both using one key.
        Member.objects.select_for_update(no_key=True).get(pk=owner.pk)
        own = saved_by(owner.pk)
        if key and (earlier := own.filter(first_key=draft.first_key).first()):
            return earlier
        if own.count() >= MOST_DRAFTS:
            text = _("You have %(most)d packs, the most that a member can keep. Download one and delete it first.")
            raise Refusal(Objection("state", None, text % {"most": MOST_DRAFTS}))
        draft.save()
    return draft


@transaction.atomic
def of_campaign(owner: Member, campaign_id: int, base: Document, *, afresh: bool = False) -> Draft:
    """Return an umpire's draft of changes to a campaign. It starts again from `base` unless it has changes to keep."""
    Member.objects.select_for_update(no_key=True).get(pk=owner.pk)
    draft = Draft.objects.select_for_update().filter(owner=owner, campaign=campaign_id).first()
    if draft is None:
        draft = Draft(owner=owner, campaign_id=campaign_id, scenario=scenario_of(base).id, base=base)
        _set_document(draft, base)
        draft.save()
    elif afresh or draft.document == draft.base != base:
        draft.steps.all().delete()
        draft.base = base
        _advance(draft, base)
    return draft


def change(draft: Draft, revision: int | None, label: str, edit: Callable[[Document], object], key: str = "") -> Draft:
    """Save one undoable step, called `label`. `edit` alters a copy of the newest document in place, and may refuse.

    `revision` is the one that the editor saw. An older one is stale only if a top field that this edit alters has
    changed since, so the map and the awards can be open in two tabs. It is None for an edit that merges by itself,
    whose `key` must then tell it from any other.

    `edit` runs outside the lock, where a slow one would hold up every write to SQLite. It runs again if another save
    comes first.
    """
    request = (key, revision or 0, "" if revision is None else label)
    while True:
        read = get_object_or_404(Draft, pk=draft.pk)
        if _is_repeat(read, *request):
            return read
        document = _edited(read, read.revision if revision is None else revision, edit)
        if not _differing(read.document, document):
            return read
        errors = _errors_in(read, document)
        with transaction.atomic():
            draft = _locked(draft)
            if draft.revision == read.revision:
                draft.last_key = read.last_key
                draft.steps.filter(undone=True).delete()
                _save_step(Step(draft=draft, label=label[:200]), draft.document)
                _advance(draft, document, errors)
                _drop_old_steps(draft)
                return draft


def _edited(draft: Draft, revision: int, edit: Callable[[Document], object]) -> Document:
    document = deepcopy(draft.document)
    try:
        edit(document)
    except LookupError:
        if revision == draft.revision:
            raise
        raise Stale from None
    document = AUTHORING[draft.scenario].complete(document)
    altered = _differing(draft.document, document)
    if revision > draft.revision or any(draft.revised.get(field, 0) > revision for field in altered):
        raise Stale
    return document


def undo(draft: Draft, revision: int, key: str = "") -> Draft:
    return _undo_or_redo(draft, revision, key, back=True)


def redo(draft: Draft, revision: int, key: str = "") -> Draft:
    return _undo_or_redo(draft, revision, key, back=False)


def note_moves(draft: Draft, moves: Mapping[str, str]) -> None:
    """Remember the new addresses of renamed rows, so that Back and old links still find them."""
    followed = {old: moves.get(new, new) for old, new in draft.moved.items() if old not in moves} | dict(moves)
    Draft.objects.filter(pk=draft.pk).update(moved=dict(list(followed.items())[-MOST_STEPS:]))


def next_steps(draft: Draft) -> tuple[str | None, str | None]:
    """Return the labels of the steps that undo and redo would take."""
    steps = list(draft.steps.values_list("label", "undone"))
    done, undone = ([label for label, state in steps if state == wanted] for wanted in (False, True))
    return done[-1] if done else None, undone[0] if undone else None


@transaction.atomic
def _undo_or_redo(draft: Draft, revision: int, key: str, *, back: bool) -> Draft:
    draft = _locked(draft)
    if _is_repeat(draft, key, revision, str(back)):
        return draft
    if revision != draft.revision:
        raise Stale
    step = draft.steps.filter(undone=False).last() if back else draft.steps.filter(undone=True).first()
    if step is None:
        text = _("There is nothing to undo.") if back else _("There is nothing to redo.")
        raise Refusal(Objection("state", None, text))
    document = json.loads(zlib.decompress(step.compressed))
    step.undone = back
    _save_step(step, draft.document)
    _advance(draft, document)
    return draft


def _locked(draft: Draft) -> Draft:
    return get_object_or_404(Draft.objects.select_for_update(), pk=draft.pk)


def _is_repeat(draft: Draft, key: str, revision: int, label: str) -> bool:
    """Return whether this request repeats the draft's last one, and set its key on the draft for the next save."""
    last, draft.last_key = draft.last_key, digest(f"{key} {revision} {label}") if key else ""
    return bool(key) and last == draft.last_key


def _differing(one: Document, other: Document) -> list[str]:
    # As text, because equal dictionaries can differ in order, and the first map is the default.
    return [field for field in other if json.dumps(one.get(field)) != json.dumps(other[field])]


def _save_step(step: Step, document: Document) -> None:
    step.compressed = zlib.compress(json.dumps(document, separators=(",", ":")).encode(), 3)
    step.picture = _picture_of(document)
    step.save()


def _advance(draft: Draft, document: Document, errors: int | None = None) -> None:
    draft.revision += 1
    draft.revised |= dict.fromkeys(_differing(draft.document, document), draft.revision)
    _set_document(draft, document, errors)
    draft.save()


def _set_document(draft: Draft, document: Document, errors: int | None = None) -> None:
    draft.document, draft.changed = document, timezone.now()
    draft.name, draft.summary = document["name"].strip() or _("Unnamed pack"), document["summary"]
    draft.picture = _picture_of(document)
    draft.errors = _errors_in(draft, document) if errors is None else errors


def _errors_in(draft: Draft, document: Document) -> int:
    return sum(finding.is_error for finding in findings_in(document, running=draft.campaign_id is not None))


def _picture_of(document: Document) -> str:
    picture = document["backdrop"].get("picture")
    return picture["digest"][:64] if picture else ""


def _drop_old_steps(draft: Draft) -> None:
    pictures = {draft.picture}
    for count, (pk, picture) in enumerate(draft.steps.reverse().values_list("pk", "picture")):
        pictures.add(picture)
        if count >= MOST_STEPS or len(pictures - {""}) > MOST_PICTURES:
            draft.steps.filter(pk__lte=pk).delete()
            return
