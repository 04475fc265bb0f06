"""The mechanisms that are switched on when wanted, and the pages of income and of catching up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest import answers, counters, rolls
from campaign.workshop.tables.conquest.editing import Editing, link
from campaign.workshop.tables.conquest.places import paid_in
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import name_of
from scenarios.conquest.authoring.references import in_use
from scenarios.core.authoring import Document

UNDERDOG = {"step": 25, "most": 200}
FIRST_INCOME = 10


def editor(editing: Editing) -> Editor:
    says = editing.says

    def listed(
        name: str,
        title: str,
        note: str,
        words: tuple[str, str],
        new: Callable[[], Document],
        tell: Callable[[int], list[str]],
    ) -> Stack:
        cards = editing.listed(name, tell)
        adding = editing.adding(name, words[bool(cards)], new)
        return Stack(cards, title, note, (name,), [adding], "listed")

    stacks = [
        listed(
            "counters",
            _("Counters"),
            _("Gold, league points, or anything else to count."),
            (_("Switch on counters"), _("Add a counter")),
            partial(counters.new_counter, editing),
            says.counter,
        ),
        *([_income(editing)] if in_use(editing.document["kinds"]) else []),
        listed(
            "purchases",
            _("Purchases"),
            _("What a counter can be spent on."),
            (_("Switch on purchases"), _("Add a purchase")),
            partial(counters.new_purchase, editing),
            says.purchase,
        ),
        listed(
            "tables",
            _("Tables"),
            _("Random events, missions or comebacks."),
            (_("Switch on tables"), _("Add a table")),
            rolls.new_table,
            says.table,
        ),
        _catching_up(editing),
        listed(
            "tallies",
            _("Tallies"),
            _("A figure that each player reports with the result."),
            (_("Switch on tallies"), _("Add a tally")),
            lambda: {"name": _("victory points")},
            says.tally,
        ),
    ]
    return Editor(_("Anything else?"), _("Switch on only what you want. Your players see nothing of the rest."), stacks)


def _switched(page: str, title: str, note: str, says: list[str] | None, on: Button, off: Button) -> Stack:
    """Return the stack of a mechanism that has one page. `says` is None while it is off."""
    if says is None:
        return Stack([], title, note, buttons=[on])
    editing = replace(link(page, _("Edit"), f"extras/{page}/"), about=_("Edit %(name)s") % {"name": title})
    return Stack([Card(page, (), "", buttons=[editing, off], says=says)], title, note, style="listed")


def _income(editing: Editing) -> Stack:
    kinds, places = editing.document["kinds"], editing.document["places"]

    def switch_on() -> str:
        best = max(in_use(kinds), key=lambda kind: (kind["symbol"] == "mine", kind["value"]))
        best["income"][counters.shared_counter(editing)] = FIRST_INCOME
        return "extras/income/"

    def switch_off() -> None:
        for each in (*kinds, *places):
            each["income"] = None if "kind" in each else {}

    return _switched(
        "income",
        _("Income"),
        _("What %(places)s pay their holder at the close.") % editing.words,
        editing.says.income() if any(each["income"] for each in (*kinds, *places)) else None,
        Button("income on", words := _("Switch on income"), words, switch_on),
        Button("income off", _("Switch off"), _("Switch off income"), switch_off, "danger"),
    )


def _catching_up(editing: Editing) -> Stack:
    document = editing.document

    def switch_on() -> str:
        document["underdog"] = dict(UNDERDOG)
        return "extras/catch-up/"

    return _switched(
        "catch-up",
        _("Catch-up"),
        _("Extra points for whoever trails, so that the leader can be caught."),
        editing.says.catching_up() if document["underdog"] or document["most_for_good"] is not None else None,
        Button("catch-up on", words := _("Switch on catch-up"), words, switch_on),
        Button(
            "catch-up off",
            _("Switch off"),
            _("Switch off catch-up"),
            partial(document.update, underdog=None, most_for_good=None),
            "danger",
        ),
    )


def income(editing: Editing) -> Editor:
    cards = []
    for at, (key, path, kind) in enumerate(editing.rows("kinds")):
        if kind["retired"]:
            continue
        paid = paid_in(editing, kind["income"])
        cells = [Cell(("income", id), answers.NumberOrDice(name), "short", sparse=True) for id, name in paid.items()]
        cards.append(Card(f"kind-{key}", path, name_of(kind), [Part(cells)], says=editing.says.kind(at)[:1]))
    intro = _("Write a number, or dice such as d6 or 2d6x10. One %(place)s can have an income of its own, on its page.")
    return Editor(
        _("What does each kind pay?"), intro % editing.words, [Stack(cards)], address=lambda: "extras/income/"
    )


def catching_up(editing: Editing) -> Editor:
    underdog = [
        Cell("underdog", f.Switch(_("Whoever trails gets extra points"), dict(UNDERDOG)), "wide"),
        Cell(
            ("underdog", "step"),
            f.MaybeNumber(_("Per point behind"), blank=0, most=answers.MOST),
            "short",
        ),
        Cell(("underdog", "most"), f.MaybeNumber(_("Up to"), blank=0, most=answers.MOST), "short"),
    ]
    cap = f.MaybeNumber(
        _("The most that lasting bonuses can add"), _("Leave it empty for no limit."), most=answers.MOST
    )
    parts = [Part(underdog, shown="if-ticked"), Part([Cell("most_for_good", cap, "wide")])]
    card = Card("catch-up", (), "", parts, says=editing.says.catching_up())
    return Editor(_("Can the leader be caught?"), "", [Stack([card])], address=lambda: "extras/catch-up/")
