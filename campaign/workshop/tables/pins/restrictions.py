"""What holds for every battle group: classes of armour and gun, traits, aircraft and the headquarters."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.pins import groups, references
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.core.authoring import Document, Path
from scenarios.pin_campaign.checks.lists import RESERVED
from scenarios.pin_campaign.list_tables import ListCategory, ListRules

LIMITS = ("least", "most", "least_count", "most_count")


def editor(document: Document) -> Editor:
    orders = [
        Cell("armour", f.Classes(_("Armour, heaviest first"), _("With commas between, such as A, B, C."))),
        Cell("guns", f.Classes(_("Guns, strongest first"), _("Such as 1, 2, 3."))),
    ]
    best = [
        Cell("best_armour", f.OneClass(_("A vehicle's armour")), "short"),
        Cell("best_vehicle_gun", f.OneClass(_("A vehicle's gun")), "short"),
        Cell("best_gun", f.OneClass(_("Any other gun")), "short"),
    ]
    flying = Cell("aircraft_for", f.Ticks(_("Sides that may buy aircraft"), references.side_names(document)), "wide")
    classes = [
        Card("classes", ("lists", "classes"), "", [Part(orders)]),
        Card("best", ("lists",), _("The best class allowed"), [Part(best)], facts=_("An empty box is no limit.")),
    ]
    common = [
        _common(document, "headquarters", _("Headquarters")),
        _common(document, "aircraft", _("Aircraft")),
        Card("flying", ("lists",), "", [Part([flying])]),
    ]
    return Editor(
        _("Restrictions"),
        _("What nobody may field at first. An award can lift a limit for one unit, and the umpire for everybody."),
        [
            Stack(classes, _("Classes"), _("Leave them empty if your miniatures rules have none.")),
            _traits(Rows(document, ("lists", "traits"), "restrictions", ListRules)),
            Stack(common, _("In every group"), _("A group with a category of aircraft of its own has no others.")),
        ],
    )


def _common(document: Document, key: str, title: str) -> Card:
    """Return the card of a category that every group has. It may have no limits, so one is shown only to be cleared."""
    category = document["lists"][key]
    unset = [limit for limit in LIMITS if category[limit] == ListCategory.model_fields[limit].default]
    parts = [replace(part, cells=[c for c in part.cells if c.at not in unset]) for part in groups.category_parts()]
    return Card(key, ("lists", key), title, parts)


def _traits(traits: Rows) -> Stack:
    def add() -> str:
        return traits.place(traits.add({"name": _("New trait")}, RESERVED))

    note = _("Such as elite or paratroops. A side that is not ticked needs an award that permits it.")
    adding = traits.adding("add", _("Add a trait"), add)
    return Stack([_trait(traits, *each) for each in traits], _("Traits"), note, traits.path, [adding], "untitled")


def _trait(traits: Rows, key: str, path: Path, trait: Document) -> Card:
    document = traits.document

    def after(changed: set[Path | str]) -> None:
        if "name" in changed:
            references.replace_trait(document, trait["id"], traits.identify(trait, trait["name"], RESERVED))

    cells = [
        Cell("name", f.Line(_("Name"), required=True)),
        Cell("permit", f.Line(_("One award permits"), _("In words, such as “one company”."))),
        Cell("sides", f.Ticks(_("Sides that need no award"), references.side_names(document)), "wide"),
    ]
    more = [
        Cell(
            "among", f.Ticks(_("Only for these"), groups.arms(), _("With none ticked, any unit may have it.")), "wide"
        ),
        Cell("aliases", f.OtherNames(), "wide"),
    ]
    removing = traits.removing(key, trait, lambda: references.replace_trait(document, trait["id"], None))
    parts = [Part(cells), Part(more, _("Kinds of unit, and other names"), shown="folded")]
    return Card(f"trait-{key}", path, name_of(trait), parts, [*traits.moving(key, trait), removing], after=after)
