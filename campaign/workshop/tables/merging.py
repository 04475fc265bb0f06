"""The form of an editor page, which merges what was typed with what is saved now."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.http.stale_forms import MergingForm, fingerprint, seen_in
from campaign.workshop.tables import fields
from campaign.workshop.tables.editor import Editor, value_at
from scenarios.core.authoring import Document
from scenarios.core.authoring.naming import name_key

NAMING = ("name", "side")


def stranded(sent: QueryDict, placed: set[str]) -> list[str]:
    """Return what was typed into rows that have since been removed."""
    typed = ((sent.getlist(name), was) for name, was in seen_in(sent).items() if name not in placed)
    return [", ".join(texts) for texts, was in typed if any(texts) and texts != ["on"] and fingerprint(texts) != was]


class EditorForm(MergingForm):
    use_required_attribute = False

    def __init__(self, editor: Editor, document: Document, sent: QueryDict | None = None) -> None:
        super().__init__()
        self.editor, self.document = editor, document
        for name, card, cell in editor.cells():
            value = card.value_of(cell, document)
            fields.offer_what_is_held(cell.field, value)
            self.fields[name], self.initial[name] = cell.field, cell.field.prepare_value(value)
        self.stranded = [] if sent is None else stranded(sent, set(self.fields))
        if sent is not None:
            self.merge(sent)

    def clean(self) -> None:
        super().clean()
        self._refuse_taken_names()

    def _refuse_taken_names(self) -> None:
        """Refuse a name that another row has. Rows are compared as this form would leave them, so two can swap."""
        cells = [
            (name, card.path, cell.at) for name, card, cell in self.editor.cells() if name in self.touched and card.path
        ]
        typed = {(path, at): self.cleaned_data[name] for name, path, at in cells if name in self.cleaned_data}
        for name, (*holder, index), at in cells:
            rows = value_at(self.document, tuple(holder))
            if at in NAMING and isinstance(rows, list) and isinstance(index, int):
                keys = [
                    name_key({field: typed.get(((*holder, place), field), row.get(field)) for field in NAMING})
                    for place, row in enumerate(rows)
                ]
                if keys.count(keys[index]) > 1 and name not in self.errors:
                    self.add_error(name, _("Another has that name already, and players could not tell them apart."))

    def write(self) -> None:
        changed = [(name, card, cell) for name, card, cell in self.editor.cells() if name in self.touched]
        for name, card, cell in changed:
            holder, base = (card.answers, ()) if cell.asked else (self.document, card.path)
            cell.write(holder, base, self.cleaned_data[name])
        # From the last, since a question at the top of a page may remove the rows below it.
        for card in reversed(self.editor.cards):
            if own := {cell.at for _name, holder, cell in changed if holder is card}:
                card.after(own)
