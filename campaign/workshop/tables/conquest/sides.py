"""Who fights."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from campaign.maps import symbol
from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest.editing import Editing, name_cell
from campaign.workshop.tables.editor import Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import name_of
from scenarios.conquest.authoring.references import replace_side
from scenarios.conquest.pack import MOST_SIDES
from scenarios.core.authoring import Document, Path
from scenarios.core.maps import STOCK_SIDES, Side


def editor(editing: Editing) -> Editor:
    document = editing.document
    offered = {"0": _("Every player for himself")}
    offered |= {str(count): _("%(n)d sides") % {"n": count} for count in range(2, MOST_SIDES + 1)}
    answers = {"count": str(len(document["sides"]))}
    help = _("Any number of players can share a side. Save, and you can name them.")
    cells = [] if editing.base else [Cell("count", f.Choice(_("How many sides are there?"), offered, help), asked=True)]
    count = Card("who", ("sides",), "", [Part(cells)] if cells else [], says=editing.says.rule("Q1"), answers=answers)
    named = [_card(editing, *each) for each in editing.rows("sides")]
    stacks = [Stack([replace(count, after=lambda changed: _recount(editing, int(answers["count"])))])]
    if named:
        stacks.append(
            Stack(
                named,
                _("What are they called?"),
                _("Write each as in the middle of a sentence, such as “the Allies”."),
                style="abreast",
            )
        )
    return Editor(
        _("Who fights?"),
        _("A running campaign keeps its sides, but you can rename them.") if editing.base else "",
        stacks,
    )


def _card(editing: Editing, key: str, path: Path, side: Document) -> Card:
    colour = f.Colour(_("Colour"))
    looks = Part(
        [Cell("colour", colour, "tiny"), Cell("shape", f.Choice(_("Shape"), f.shapes()), "short")],
        _("Colour and shape"),
        shown="folded",
    )
    # A draft's names may not be valid yet, and its colour must be before it is drawn.
    drawable: Document = side | {"colour": colour.prepare_value(side["colour"])}
    mark = symbol(Side.model_construct(**drawable))
    buttons = []
    if not editing.base and len(editing.document["sides"]) > 2:
        buttons.append(
            editing.rows("sides").removing(key, side, partial(replace_side, editing.document, side["id"], None))
        )
    return Card(
        f"side-{key}",
        path,
        name_of(side),
        [Part([name_cell()]), looks],
        buttons,
        mark=mark,
        after=editing.renaming("sides", side),
    )


def _recount(editing: Editing, count: int) -> None:
    """Drop sides from the end, or add ones with colours and shapes that are free."""
    sides = editing.document["sides"]
    for side in sides[count:]:
        replace_side(editing.document, side["id"], None)
    del sides[count:]
    while len(sides) < count:
        used = {side[field] for side in sides for field in ("id", "colour", "shape")}
        id, colour, _shape = next((each for each in STOCK_SIDES if used.isdisjoint(each[:2])), STOCK_SIDES[-1])
        shape = next(each for _id, _colour, each in STOCK_SIDES if each not in used)
        editing.rows("sides").add({"name": id.title(), "colour": colour, "shape": shape})
