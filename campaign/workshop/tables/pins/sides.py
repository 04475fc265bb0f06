"""The defender and the invaders."""

from django.utils.translation import gettext as _

from campaign.maps import symbol
from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.pins import groups, references
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.core.authoring import Document, Path
from scenarios.core.maps import Side
from scenarios.pin_campaign.pack import Pack


def editor(document: Document) -> Editor:
    invaders = Rows(document, ("invaders",), "sides", Pack)
    cards = [_card(invaders, f"side-{key}", path, row, _buttons(invaders, key, row)) for key, path, row in invaders]
    adding = invaders.adding("add", _("Add an invader"), lambda: _add(invaders))
    return Editor(
        _("Sides"),
        _("Every player invades for one side, and takes turns to defend against the others."),
        [
            Stack([_card(invaders, "defender", ("defender",), document["defender"], [])], _("The defender")),
            Stack(
                cards,
                _("The invaders"),
                _(
                    "From one to four. A new one gets a copy of the first one's battle groups. "
                    "Removing one also removes its jump-offs and battle groups. Undo brings all back."
                ),
                invaders.path,
                [adding],
            ),
        ],
    )


def _card(invaders: Rows, key: str, path: Path, side: Document, buttons: list[Button]) -> Card:
    def after(changed: set[Path | str]) -> None:
        if "adjective" in changed:
            document, old = invaders.document, side["id"]
            others = ["nobody", *(each["id"] for each in references.sides_in(document) if each is not side)]
            references.replace_side(document, old, invaders.identify(side, side["adjective"], others))

    colour = f.Colour(_("Colour"))
    cells = [
        Cell("name", f.Line(_("Country"), _("Such as France"), required=True), "short"),
        Cell("adjective", f.Line(_("Adjective"), _("Such as French"), required=True), "short"),
        Cell("people", f.Line(_("People"), _("As in “the Britons win”"), required=True), "short"),
        Cell("colour", colour, "tiny"),
        Cell("shape", f.Choice(_("Shape of its pins"), f.shapes()), "short"),
    ]
    armies = f.Lines(_("Army names"), _("One on each line. A player who names no command is given the next."), 6)
    folded = Part([Cell("armies", armies, "wide")], _("Armies (%(n)d)") % {"n": len(side["armies"])}, shown="folded")
    # A draft's names may not be valid yet, and its colour must be before it is drawn.
    drawable: Document = side | {"colour": colour.prepare_value(side["colour"])}
    drawn = Side.model_construct(**drawable)
    return Card(key, path, name_of(side), [Part(cells), folded], buttons, mark=symbol(drawn), after=after)


def _buttons(invaders: Rows, key: str, side: Document) -> list[Button]:
    removing = invaders.removing(key, side, lambda: references.replace_side(invaders.document, side["id"], None))
    return [*invaders.moving(key, side), removing] if len(invaders.all) > 1 else []


def _add(invaders: Rows) -> str:
    """Add an invader with a name, colour and shape of its own, and the first's groups. It lacks only jump-offs."""
    sides = references.sides_in(invaders.document)
    stock = [
        (_("Green Army"), _("Green"), _("Greens"), "#2f6b3c"),
        (_("Purple Army"), _("Purple"), _("Purples"), "#7a3e9d"),
        (_("Grey Army"), _("Grey"), _("Greys"), "#4d4d4d"),
        (_("Orange Army"), _("Orange"), _("Oranges"), "#d2610f"),
        (_("Teal Army"), _("Teal"), _("Teals"), "#0f7b8a"),
    ]
    used = {side[field] for side in sides for field in ("name", "adjective", "people", "colour", "shape")}
    words = next((each for each in stock if used.isdisjoint(each)), stock[-1])
    side: Document = dict(zip(("name", "adjective", "people", "colour"), words, strict=True))
    side["shape"] = next(shape for shape in f.shapes() if shape not in used)
    invaders.add(side, [each["id"] for each in sides])
    groups.copy_all(invaders.document, invaders.all[0]["id"], side["id"])
    return invaders.place(side)
