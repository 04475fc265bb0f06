"""The pages of one counter, one purchase and one tally."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest import answers
from campaign.workshop.tables.conquest.editing import Editing, name_cell
from campaign.workshop.tables.editor import Cell, Editor, Part
from scenarios.conquest.authoring.references import in_use
from scenarios.core.authoring import Document, Path

USUAL_COST = 100


def new_counter(editing: Editing) -> Document:
    return {"name": _("renown"), "of": "player"}


def shared_counter(editing: Editing) -> str:
    """Return the id of a counter that sides have, after adding gold if there is none."""
    shared = [each for each in in_use(editing.document["counters"]) if each["of"] == "side"]
    return str((shared[0] if shared else editing.add("counters", {"name": _("gold"), "of": "side"}))["id"])


def counter(editing: Editing, at: int) -> Editor:
    document = editing.document
    row = document["counters"][at]
    cells = [
        name_cell(_("What is it called?"), _("As in the middle of a sentence, such as gold or requisition points."))
    ]
    cells.append(Cell("singular", f.Line(_("And just one?"), _("If that differs."), most=80), "short"))
    if not editing.in_history("counters", row):
        whose = {"player": _("Each player"), "side": _("Each %(side)s") % editing.words}
        help = _("Only a side can have an income.") if document["kinds"] else ""
        cells.append(Cell("of", f.Radios(_("Who has it?"), whose, help), "wide"))
    cells.append(Cell("scores", f.Tick(_("It counts in the score")), "wide"))

    # What each result gives is kept with the results, under the counter's id.
    grades = in_use(document["results"])
    holders = {f"win-{grade['id']}": (grade["name"], [grade["winner"]]) for grade in grades}
    holders |= {"draw": (_("Draw"), [document["draw"]]), "loss": (_("Loss"), [grade["loser"] for grade in grades])}
    given = {name: each[0].get(row["id"], 0) for name, (_label, each) in holders.items() if each}
    amounts = [Cell("start", answers.change(_("At the start")), "tiny")]
    amounts += [Cell(name, answers.change(holders[name][0]), "tiny", asked=True) for name in given]
    amounts.append(Cell("by_umpire", f.Tick(_("The umpire hands some out")), "wide"))
    card = editing.card_of(
        "counters", at, [Part(cells), Part(amounts, _("How many does one get?"))], editing.says.counter(at)
    )

    def after(changed: set[Path | str]) -> None:
        if changed & {"name", "singular"}:
            row["singular"] = row["singular"] if "singular" in changed and row["singular"] else None
        for name in given.keys() & changed:
            for held in holders[name][1]:
                held.pop(row["id"], None)
                held.update({row["id"]: given[name]} if given[name] else {})
        card.after(changed)

    return editing.page_of("counters", at, replace(card, answers=given, after=after))


def new_purchase(editing: Editing) -> Document:
    """Return a first purchase, in a counter that does not score if there is one."""
    counters = sorted(in_use(editing.document["counters"]), key=lambda each: each["scores"])
    paid_in = counters[0]["id"] if counters else shared_counter(editing)
    wins = [grade["winner"].get(paid_in, 0) for grade in in_use(editing.document["results"])]
    cost = max([0, *wins]) or USUAL_COST
    return {
        "name": _("Reinforcements"),
        "counter": paid_in,
        "cost": cost,
        "effect": {"do": "next_battle", "points": 100},
    }


def purchase(editing: Editing, at: int) -> Editor:
    cells = [
        name_cell(_("What is it called?")),
        Cell("cost", answers.points(_("It costs")), "tiny"),
        Cell("counter", f.Choice(_("Paid in"), editing.names("counters")), "short"),
        Cell("text", answers.text(_("Its words, if any")), "wide"),
    ]
    card = editing.card_of("purchases", at, [Part(cells)], editing.says.purchase(at))
    return editing.page_of("purchases", at, answers.with_effect(editing, card, editing.document["purchases"][at]))


def tally(editing: Editing, at: int) -> Editor:
    cells = [
        name_cell(_("What do players report?"), _("Such as victory points, or units newly painted.")),
        Cell("counter", f.Choice(_("It adds to"), editing.names("counters"), none=_("Nothing")), "short"),
        Cell("most", answers.points(_("The most in one battle")), "short"),
    ]
    return editing.page_of("tallies", at, editing.card_of("tallies", at, [Part(cells)], editing.says.tally(at)))
