"""The award table and the espionage table."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Cell, Part
from campaign.workshop.tables.pins import groups, references
from campaign.workshop.tables.pins.throws import DiceTable
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.core.authoring import Document
from scenarios.pin_campaign.pack import Grant, Lifetime, Pack


def awards(document: Document) -> DiceTable:
    return DiceTable(
        Rows(document, ("awards",), "awards", Pack),
        _("Awards"),
        _("The winner of a battle throws on this table, once for each roll that his victory earns."),
        {"name": _("New award"), "text": "", "lasts": "next_battle"},
        lambda row: _award_parts(document, row),
        lambda row: " · ".join([_lifetimes()[row["lasts"]], *_or_words(_effects(document, row))]),
        references.category_ids(document),
    )


def espionage(document: Document) -> DiceTable:
    return DiceTable(
        Rows(document, ("espionage",), "espionage", Pack),
        _("Espionage"),
        _("When the holder of an espionage award books a battle, this table says what happens to his enemy."),
        {"name": _("New sabotage"), "text": "", "text_against": ""},
        lambda row: _espionage_parts(),
        lambda row: " · ".join(_or_words(_sabotage(row))),
    )


def _lifetimes() -> dict[Lifetime, str]:
    return {
        "next_battle": _("For the next battle"),
        "kept": _("For the whole campaign"),
        "until_played": _("Until it is played"),
        "loan": _("Until a defeat or a failed morale check"),
    }


def _traits(document: Document) -> dict[str, str]:
    return {trait["id"]: name_of(trait) for trait in document["lists"]["traits"]}


def _effect_note() -> str:
    return _("What Map Room does by itself. With none, it is words alone, which the players act on at the table.")


def _award_parts(document: Document, row: Document) -> list[Part]:
    sides = references.side_names(document)
    named = [*row["text_for"], *(row["grant"]["unit_for"] if row["grant"] else ())]
    sides |= {side: _("Unknown") for side in named if side not in sides}
    words = [
        Cell("text", f.Words(_("Words"), _("What its holder is told.")), "wide"),
        Cell("lasts", f.Radios(_("How long it lasts"), _lifetimes()), "wide"),
    ]
    until_played = _("It must last until it is played.")
    effects = [
        Cell("bonus", f.MaybeNumber(_("Points added to his allowance"), blank=0)),
        Cell("permits", f.Choice(_("One unit may have this trait"), _traits(document), none=_("None"))),
        Cell("espionage", f.Tick(_("He throws on the espionage table"), _("It must last for the next battle."))),
        Cell("intelligence", f.Tick(_("His scouts may learn what the enemy has"), until_played)),
        Cell("stops_aircraft", f.Tick(_("Enemy aircraft cannot attack"), until_played)),
    ]
    for_sides = [Cell(("text_for", side), f.Words(name), "wide", sparse=True) for side, name in sides.items()]
    return [
        Part(words),
        Part(for_sides, _("Other words for one side"), shown="folded"),
        Part(effects, _("Effect"), _effect_note()),
        Part(_grant(sides), shown="if-ticked"),
    ]


def _grant(sides: dict[str, str]) -> list[Cell]:
    named = {side: f.Line(_("Its name for the %(side)s side") % {"side": name}) for side, name in sides.items()}
    return [
        Cell("grant", f.Switch(_("He gets troops outside his allowance"), Grant().model_dump()), "wide"),
        Cell(("grant", "points"), f.MaybeNumber(_("Up to so many points"), least=1)),
        Cell(("grant", "units"), f.MaybeNumber(_("Up to so many units"), least=1)),
        Cell(("grant", "counted"), groups.counted()),
        Cell(("grant", "counts_as"), groups.counts_as()),
        Cell(("grant", "aircraft"), f.Tick(_("They are aircraft"))),
        Cell(("grant", "ready_made"), f.Tick(_("He has no choice of unit, so fill in his list"))),
        Cell(("grant", "unit"), f.Line(_("The unit's name"))),
        *(Cell(("grant", "unit_for", side), field, sparse=True) for side, field in named.items()),
    ]


def _espionage_parts() -> list[Part]:
    words = [
        Cell("text", f.Words(_("Words for the holder")), "wide"),
        Cell("text_against", f.Words(_("Words for his enemy")), "wide"),
    ]
    die = _("Such as 6 for a d6. Write {die} in the words, where its result should stand.")
    effects = [
        Cell("penalty", f.MaybeNumber(_("Points off the enemy's allowance"), blank=0)),
        Cell("die", f.MaybeNumber(_("Sides of a further die"), die, least=2)),
        Cell("no_aircraft", f.Tick(_("The enemy may field no aircraft")), "wide"),
        Cell("moves_pin", f.Tick(_("The holder may send the enemy's new pin to another town")), "wide"),
    ]
    return [Part(words), Part(effects, _("Effect"), _effect_note())]


def _or_words(effects: Iterator[str]) -> list[str]:
    return list(effects) or [_("Words alone")]


def _effects(document: Document, row: Document) -> Iterator[str]:
    if row["bonus"]:
        yield _("Allowance %(points)+d") % {"points": row["bonus"]}
    if trait := _traits(document).get(row["permits"]):
        yield _("Permits: %(trait)s") % {"trait": trait}
    if grant := row["grant"]:
        yield _("%(points)d points of troops") % grant if grant["points"] else _("Extra troops")
    flags = {"espionage": _("Espionage"), "intelligence": _("Intelligence"), "stops_aircraft": _("Stops aircraft")}
    yield from (words for flag, words in flags.items() if row[flag])


def _sabotage(row: Document) -> Iterator[str]:
    if row["penalty"]:
        yield _("Enemy allowance −%(penalty)d") % row
    if row["die"]:
        yield _("A further d%(die)d") % row
    flags = {"no_aircraft": _("No enemy aircraft"), "moves_pin": _("Moves a pin")}
    yield from (words for flag, words in flags.items() if row[flag])
