"""The rows of the list builder: from what was typed to units, and from units to a form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import ValidationError

from scenarios.battles.lists import bar, unpriced
from scenarios.core.i18n import _, capital
from scenarios.core.messages import Objection, Refusal
from scenarios.pin_campaign.force_list import DIVISIONAL, RECONNAISSANCE, Breach, ForceList, ListUnit
from scenarios.pin_campaign.list_tables import BattleGroup, ListCategory
from scenarios.pin_campaign.lists import categories, restrictions
from scenarios.pin_campaign.lists.judging import Judgement, Spending, judge
from scenarios.pin_campaign.lists.restrictions import Conditions
from scenarios.pin_campaign.pack import Pack

Row = dict[str, Any]


def typed_rows(typed: Mapping[str, Any], remembered: Iterable[ListUnit] = ()) -> list[Row]:
    """Return the rows as typed, for the rules to judge. A remembered name with no points fills in its own row."""
    known = {unit.name.casefold(): unit.model_dump(exclude={"category"}, exclude_none=True) for unit in remembered}
    given = typed.get("units")
    rows = []
    for row in given.values() if isinstance(given, Mapping) else ():
        if not isinstance(row, Mapping) or "remove" in row or ("offered" in row and "take" not in row):
            continue
        shapes = {name: list if name == "traits" else str for name in ListUnit.model_fields}
        fields = {name: row[name] for name, shape in shapes.items() if isinstance(row.get(name), shape)}
        if "points" not in fields:
            fields = known.get(str(fields.get("name")).casefold(), {}) | fields
        if "name" in fields or "points" in fields:
            rows.append({"name": _("Unnamed"), "category": "", **fields})
    return rows


def _unpriced(rows: Iterable[Row]) -> list[Breach]:
    return [
        Breach(rule="P21", text=unpriced(row["name"]), limit="points", points=0) for row in rows if "points" not in row
    ]


def priced(rows: list[Row]) -> list[Row]:
    """Return the rows, or refuse them if the points of one were left blank. The rules would count it as free."""
    if missing := _unpriced(rows):
        raise Refusal(Objection("input", each.rule, each.text) for each in missing)
    return rows


def as_units(rows: Iterable[Row]) -> tuple[ListUnit, ...]:
    """Return the rows as units for the running totals, leaving out any that cannot be read yet."""
    units = []
    for row in rows:
        try:
            units.append(ListUnit.model_validate(row))
        except ValidationError:
            continue
    return tuple(units)


def builder(pack: Pack, group: BattleGroup, rows: Sequence[Row], conditions: Conditions) -> dict[str, Any]:
    """Return the context for templates/pin_campaign/parts/builder.html."""
    judged = judge(pack, ForceList.model_construct(group=group.id, units=as_units(rows)), conditions)
    if missing := _unpriced(rows):
        judged = judged.but(legal=False, problems=(*missing, *judged.problems))
    spending, numbers = {each.category: each for each in judged.spending}, count()
    by_category = _by_category(pack, group, rows)
    offered = [
        each
        for each in categories.every(pack, group)
        if each.id in by_category or _is_open(pack, group, each, conditions)
    ]
    form = _Form(pack, group, conditions, numbers)
    return {
        "group": group,
        "judged": judged,
        "total": bar(judged.total, 0, judged.allowance),
        "classes": conditions.classes,
        "choices": offered,
        "strays": [form.row(None, row) for row in by_category.get("", ())],
        "sections": [form.section(each, by_category.get(each.id, []), spending[each.id], judged) for each in offered],
        "permits": [pack.award[kind] for kind in dict.fromkeys(conditions.awards) if pack.award[kind].permits],
    }


def _by_category(pack: Pack, group: BattleGroup, rows: Iterable[Row]) -> dict[str, list[Row]]:
    found, finder = dict[str, list[Row]](), categories.CategoryFinder(pack, group)
    for row in rows:
        word, traits = str(row["category"]), row.get("traits")
        category = placed.id if (placed := finder.category(word)) else ""
        has = finder.traits(word, traits if isinstance(traits, list | tuple) else ())
        found.setdefault(category, []).append(row | {"traits": has, "was": word, "category": category})
    return found


def _is_open(pack: Pack, group: BattleGroup, category: ListCategory, conditions: Conditions) -> bool:
    if category.aircraft and conditions.grounded_by:
        return False
    if category.id in pack.award:
        return category.id in conditions.awards
    return not category.aircraft or restrictions.flies(pack, group, conditions)


class _Form:
    """Builds the form's sections and numbered rows, and asks of each row only what some rule needs."""

    def __init__(self, pack: Pack, group: BattleGroup, conditions: Conditions, numbers: Iterator[int]) -> None:
        self.pack, self.group, self.conditions, self.numbers = pack, group, conditions, numbers

    def section(self, category: ListCategory, rows: list[Row], spending: Spending, judged: Judgement) -> dict[str, Any]:
        award = self.pack.award.get(category.id)
        offer = None if rows else self._ready_made(category)
        return {
            "category": category,
            "spending": spending,
            "bar": bar(spending.spent, spending.least, spending.most),
            "problems": [breach for breach in judged.problems if breach.category == category.id],
            "about": award and award.text_for.get(self.group.side, award.text),
            "suggestions": self.group.divisional if award and award.lasts == "loan" else (),
            "rows": [self.row(category, row) for row in rows],
            "offer": offer and self.row(category, offer),
            "blank": None if offer else self.row(category, {"category": category.id}),
        }

    def _ready_made(self, category: ListCategory) -> Row | None:
        award, held = self.pack.award.get(category.id), self.conditions.awards.count(category.id)
        if not (award and award.grant and award.grant.ready_made):
            return None
        grant = award.grant
        name = grant.unit_for.get(self.group.side, grant.unit) or award.name
        return {
            "name": name,
            "category": category.id,
            "points": (grant.points or 0) * held,
            "count": (grant.units or 1) * held,
        }

    def row(self, category: ListCategory | None, row: Row) -> Row:
        asks, has = category.asks if category else (), row.get("traits", ())
        counted, classes = category.counted if category else "", self.conditions.classes
        return {
            **row,
            "n": next(self.numbers),
            "counted": counted or (_("units") if str(row.get("count", 1)) != "1" else ""),
            "asks_armour": ("armour" in asks and bool(classes.armour)) or bool(row.get("armour")),
            "asks_gun": ("gun" in asks and bool(classes.guns)) or bool(row.get("gun")),
            "traits": [(trait, name, trait in has) for trait, name in self._traits(category, has).items()],
        }

    def _traits(self, category: ListCategory | None, has: Iterable[str]) -> dict[str, str]:
        pack, group = self.pack, self.group
        names = {trait.id: trait.name for trait in pack.lists.traits}
        names |= {RECONNAISSANCE: capital(pack.words.scouts), DIVISIONAL: _("Divisional unit")}
        asked = []
        if category and category in group.categories and not category.aircraft:
            allowed = (t for t in pack.lists.traits if restrictions.permitted(pack, t, group, self.conditions) != 0)
            asked += [trait.id for trait in allowed if not trait.among or category.counts_as in trait.among]
        if category and category.reconnaissance == "sometimes":
            asked.append(RECONNAISSANCE)
        return {trait: names.get(trait, trait) for trait in (*asked, *sorted(has))}
