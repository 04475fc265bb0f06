"""What the award table and the espionage table share: a page for the rolls, and one for each row."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables import ranges
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Odds, Part, Stack
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.core.authoring import Document, Path
from scenarios.pin_campaign.checks.tables import DICE


@dataclass(frozen=True)
class DiceTable:
    rows: Rows
    title: str
    intro: str
    new: Document
    parts: Callable[[Document], list[Part]]
    """Returns the parts of a row's own page."""
    facts: Callable[[Document], str]
    reserved: Collection[str] = ()

    def editor(self) -> Editor:
        rows = self.rows
        cards = [
            self._card(key, path, row, [], [rows.editing(key, row), *self._arranging(key, row)], self.facts(row))
            for key, path, row in rows
        ]
        buttons = [rows.adding("add", _("Add a row"), self._add)]
        closing = Button("close", words := _("Close gaps and overlaps"), words, partial(ranges.close_gaps, rows.all))
        die = _("Thrown on a d%(sides)d") % {"sides": ranges.die_of(rows.all)} if cards else _("No rows yet")
        note = _("A new row fills the first gap or, if there is none, takes half the rolls of the widest row.")
        stacks = [Stack(cards, die, note, rows.path, buttons, "throws"), *self._dice()]
        return Editor(self.title, self.intro, stacks, remedies=[] if ranges.is_whole(rows.all) else [closing])

    def row_editor(self, key: str) -> Editor | None:
        if not (found := self.rows.find(key)):
            return None
        path, row = found
        note = f.Words(
            _("Our reading"), _("A note for the rules page, where you have decided what your source left open.")
        )
        card = self._card(key, path, row, [*self.parts(row), Part([Cell("ruling", note, "wide")])], [], "")
        return Editor(name_of(row), "", [Stack([card], style="one")], path, lambda: self.rows.own_page(row))

    def _card(self, key: str, path: Path, row: Document, parts: list[Part], buttons: list[Button], facts: str) -> Card:
        def after(changed: set[Path | str]) -> None:
            if "name" in changed:
                self.rows.identify(row, row["name"], self.reserved)

        cells = [
            Cell(("rolls", 0), f.Number(_("From"), least=1, most=DICE[-1]), "tiny"),
            Cell(("rolls", 1), f.Number(_("To"), least=1, most=DICE[-1]), "tiny"),
            Cell("name", f.Line(_("Name"), required=True), "short"),
        ]
        odds = Odds(ranges.faces(row), ranges.die_of(self.rows.all))
        return Card(key, path, name_of(row), [Part(cells), *parts], buttons, facts, odds=odds, after=after)

    def _arranging(self, key: str, row: Document) -> list[Button]:
        return [*self.rows.moving(key, row, swapping=ranges.swap), self.rows.removing(key, row)]

    def _add(self) -> str:
        at, rolls = ranges.make_room(self.rows.all)
        return self.rows.own_page(self.rows.add({**self.new, "rolls": rolls}, self.reserved, at))

    def _dice(self) -> list[Stack]:
        rows = self.rows.all
        buttons = [
            Button(f"fit {die}", f"d{die}", _("Fit to a d%(sides)d") % {"sides": die}, partial(ranges.fit, rows, die))
            for die in DICE
            if 0 < len(rows) <= die
        ]
        note = _("Its faces are shared out among the rows, in this order and with about the same odds.")
        return [Stack([], _("Fit the table to a die"), note, buttons=buttons, style="dice")] if buttons else []
