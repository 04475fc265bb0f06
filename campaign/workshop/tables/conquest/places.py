"""The places as a list, and the page of one place."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest import answers
from campaign.workshop.tables.conquest.editing import Editing, link, name_cell
from campaign.workshop.tables.editor import Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import name_of
from scenarios.conquest.authoring import ground
from scenarios.conquest.pack import MOST_PLACES
from scenarios.core.authoring import Document, Path
from scenarios.core.i18n import capital
from scenarios.core.messages import Objection, Refusal

A_PAGE = 25


def pages_of(document: Document) -> list[str]:
    return ["list", *(f"list-{start // A_PAGE + 1}" for start in range(A_PAGE, len(document["places"]), A_PAGE))]


def _told_by(document: Document) -> tuple[str, str]:
    """Return the field that the list shows for each place, and its label: a card's boon, or else the mission."""
    return ("boon", _("Boon")) if ground.of(document) == "cards" else ("mission", _("Mission"))


def listing(editing: Editing, key: str) -> Editor:
    document, rows, pages = editing.document, editing.rows("places"), pages_of(editing.document)
    start, (field, label) = pages.index(key) * A_PAGE, _told_by(document)
    cards = []
    for card in editing.listed("places", lambda at: ())[start : start + A_PAGE]:
        place = document["places"][card.path[-1]]
        moving = rows.moving(card.key, place) if document["front"] else []
        parts = [] if place["retired"] else [Part([Cell(field, answers.OwnText(label, rows=1), "wide")])]
        buttons, facts = [*moving, *card.buttons], _facts(editing, place)
        cards.append(replace(card, parts=parts, buttons=buttons, facts=facts, says=card.says or None))
    turning = [
        link(page, _("Page %(n)d") % {"n": n}, f"ground/{page}/") for n, page in enumerate(pages, 1) if page != key
    ]
    note = _("They stand in this order, from the first side's end to the second's.") if document["front"] else ""
    stacks = [Stack(cards, "", note, ("places",), turning, "listed places")]
    if document["map"] == "none":
        stacks.insert(0, _adding(editing, field, label))
    return Editor(
        capital(document["words"]["places"]),
        _("One with no words of its own has those of its kind."),
        stacks,
        address=lambda: f"ground/{key if key in pages_of(document) else 'list'}/",
    )


def _facts(editing: Editing, place: Document) -> str:
    holder = next((side["name"] for side in editing.document["sides"] if side["id"] == place["holder"]), "")
    return " · ".join(
        [*([_("Held by %(side)s") % {"side": holder}] if holder else []), *([_("Home")] if place["home"] else [])]
    )


def _adding(editing: Editing, field: str, label: str) -> Stack:
    typed: Document = {"new": []}

    def add(changed: set[Path | str]) -> None:
        if len(editing.document["places"]) + len(typed["new"]) > MOST_PLACES:
            text = _("A pack can have %(most)d places at most.") % {"most": MOST_PLACES}
            raise Refusal(Objection("input", None, text))
        for name, _colon, words in (line.partition(":") for line in typed["new"]):
            own = {field: words.strip() or None}
            editing.add("places", ground.new_place(editing.document, "", name.strip() or _("Unnamed"), **own))

    help = _("One on each line. After a colon, give its words, as in “Watchtower: you choose your table edge”.")
    cell = Cell("new", f.Lines(_("Add some"), help, 4, 100_000), "wide", asked=True)
    return Stack([Card("adding", (), "", [Part([cell])], answers=typed, after=add)])


def place(editing: Editing, at: int) -> Editor:
    document = editing.document
    row = document["places"][at]
    cells = [name_cell(), Cell("kind", f.Choice(_("Kind"), editing.names("kinds")), "short")]
    if (document["sides"] or row["holder"]) and not editing.in_history("places", row):
        cells.append(
            Cell("holder", f.Choice(_("Held at the start by"), editing.names("sides"), none=_("Nobody")), "short")
        )
    cells += [
        Cell("home", f.Tick(_("It is a home, and never at stake")), "wide"),
        Cell("mission", answers.OwnText(_("Mission")), "wide"),
        Cell("boon", answers.OwnText(_("Boon")), "wide"),
    ]
    income = dict(row["income"] or {})
    figures = [
        Cell("value", f.MaybeNumber(_("Worth in the score"), most=answers.MOST), "short"),
        Cell("defence", f.MaybeNumber(_("Points for its defender"), most=answers.MOST), "short"),
        *(
            Cell(("income", id), answers.NumberOrDice(_("Pays: %(name)s") % {"name": name}), "short", asked=True)
            for id, name in paid_in(editing, income).items()
        ),
    ]

    def after(changed: set[Path | str]) -> None:
        if any(each[0] == "income" for each in changed):
            row["income"] = {counter: amount for counter, amount in income.items() if amount} or None

    parts = [Part(cells), Part(figures, _("Figures of its own"), _("An empty box leaves it as its kind."), "folded")]
    card = Card("row", ("places", at), "", parts, says=editing.says.place(at), answers={"income": income}, after=after)
    back = f"ground/{pages_of(document)[at // A_PAGE]}/"
    return replace(editing.page_of("places", at, card), title=name_of(row), back=back)


def paid_in(editing: Editing, income: Document) -> dict[str, str]:
    """Return the counters that an income can be in, which are the sides', and any that it has already."""
    shared = {each["id"] for each in editing.document["counters"] if each["of"] == "side"}
    names = editing.names("counters")
    return {id: names.get(id, id) for id in (*names, *income) if id in shared or id in income}
