"""Ratios, table sizes, scoring and the bands of victory."""

from django.utils.translation import gettext as _

from campaign.workshop.findings import anchor_of
from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Button, Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.rows import Rows
from scenarios.core.authoring import Document
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.pack import Kind, Scoring

STEP = 100
"""A new band starts this far beyond the band below it."""


def editor(document: Document) -> Editor:
    kinds: dict[Kind, str] = {
        "attack": _("An invader starts with these, and keeps to them while he wins."),
        "meeting": _("After he has lost once."),
        "counter_attack": _("After he has lost twice: the defender strikes at one of his pins."),
    }
    scoring = [
        Cell("ground", f.Number(_("For each piece of ground held"))),
        Cell("headquarters", f.Number(_("For the enemy's headquarters"))),
        Cell("tile", f.Line(_("The size of a tile"), _("In words, such as “two feet square”."))),
    ]
    lacking = [kind for kind in kinds if kind not in document["fields"]]
    return Editor(
        _("Battles"),
        _("How many points each side brings, the table that they fight on, and what makes a victory."),
        [
            Stack(
                [_field(document, kind, when) for kind, when in kinds.items() if kind not in lacking],
                _("Ratios and tables"),
                _("The stronger side gets the points that the players agree, and the weaker its share of them."),
                ("fields",),
                [_restoring(document, kind) for kind in lacking],
            ),
            Stack(
                [Card("scoring", ("scoring",), "", [Part(scoring)])],
                _("Scoring"),
                _("A side scores the points of the enemy units that it destroys, and these."),
            ),
            _bands(Rows(document, ("scoring", "bands"), "scoring", Scoring)),
        ],
    )


def _field(document: Document, kind: Kind, when: str) -> Card:
    shares = document["fields"][kind]["shares"]
    if min(shares.values()) > 0:
        points = {role: document["points"] * share // max(shares.values()) for role, share in shares.items()}
        example = _("At {total:,} points, the invader has {invader:,} and the defender {pole:,}.")
        when += " " + example.format(total=document["points"], **points)

    def pair(title: str, field: str, labels: dict[str | int, str]) -> Part:
        return Part([Cell((field, key), f.Number(label, least=1), "tiny") for key, label in labels.items()], title)

    sizes: dict[str | int, str] = {0: _("Across"), 1: _("Deep")}
    names = [
        Cell("piece", f.Line(_("One"), required=True), "tiny"),
        Cell("pieces", f.Line(_("Several"), required=True), "tiny"),
    ]
    parts = [
        pair(_("Ratio of points"), "shares", {"invader": _("Invader"), "pole": _("Defender")}),
        pair(_("Table, in tiles"), "tiles", sizes),
        pair(_("Pieces of ground that score"), "ground", sizes),
        Part(names, _("What they are called")),
    ]
    return Card(kind, ("fields", kind), phrases.kind(kind), parts, facts=when)


def _restoring(document: Document, kind: Kind) -> Button:
    even = {"shares": {"invader": 1, "pole": 1}, "tiles": [3, 2], "ground": [3, 2]}
    field = even | {"piece": _("tile"), "pieces": _("tiles")}
    words = _("Add: %(name)s") % {"name": phrases.kind(kind)}
    return Button(f"add {kind}", words, words, lambda: document["fields"].update({kind: field}))


def _outcomes() -> dict[str, tuple[str, str]]:
    """Return the outcomes from the narrowest win up, each with its usual name and a note on the rules for it."""
    return {
        "winning_draw": (_("Winning draw"), _("A house rule can count it as a tie.")),
        "victory": (_("Victory"), _("A concession is at least this.")),
        "outstanding": (_("Outstanding victory"), ""),
    }


def _bands(bands: Rows) -> Stack:
    cards, held = [], [band["outcome"] for band in bands.all]
    for at, band in enumerate(bands.all):
        key = f"{band['outcome']}-{held[:at].count(band['outcome'])}"
        cells = [
            Cell("name", f.Line(_("Name"), required=True)),
            Cell("margin", f.Number(_("Least margin"), least=1), "tiny"),
            Cell("rolls", f.Number(_("Award rolls")), "tiny"),
        ]
        above = [each["margin"] for each in bands.all[at + 1 : at + 2] if each["margin"] > band["margin"]]
        reach = _("Won by %(low)d to %(high)d.") if above else _("Won by %(low)d or more.")
        facts = reach % {"low": band["margin"], "high": sum(above) - 1}
        name, remark = _outcomes().get(band["outcome"], (_("Tie"), ""))
        buttons = [] if key == "victory-0" else [bands.removing(key, band)]
        cards.append(Card(key, (*bands.path, at), name, [Part(cells)], buttons, f"{facts} {remark}".strip()))
    note = _("The margin is the winner's score less the loser's. Below the first band, the battle is a tie.")
    adding = [_adding(bands, outcome) for outcome in _outcomes() if outcome not in held]
    return Stack(cards, _("Victory"), note, bands.path, adding)


def _adding(bands: Rows, outcome: str) -> Button:
    order, name = list(_outcomes()), _outcomes()[outcome][0]

    def add() -> str:
        below = [band for band in bands.all if band["outcome"] in order[: order.index(outcome)]]
        margin = below[-1]["margin"] + STEP if below else 1
        bands.all.insert(
            len(below), {"outcome": outcome, "name": name, "margin": margin, "rolls": order.index(outcome)}
        )
        return f"#{anchor_of(*bands.path, len(below))}"

    words = _("Add: %(name)s") % {"name": name}
    return Button(f"add {outcome}", words, words, add)
