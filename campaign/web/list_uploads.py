"""Puts an uploaded force list through the preview, for any scenario's page that takes one.

The page includes `partials/list_upload.html` in a form. The preview carries that form's other fields, and once the
person accepts it they are posted as usual, with the units as `Ask.rows`. The page's context may also have:

- `sheet_details`: which of armour, gun, traits and award its ruleset uses.
- `sheet_template`: a page of its own around `partials/sheet_preview.html`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest

from campaign.accounts.models import RememberedCategory
from campaign.files.spreadsheets.tables import SheetError
from campaign.files.spreadsheets.units import ListSheet
from campaign.http.sheet_preview import SheetForm
from scenarios.core.messages import Objection
from scenarios.core.presentation import Ask, Page


def is_upload(request: HttpRequest) -> bool:
    return "_read" in request.POST or "_carried" in request.POST


class ListUpload:
    def __init__(self, request: HttpRequest, page: Page[Any], ask: Ask[Any]) -> None:
        self.member = request.user.pk or 0
        self.objections: tuple[Objection, ...] = ()
        self.context: dict[str, Any] = {}
        self.accepted, self.status, self.template = False, 200, page.template
        typed = {name: value for name, value in ask.typed.items() if name != "upload"}
        self.ask = replace(ask, typed=typed | ({"uploading": "true"} if "_read" in request.POST else {}))
        # Asked first, so that no file is opened for someone who has no such page.
        if (context := page.show(self.ask)) is None:
            raise Http404
        try:
            form = SheetForm(request, "_sheet")
            sheet = ListSheet(form.upload, form.choices, context.get("sheet_details", ()))
        except SheetError as error:
            self.objections = (Objection("input", None, str(error)),)
            return
        self.accepted, self.status = form.accepts(sheet), form.status(sheet)
        self.template = context.get("sheet_template", "campaign/list_preview.html")
        self.context = {"upload": form.shown(sheet), **_other_fields(request)}
        self.words = {unit.word for unit in sheet.units}
        remembered = RememberedCategory.of(self.member)
        rows = [unit.model_dump() | {"remembered": remembered.get(unit.word, ())} for unit in sheet.units]
        self.ask = replace(self.ask, rows=rows)

    def remember_categories(self) -> None:
        """Keep what the accepted form said its words mean, in the fields `meaning.N.word` and `meaning.N.is`."""
        answers = (each for each in self.ask.group("meaning").values() if isinstance(each, Mapping))
        meanings = {str(each.get("word")): str(each["is"])[:80] for each in answers if "is" in each}
        RememberedCategory.keep(
            self.member,
            {word: meanings[word] for word in meanings if word in self.words and meanings[word].isprintable()},
        )


def _other_fields(request: HttpRequest) -> dict[str, Any]:
    """Return the fields of the page's own form, with those that have several values apart."""
    names = [name for name in request.POST if not name.startswith("_") or name == "_next"]
    names = [name for name in names if name not in ("upload", "csrfmiddlewaretoken")]
    return {
        "other_fields": {name: request.POST[name] for name in names if not name.endswith("[]")},
        "ticked_fields": [(name, each) for name in names if name.endswith("[]") for each in request.POST.getlist(name)],
    }
