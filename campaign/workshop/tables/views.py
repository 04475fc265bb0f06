"""The one view of the table editors."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.workshop import drafts, frame
from campaign.workshop.findings import findings_of
from campaign.workshop.models import Draft
from campaign.workshop.outlines import outline_of
from campaign.workshop.rules import AUTHORING, CONQUEST, PINS
from campaign.workshop.tables import conquest, pins
from campaign.workshop.tables.editor import Editor, Editors
from campaign.workshop.tables.layout import Layout
from campaign.workshop.tables.merging import EditorForm
from scenarios.core.authoring import Document
from scenarios.core.messages import Objection, Refusal
from scenarios.pin_campaign.checks.tables import DICE

EDITORS = {PINS: pins.EDITORS, CONQUEST: conquest.EDITORS}
BUTTON = "_do"
DONE = "done"
"""The button that saves and leads on: from a row to its table, and from a table to the next."""
SAY = "say"
"""What the page's script sends in place of a button, to ask for the sentences without saving."""


@dataclass
class Visit:
    request: HttpRequest
    draft: Draft
    page: str
    key: str
    onward: str = ""
    """Where a save leads, under the pack's URL. It stays blank for a repeated request."""
    moves: dict[str, str] = field(default_factory=dict)
    """The old and new addresses of the rows that the save renamed."""

    @property
    def editors(self) -> Editors:
        return EDITORS[self.draft.scenario]

    def form(self, document: Document, sent: QueryDict | None = None) -> EditorForm:
        editor = self.editors.build(document, self.draft.base, self.page, self.key)
        gone = _("It has been removed or renamed, perhaps in another tab.")
        return EditorForm(editor or Editor(_("This row is no longer here"), gone, []), document, sent)

    def next_page(self, document: Document) -> str:
        pages = list(outline_of(document).tabs(document))
        return self.page if self.key else pages[pages.index(self.page) + 1]

    def edit(self, document: Document) -> None:
        """Apply the posted form and its button to the draft's newest document."""
        form, asked = self.form(document, self.request.POST), self.request.POST.get(BUTTON, "")
        editor, button = form.editor, form.editor.button(asked)
        if not form.is_valid() and not form.clashing:
            raise Refusal(Objection("input", None, _("Nothing is saved yet. Put right what is marked below.")))
        if form.clashing or form.stranded or not editor.stacks or not (button or asked in ("", DONE)):
            text = _("This part of the pack was changed elsewhere, perhaps in another tab. Nothing is saved yet.")
            raise Refusal(Objection("state", None, text))
        before = self.editors.addresses(document, self.page)
        form.write()
        after = self.editors.addresses(document, self.page)
        if len(after) == len(before):
            self.moves = {old: new for old, new in zip(before, after, strict=True) if old != new}
        led_to = button and button.do()
        here = editor.address() if editor.address else f"{self.page}/"
        if asked == DONE:
            self.onward = editor.back or f"{self.next_page(document)}/"
        else:
            self.onward = here + led_to if led_to and led_to.startswith("#") else led_to or here


@require_http_methods(["GET", "HEAD", "POST"])
@frame.draft_view
def editor_page(request: HttpRequest, draft: Draft, page: str, key: str = "") -> HttpResponse:
    visit = Visit(request, draft, page, key)
    if page not in (visit.editors.with_rows if key else visit.editors.pages):
        raise Http404
    if request.POST.get(BUTTON) == SAY:
        return _sentences(visit, deepcopy(draft.document))
    if request.method != "POST":
        form = visit.form(draft.document)
        moved = draft.moved.get(f"{page}/{key}/")
        if not form.editor.stacks and moved in visit.editors.addresses(draft.document, page):
            return redirect(draft.get_absolute_url() + moved)
        return _show(visit, draft, form, {}, 200 if form.editor.stacks else 404)
    button = visit.form(draft.document).editor.button(request.POST.get(BUTTON, ""))
    label = (button and button.told) or _("Changes to %(page)s") % {"page": frame.tabs_of(draft)[page]}
    # Going back in the browser brings the same key again, with other typing.
    once = request.POST.get("_key", "") and request.POST.urlencode()
    try:
        saved = drafts.change(draft, None, label, visit.edit, once)
    except Refusal as refusal:
        draft.refresh_from_db()
        status = 409 if refusal.objections[0].cause == "state" else 422
        return _show(visit, draft, visit.form(draft.document, request.POST), {"objections": refusal.objections}, status)
    if visit.moves:
        drafts.note_moves(saved, visit.moves)
    if saved.revision != draft.revision:
        messages.success(request, _("Done: %(step)s.") % {"step": label} if button and button.told else _("Saved."))
    return redirect(draft.get_absolute_url() + (visit.onward or f"{page}/"))


def _sentences(visit: Visit, document: Document) -> HttpResponse:
    """Reply with what the players would read for each card, by its path, if the form were saved."""
    form = visit.form(document, visit.request.POST)
    if not form.is_valid() or not form.editor.stacks:
        return JsonResponse({})
    try:
        form.write()
        document = AUTHORING[visit.draft.scenario].complete(document)
    except Refusal:
        return JsonResponse({})
    key = form.editor.address().split("/")[1] if form.editor.address else visit.key
    editor = visit.editors.build(document, visit.draft.base, visit.page, key)
    return JsonResponse({card.place: card.says for card in (editor.cards if editor else ()) if card.says is not None})


def _show(visit: Visit, draft: Draft, form: EditorForm, more: dict[str, Any], status: int) -> HttpResponse:
    editor = form.editor
    findings = [
        finding
        for finding in findings_of(draft)
        if editor.stacks
        and finding.page == visit.page
        and (finding.path[: len(editor.scope)] == editor.scope if editor.scope else visit.key in ("", finding.row))
    ]
    layout = Layout(form, findings)
    context = {
        "editor": editor,
        "stacks": layout.stacks(),
        "unplaced": layout.findings[()],
        "first_fault": layout.first_fault(),
        "mistyped": next((each for each in form if each.errors), None),
        "seen": form.seen,
        "form": form,
        "dice": DICE,
        "of_row": bool(visit.key),
        "next_name": frame.tabs_of(draft)[visit.next_page(draft.document)],
    }
    return frame.show(visit.request, draft, "workshop/tables/editor.html", context | more, status=status)
