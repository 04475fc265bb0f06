"""Battle groups, and the categories of troops in each."""

from copy import deepcopy
from functools import partial

from django.utils.translation import gettext as _

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.editor import Card, Cell, Editor, Part, Stack
from campaign.workshop.tables.pins import references
from campaign.workshop.tables.rows import Rows, name_of
from scenarios.core.authoring import Document, Path
from scenarios.pin_campaign.list_tables import BattleGroup, ListRules


def rows_in(document: Document) -> Rows:
    return Rows(document, ("lists", "groups"), "groups", ListRules)


def editor(document: Document) -> Editor:
    groups, sides = rows_in(document), references.side_names(document)
    stacks = []
    for side, name in sides.items():
        own = [group for group in groups.all if group["side"] == side]
        cards = [_listed(groups, key, path, group, own) for key, path, group in groups if group["side"] == side]
        told = _("Add a group for the %(side)s side") % {"side": name}
        stacks.append(
            Stack(
                cards,
                name,
                buttons=[groups.adding(f"add {side}", _("Add a group"), partial(add, document, side), told)],
            )
        )
    if strays := [
        _listed(groups, key, path, group, [group]) for key, path, group in groups if group["side"] not in sides
    ]:
        stacks.append(Stack(strays, _("Of no side")))
    intro = _("A player builds his force as one of his side's groups, within its limits. You set no unit costs here.")
    return Editor(_("Battle groups"), intro, stacks)


def add(document: Document, side: str) -> str:
    groups = rows_in(document)
    group = groups.add({"name": _("New group"), "side": side, "categories": []})
    _identify(groups, group)
    _add_category(document, _categories(groups, group), _("Troops"))
    return groups.own_page(group)


def copy_all(document: Document, model: str, side: str) -> None:
    """Give a side a copy of each of another side's groups, or a new group if that side has none."""
    groups = rows_in(document)
    twins = [deepcopy(group) | {"side": side} for group in groups.all if group["side"] == model]
    for twin in twins:
        _identify(groups, groups.add(twin))
    if not twins:
        add(document, side)


def _identify(groups: Rows, group: Document) -> None:
    groups.identify(group, f"{group['side']} {group['name']}")


def _listed(groups: Rows, key: str, path: Path, group: Document, own: list[Document]) -> Card:
    def copy() -> str:
        twin = deepcopy(group) | {"name": _("%(name)s (copy)") % group}
        _identify(groups, groups.add(twin, at=groups.index(group) + 1))
        return groups.own_page(twin)

    copying = groups.adding(f"copy {key}", _("Copy"), copy, _("Copy %(name)s") % group)
    buttons = [groups.editing(key, group), copying, *groups.moving(key, group, own), groups.removing(key, group)]
    return Card(key, path, name_of(group), buttons=buttons, facts=" · ".join(map(_limits, group["categories"])))


def _limits(category: Document) -> str:
    words = {**category, "name": name_of(category)}
    if category["most"] is None:
        return _("%(name)s from %(least)d\u00a0%%") % words if category["least"] else name_of(category)
    return (_("%(name)s %(least)d–%(most)d\u00a0%%") if category["least"] else _("%(name)s %(most)d\u00a0%%")) % words


def group_editor(document: Document, key: str) -> Editor | None:
    groups = rows_in(document)
    if not (found := groups.find(key)):
        return None
    path, group = found
    mechanised = _("Only for the defender. It has to be claimed, and a house rule limits how often.")
    cells = [
        Cell("name", f.Line(_("Name"), required=True)),
        Cell("side", f.Choice(_("Side"), references.side_names(document)), "short"),
    ]
    more = [
        Cell("mechanised", f.Tick(_("Mechanised"), mechanised), "wide"),
        Cell("divisional", f.Lines(_("Units that come only on loan"), _("One on each line."), 4), "wide"),
    ]

    def after(changed: set[Path | str]) -> None:
        if changed & {"name", "side"}:
            _identify(groups, group)

    card = Card("group", path, "", [Part(cells), Part(more, _("Mechanised, and loans"), shown="folded")], after=after)
    stacks = [Stack([card]), _category_stack(groups, group)]
    return Editor(name_of(group), "", stacks, path, lambda: groups.own_page(group))


def _categories(groups: Rows, group: Document) -> Rows:
    return Rows(groups.document, (*groups.path, groups.index(group), "categories"), "", BattleGroup)


def _reserved(document: Document) -> set[str]:
    lists = document["lists"]
    return {each["id"] for each in (lists["headquarters"], lists["aircraft"], *document["awards"])}


def _add_category(document: Document, categories: Rows, name: str) -> str:
    return categories.place(categories.add({"name": name}, _reserved(document)))


def _category_stack(groups: Rows, group: Document) -> Stack:
    document, categories = groups.document, _categories(groups, group)

    def after(category: Document, changed: set[Path | str]) -> None:
        if "name" in changed:
            categories.identify(category, category["name"], _reserved(document))

    cards = [
        Card(
            f"category-{key}",
            path,
            name_of(row),
            category_parts(),
            [*categories.moving(key, row), categories.removing(key, row)],
            after=partial(after, row),
        )
        for key, path, row in categories
    ]
    adding = categories.adding(
        "add", _("Add a category"), partial(_add_category, document, categories, _("New category"))
    )
    note = _("Limits are per cent of the allowance, and an empty box is no limit. Every group also has a headquarters.")
    return Stack(cards, _("Categories"), note, categories.path, [adding], "untitled")


def arms() -> dict[str, str]:
    return {"infantry": _("Infantry"), "artillery": _("Artillery"), "tanks": _("Tanks")}


def counted() -> f.Line:
    return f.Line(_("They are counted in"), _("Such as battalions or guns."))


def counts_as() -> f.Choice:
    return f.Choice(_("Enemy scouts report them as"), arms(), none=_("Nothing"))


def category_parts() -> list[Part]:
    scouts = {"never": _("Never"), "sometimes": _("If the player says so"), "always": _("Always")}
    limits = [
        Cell("name", f.Line(_("Name"), required=True)),
        Cell("least", f.MaybeNumber(_("At least, %"), blank=0, most=100), "tiny"),
        Cell("most", f.MaybeNumber(_("At most, %"), most=100), "tiny"),
    ]
    more = [
        Cell("counted", counted()),
        Cell("least_count", f.MaybeNumber(_("Fewest"), blank=0), "tiny"),
        Cell("most_count", f.MaybeNumber(_("Most")), "tiny"),
        Cell("counts_as", counts_as()),
        Cell("reconnaissance", f.Choice(_("They are reconnaissance"), scouts)),
        Cell("asks", f.Ticks(_("Classes that a player may give"), {"armour": _("Armour"), "gun": _("Gun")}), "wide"),
        Cell("formations", f.Tick(_("Each one is destroyed, and scores, by itself"))),
        Cell("vehicles", f.Tick(_("They are vehicles, armoured or not"))),
        Cell("unarmoured", f.Tick(_("They may have no armour"))),
        Cell("aircraft", f.Tick(_("They are aircraft"))),
        Cell("aliases", f.OtherNames(), "wide"),
    ]
    return [Part(limits), Part(more, _("Numbers, classes and other names"), shown="folded")]
