"""Checks on battle groups and restrictions: every side must be able to file a legal list."""

from collections.abc import Iterator

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.authoring.naming import named, quoted, repeats
from scenarios.core.i18n import _, plain
from scenarios.pin_campaign.checks.naming import about, shared_ids, shared_names, sides_of, unknown_sides
from scenarios.pin_campaign.force_list import DIVISIONAL, RECONNAISSANCE

GROUPS, TRAITS = ("lists", "groups"), ("lists", "traits")
RESERVED = (RECONNAISSANCE, DIVISIONAL, "armour", "vehicle_guns", "guns", "aircraft")
"""The ids that a pack's trait cannot have: the two built-in traits, and the limits that the umpire can lift."""


def findings(document: Document) -> Iterator[Finding]:
    rules = document["lists"]
    yield from shared_ids(document, GROUPS, rules["groups"])
    yield from shared_names(document, GROUPS, rules["groups"])
    yield from _choice_of_groups(document)
    for at, group in enumerate(rules["groups"]):
        yield from _group(document, (*GROUPS, at), group)
    yield from _common_categories(document)
    yield from unknown_sides(document, ("lists", "aircraft_for"), rules["aircraft_for"])
    yield from _classes(rules)
    yield from shared_ids(document, TRAITS, rules["traits"])
    yield from shared_names(document, TRAITS, rules["traits"])
    for at, trait in enumerate(rules["traits"]):
        yield from unknown_sides(document, (*TRAITS, at, "sides"), trait["sides"])
        if trait["id"] in RESERVED:
            text = _("the rules use the id {id} themselves. Give it another.", id=quoted(trait["id"]))
            yield about(document, (*TRAITS, at, "id"), text)


def _choice_of_groups(document: Document) -> Iterator[Finding]:
    groups = document["lists"]["groups"]
    for _path, side in sides_of(document):
        if not (own := [group for group in groups if group["side"] == side["id"]]):
            yield Finding(_("{side} has no battle group, so it could not file a list.", side=named(side)), GROUPS)
        elif side is document["defender"] and all(group["mechanised"] for group in own):
            yield Finding(
                _("Every battle group of {side} has to be claimed. It needs one that does not.", side=named(side)),
                GROUPS,
            )
    for at, _group, _first in repeats(groups, lambda each: (each["side"], plain(each["name"]))):
        yield about(document, (*GROUPS, at, "name"), _("its side has another of that name."), warning=True)


def _group(document: Document, path: Path, group: Document) -> Iterator[Finding]:
    categories = group["categories"]
    yield from unknown_sides(document, (*path, "side"), [group["side"]])
    if group["mechanised"] and group["side"] != document["defender"]["id"]:
        yield about(
            document, (*path, "mechanised"), _("only the defender can claim a group, so nobody could field it.")
        )
    if not categories:
        yield about(document, (*path, "categories"), _("it has no category to put units in."))
    headquarters = document["lists"]["headquarters"]
    if (least := sum(each["least"] for each in (headquarters, *categories))) > 100:
        yield about(
            document,
            (*path, "categories"),
            _("its minimums add up to {least} %, so no list can be legal.", least=least),
        )
    elif least == 100 and not headquarters["least"]:
        text = _("its minimums add up to 100 %, which leaves nothing for the headquarters.")
        yield about(document, (*path, "categories"), text, warning=True)
    if categories and (most := sum(100 if each["most"] is None else each["most"] for each in categories)) < 100:
        text = _("its maximums add up to {most} %, so a list cannot spend its allowance.", most=most)
        yield about(document, (*path, "categories"), text, warning=True)
    yield from shared_ids(document, (*path, "categories"), categories)
    yield from shared_names(document, (*path, "categories"), categories)
    for at, category in enumerate(categories):
        yield from _category(document, (*path, "categories", at), group, category)


def _category(document: Document, path: Path, group: Document, category: Document) -> Iterator[Finding]:
    rules, needed = document["lists"], category["least"] or category["least_count"]
    flying = [] if any(each["aircraft"] for each in group["categories"]) else [rules["aircraft"]]
    yield from _taken(document, path, category, [rules["headquarters"], *flying, *document["awards"]])
    yield from _limits(document, path, category)
    if needed and category["aircraft"] and group["side"] not in rules["aircraft_for"]:
        yield about(document, (*path, "aircraft"), _("it needs aircraft, which its side may not have."))


def _limits(document: Document, path: Path, category: Document) -> Iterator[Finding]:
    def finding(field: str, text: str) -> Finding:
        return about(document, (*path, field), text)

    for least, most in (("least", "most"), ("least_count", "most_count")):
        if category[most] is not None and category[least] > category[most]:
            words = {"least": category[least], "most": category[most]}
            yield finding(least, _("its minimum, {least}, is above its maximum, {most}.", **words))
    if category["least"] and category["most_count"] == 0:
        yield finding("most_count", _("it must have some points, but may have no units."))
    if (category["least_count"] or category["most_count"] is not None) and not category["counted"].strip():
        yield finding("counted", _("it limits a number, so say what is counted, such as battalions."))


def _taken(document: Document, path: Path, category: Document, others: list[Document]) -> Iterator[Finding]:
    """Report a category whose id is taken. A unit names its category by id, and an award's troops are one too."""
    for other in (each for each in others if each["id"] == category["id"]):
        text = _(
            "its id, {id}, is also that of {other}. Each needs its own.", id=quoted(other["id"]), other=named(other)
        )
        yield about(document, (*path, "id"), text)


def _common_categories(document: Document) -> Iterator[Finding]:
    headquarters, aircraft = document["lists"]["headquarters"], document["lists"]["aircraft"]
    yield from _taken(document, ("lists", "headquarters"), headquarters, document["awards"])
    yield from _taken(document, ("lists", "aircraft"), aircraft, [headquarters, *document["awards"]])
    if headquarters["aircraft"]:
        yield about(document, ("lists", "headquarters", "aircraft"), _("a headquarters cannot be aircraft."))
    if not aircraft["aircraft"]:
        yield about(document, ("lists", "aircraft", "aircraft"), _("it must be marked as aircraft."))
    for field, category in (("headquarters", headquarters), ("aircraft", aircraft)):
        yield from _limits(document, ("lists", field), category)
    if headquarters["least_count"] > 1 or headquarters["most_count"] == 0 or headquarters["most"] == 0:
        yield about(document, ("lists", "headquarters"), _("every list has one headquarters, which its limits forbid."))
    if aircraft["least"] or aircraft["least_count"]:
        yield about(
            document, ("lists", "aircraft", "least"), _("aircraft can be denied to anyone, so it has no minimum.")
        )


def _classes(rules: Document) -> Iterator[Finding]:
    for field, bests, what in (
        ("armour", ("best_armour",), _("armour")),
        ("guns", ("best_vehicle_gun", "best_gun"), _("gun")),
    ):
        classes, path = rules["classes"][field], ("lists", "classes", field)
        if len(set(classes)) != len(classes):
            yield Finding(_("The {what} classes name one class twice.", what=what), path)
        for name in (each for each in classes if each.replace(",", " ").upper().split() != [each]):
            yield Finding(
                _("The {what} class {name} must be in capitals, with no space or comma.", what=what, name=quoted(name)),
                path,
            )
        for best in (each for each in bests if rules[each] and rules[each] not in classes):
            text = _(
                "The best {what} class allowed is {name}, which is not one of the classes.",
                what=what,
                name=quoted(rules[best]),
            )
            yield Finding(text, ("lists", best))
