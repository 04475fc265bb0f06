"""What is fought over, and the kinds of place."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest import answers
from campaign.workshop.tables.conquest.editing import Editing, link, name_cell
from campaign.workshop.tables.editor import Card, Cell, Editor, Part, Stack
from scenarios.conquest.authoring import ground
from scenarios.conquest.authoring.references import in_use
from scenarios.core.i18n import capital


def editor(editing: Editing) -> Editor:
    document, stacks = editing.document, []
    chosen = {"map": ground.of(document)}
    if not editing.base:
        help = _("Hexes, or nothing, take the place of what there is now. Undo brings it back.")
        asking = Part(
            [Cell("map", f.Radios(_("What do they fight over?"), ground.choices(), help), "wide", asked=True)],
            style="stacked",
        )
        card = Card(
            "ground",
            (),
            "",
            [asking],
            says=editing.says.rule("Q2"),
            answers=chosen,
            after=lambda changed: ground.change_to(document, chosen["map"]),
        )
        stacks.append(Stack([card], path=("front",)))
    if chosen["map"] != "none":
        stacks += [_places(editing, chosen["map"]), _kinds(editing)]
    return Editor(
        _("Over what?"), "" if stacks else _("A campaign that began with no places has none."), stacks or [Stack([])]
    )


def _places(editing: Editing, chosen: str) -> Stack:
    document, words = editing.document, editing.words
    cells = []
    if chosen != "front" and (document["links"] or document["map"] != "none" or document["reach"] == "adjacent"):
        reach = {"adjacent": _("Next to what they hold"), "anywhere": _("Anywhere")}
        cells.append(Cell("reach", f.Radios(_("Where can they attack?"), reach), "wide"))
    if chosen != "front" or document["deal"]:
        deal = f.MaybeNumber(_("How many is each dealt by lot?"), _("Leave it empty to deal none."), blank=0, most=20)
        cells.append(Cell("deal", deal))
    if chosen == "cards" or document["more_decks"]:
        cells.append(Cell("more_decks", f.Tick(_("Add another deck when too few are left to deal")), "wide"))
    says = editing.says.rule(*["Q2"] * bool(editing.base), "Q3", "Q7")
    count = len(in_use(document["places"]))
    note = ngettext("There is %(n)d %(place)s.", "There are %(n)d %(places)s.", count) % {"n": count, **words}
    buttons = [link("map", _("Open the map"), "map/")] * (document["map"] != "none")
    buttons.append(link("list", _("Names, missions and boons") if buttons else _("Edit the list"), "ground/list/"))
    if chosen != "hexes":
        buttons.append(link("sheet", _("Bring a spreadsheet"), "map/sheet/"))
    card = Card("places", (), "", [Part(cells)] if cells else [], says=says)
    return Stack([card], capital(words["places"]), note, ("places",), buttons)


def _kinds(editing: Editing) -> Stack:
    cards = editing.listed("kinds", editing.says.kind)
    if len(in_use(editing.document["kinds"])) == 1:
        cards = [replace(card, buttons=[each for each in card.buttons if each.style != "danger"]) for card in cards]
    adding = editing.adding("kinds", _("Add a kind"), lambda: {"name": _("New kind")})
    return Stack(cards, _("What is each kind worth?"), "", ("kinds",), [adding], "listed")


def _symbols() -> dict[str, str]:
    return {
        "plain": _("None"),
        "town": _("Town"),
        "city": _("City"),
        "fort": _("Fort"),
        "mine": _("Mine"),
        "beach": _("Beach"),
        "forest": _("Forest"),
        "hills": _("Hills"),
        "water": _("Water"),
        "port": _("Port"),
        "ruins": _("Ruins"),
        "shrine": _("Shrine"),
    }


def kind(editing: Editing, at: int) -> Editor:
    cells = [
        name_cell(),
        Cell("symbol", f.Choice(_("Its picture"), _symbols()), "short"),
        Cell("value", answers.points(_("Worth in the score")), "short"),
        Cell("defence", answers.points(_("Points for its defender")), "short"),
        Cell("boon", answers.text(_("Boon"), _("What its holder may do at the table.")), "wide"),
        Cell("mission", answers.text(_("Mission"), _("How a battle for it is fought.")), "wide"),
    ]
    return editing.page_of("kinds", at, editing.card_of("kinds", at, [Part(cells)], editing.says.kind(at)))
