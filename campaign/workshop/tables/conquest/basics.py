"""How large a battle is, what a win gives, and how the campaign ends."""

from copy import deepcopy
from functools import partial

from django.utils.translation import gettext as _

from campaign.workshop.findings import anchor_of
from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest import answers, counters
from campaign.workshop.tables.conquest.editing import Editing, name_cell
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import name_of
from scenarios.conquest.authoring.references import in_use
from scenarios.conquest.pack import MOST_ROUNDS
from scenarios.core.authoring import Document, Path

GROWTH = (2, 250)
"""A new step of the schedule comes this many rounds after the last, and has this many more points."""


def battles(editing: Editing) -> Editor:
    steps, words = editing.document["schedule"], editing.words

    def grow() -> str:
        last = steps[-1] if steps else {"round": 1 - GROWTH[0], "points": 1000 - GROWTH[1]}
        steps.append(
            {
                "round": min(last["round"] + GROWTH[0], MOST_ROUNDS),
                "points": min(last["points"] + GROWTH[1], answers.MOST),
            }
        )
        return f"#{anchor_of('schedule', len(steps) - 1)}"

    cards = []
    for at, step in enumerate(steps):
        cells = [Cell("points", answers.points(_("Points") if at else _("How many points has each army?")), "short")]
        if at or step["round"] != 1:
            cells.insert(0, Cell("round", f.Number(_("From %(round)s") % words, least=1, most=MOST_ROUNDS), "short"))
        told = _("Remove the step at %(round)s %(n)d") % {"n": step["round"], **words}
        removing = Button(f"remove {at} {step['round']}", _("Remove"), told, partial(steps.__delitem__, at), "danger")
        cards.append(
            Card(
                f"step-{at}",
                ("schedule", at),
                "",
                [Part(cells)],
                [removing] * bool(at),
                says=None if at else editing.says.schedule(),
            )
        )
    growing = editing.rows("schedule").adding("grow", _("Let the armies grow"), grow)
    lists = Cell("force_lists", f.Tick(_("Players file their force lists")), "wide")
    return Editor(
        _("How large is a battle?"),
        _("Play any game you like. Map Room only needs to know who won."),
        [
            Stack(cards, path=("schedule",), buttons=[growing]),
            Stack([Card("lists", (), "", [Part([lists])], says=editing.says.rule("Q16"))]),
        ],
    )


def _amounts(editing: Editing, under: Path, held: Document) -> list[Cell]:
    names = editing.names("counters")
    known = {each["id"] for each in editing.document["counters"]}
    names |= {id: id for id in held if id not in known}
    return [Cell((*under, id), answers.change(name), "short", sparse=True) for id, name in names.items()]


def _grade(editing: Editing, key: str, path: Path, grade: Document) -> Card:
    document = editing.document
    buttons = [editing.dropping("results", key, grade)] * (grade["retired"] or len(in_use(document["results"])) > 1)
    if grade["retired"]:
        return Card(f"result-{key}", path, name_of(grade), buttons=buttons, says=[_("Retired")])
    cells = [name_cell()]
    if document["kinds"] and not document["front"]:
        cells.append(Cell("takes", f.Tick(_("It takes the %(place)s at stake") % editing.words)))
    parts = [Part(cells)]
    if winner := _amounts(editing, ("winner",), grade["winner"]):
        parts.append(Part(winner, _("The winner gets")))
    if loser := _amounts(editing, ("loser",), grade["loser"]):
        parts.append(Part(loser, _("The loser gets"), shown="always" if grade["loser"] else "folded"))
    at = int(path[-1])
    says = [*editing.says.grade(at), *(editing.says.rule("Q7") if grade is in_use(document["results"])[0] else ())]
    return Card(
        f"result-{key}", path, name_of(grade), parts, buttons, says=says, after=editing.renaming("results", grade)
    )


def wins(editing: Editing) -> Editor:
    document, grades = editing.document, editing.rows("results")

    def grade() -> str:
        last = deepcopy(grades.all[-1]) if grades.all else {"winner": {}}
        richer = {
            counter: min(amount + max(1, amount // 3), answers.MOST) for counter, amount in last["winner"].items()
        }
        return grades.place(
            editing.add("results", last | {"name": _("Crushing win"), "winner": richer, "retired": False})
        )

    buttons = [grades.adding("grade", _("Add a grade of win"), grade)]
    buttons.append(
        editing.adding("counters", _("Give something else for a win"), partial(counters.new_counter, editing))
    )
    stacks = [Stack([_grade(editing, *each) for each in grades], path=grades.path, buttons=buttons, style="untitled")]
    if draw := _amounts(editing, (), document["draw"]):
        rewarded = f.MaybeNumber(
            _("How many of a player's battles are rewarded in one %(round)s?") % editing.words,
            _("Leave it empty for all of them."),
            least=1,
            most=100,
        )
        cards = [
            Card("draw", ("draw",), "", [Part(draw, _("After a draw, each gets"))], says=editing.says.draw()),
            Card("limit", (), "", [Part([Cell("rewarded", rewarded, "wide")])], says=editing.says.rule("Q8")),
        ]
        stacks.append(Stack(cards))
    return Editor(_("What does a win give?"), "", stacks)


def ending(editing: Editing) -> Editor:
    document, words = editing.document, editing.words
    cells = [
        Cell("last_round", f.MaybeNumber(_("After which %(round)s?") % words, least=1, most=MOST_ROUNDS), "wide"),
        Cell("score", f.MaybeNumber(_("Or at what score?"), least=1, most=answers.MOST), "short"),
        Cell("score_from", f.Number(_("But not before %(round)s") % words, least=1, most=MOST_ROUNDS), "short"),
    ]
    if document["kinds"] or document["ending"]["every_place"]:
        cells.append(Cell("every_place", f.Tick(_("Or when one %(side)s holds every %(place)s") % words), "wide"))
    card = Card("ending", ("ending",), "", [Part(cells)], says=editing.says.rule("Q12", "Q13"))
    return Editor(
        _("How does it end?"),
        _("Leave empty what you do not want. The umpire can always end it sooner."),
        [Stack([card])],
    )
