"""The page of one table to roll on."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaign.http.stale_forms import fingerprint
from campaign.workshop.findings import anchor_of
from campaign.workshop.tables import fields as f
from campaign.workshop.tables import ranges
from campaign.workshop.tables.conquest import answers
from campaign.workshop.tables.conquest.editing import Editing, name_cell
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import Rows
from scenarios.conquest.pack import DiceText, Handful, RollTable
from scenarios.core.authoring import Document, Path

DICE = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6")
DICE_TEXT = TypeAdapter[str](DiceText)


def new_table() -> Document:
    rows = [
        {"up_to": 1, "text": _("Sickness in the camp."), "effect": {"do": "next_battle", "points": -50}},
        {"up_to": 5, "text": _("All is quiet.")},
        {"up_to": 6, "text": _("Volunteers arrive."), "effect": {"do": "next_battle", "points": 50}},
    ]
    return {"name": _("Random events"), "when": "close", "dice": "d6", "rows": rows}


def _occasions(editing: Editing) -> dict[str, str]:
    return {
        "close:each_side": _("At the close, for each %(side)s") % editing.words,
        "close:each_player": _("At the close, for each player"),
        "close:everyone": _("At the close, once for everyone"),
        "booking": _("When a battle is booked, for its mission"),
        "win": _("After a win"),
        "draw": _("After a draw"),
        "loss": _("After a loss"),
        "umpire": _("When the umpire says"),
    }


def _totals(table: Document) -> range:
    """Return what the table's dice can show. Dice that make no sense count as a d6, and have a finding."""
    with suppress(ValidationError):
        return Handful.of(DICE_TEXT.validate_python(table["dice"])).totals
    return Handful.of("d6").totals


def _spans(table: Document, first: int) -> list[Document]:
    """Return the rows as `ranges` takes them, with the lowest total, `first`, counted as 1."""
    highs = [row["up_to"] - first + 1 for row in table["rows"]]
    return [{"rolls": [low + 1, high]} for low, high in zip([0, *highs], highs, strict=False)]


def _fit(table: Document, spans: list[Document]) -> None:
    """Share the dice's totals among the rows, about as `spans` has them. Too many rows get a larger die."""
    if len(spans) > len(_totals(table)):
        table["dice"] = next(dice for dice in DICE if len(Handful.of(dice).totals) >= len(spans))
    totals = _totals(table)
    ranges.fit(spans, len(totals))
    for row, span in zip(table["rows"], spans, strict=True):
        row["up_to"] = totals[span["rolls"][1] - 1]


def _add_row(table: Document, path: Path) -> str:
    """Add a row at the end, and give every row an equal share."""
    table["rows"].append({"up_to": 1, "text": _("Nothing happens."), "effect": None})
    _fit(table, [{"rolls": [1, 1]} for _row in table["rows"]])
    return f"#{anchor_of(*path, len(table['rows']) - 1)}"


def _remove_row(table: Document, at: int) -> None:
    """Remove a row. Its rolls go to the next, or the last row's to the one before."""
    gone = table["rows"].pop(at)
    if at == len(table["rows"]):
        table["rows"][-1]["up_to"] = gone["up_to"]


def table(editing: Editing, at: int) -> Editor:
    row = editing.document["tables"][at]
    first, path = _totals(row)[0], ("tables", at, "rows")
    chosen = {"occasion": f"close:{row['rolled_for']}" if row["when"] == "close" else row["when"]}
    cells = [
        name_cell(_("What is it called?")),
        Cell("occasion", f.Choice(_("When is it rolled?"), _occasions(editing)), asked=True),
        Cell("dice", f.Choice(_("Dice"), {each: each for each in (*DICE, row["dice"])}), "tiny"),
    ]
    card = editing.card_of("tables", at, [Part(cells)], editing.says.table(at))
    limits = [each["up_to"] for each in row["rows"]]

    def after(changed: set[Path | str]) -> None:
        if "occasion" in changed:
            row["when"], _colon, whose = chosen["occasion"].partition(":")
            row["rolled_for"] = whose or row["rolled_for"]
        if "dice" in changed and limits and limits == [each["up_to"] for each in row["rows"]]:
            _fit(row, _spans(row, first))
        card.after(changed)

    adding = Rows(editing.document, path, "", RollTable).adding("add", _("Add a row"), partial(_add_row, row, path))
    told = editing.says.table_rows(at)
    rows = [_row(editing, row, (*path, n), told[n : n + 1]) for n in range(len(row["rows"]))]
    stack = Stack(
        rows, _("Its rows"), _("Adding a row shares the rolls out evenly. You can then change them."), path, [adding]
    )
    closing = Button("close", words := _("Close the gaps"), words, lambda: _fit(row, _spans(row, _totals(row)[0])))
    return replace(
        editing.page_of("tables", at, replace(card, answers=chosen, after=after), stack),
        remedies=[closing] * bool(limits),
    )


def _row(editing: Editing, table: Document, path: Path, says: list[str]) -> Card:
    at = int(path[-1])
    row = table["rows"][at]
    cells = [
        Cell("up_to", f.Number(_("Rolls up to"), least=1, most=1000), "tiny"),
        Cell("text", f.Line(_("What happens"), required=True, most=answers.LONGEST_TEXT)),
    ]
    # A row has no id, so its button is named by its words. An old tab then cannot remove another row.
    told = _("Remove row %(n)d") % {"n": at + 1}
    removing = Button(
        f"remove {at} {fingerprint(row['text'])}", _("Remove"), told, partial(_remove_row, table, at), "danger"
    )
    card = Card(f"row-{at}", path, "", [Part(cells)], [removing] * (len(table["rows"]) > 1), says=says)
    return answers.with_effect(editing, card, row, _("Its effect"))
