"""The pages of a conquest's pack: a questionnaire, with a page of its own for each thing that is switched on."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.workshop.outlines.outline import Location, Outline
from campaign.workshop.row_keys import keys_of
from scenarios.conquest.authoring import ground, sentences
from scenarios.conquest.authoring.references import in_use
from scenarios.conquest.pack import Vocabulary
from scenarios.core.authoring import Document, Path
from scenarios.core.i18n import capital, listed

ROW_PAGES = {
    "kinds": ("ground", "kind-"),
    "places": ("ground", "place-"),
    "counters": ("extras", "counter-"),
    "purchases": ("extras", "purchase-"),
    "tables": ("extras", "table-"),
    "tallies": ("extras", "tally-"),
}
"""For each list whose rows have pages, the page that they are under and how their addresses begin."""
PAGES = {
    "sides": ("sides",),
    "ground": ("kinds", "map", "reach", "front", "deal", "more_decks"),
    "battles": ("schedule", "force_lists"),
    "wins": ("results", "draw", "rewarded"),
    "extras": ("counters", "purchases", "tables", "tallies"),
    "ending": ("ending",),
}


def tabs(document: Document) -> dict[str, str]:
    return {
        "": _("Overview"),
        "sides": _("Who fights"),
        "ground": _("Over what"),
        **({} if document["map"] == "none" else {"map": _("Map")}),
        "battles": _("Battles"),
        "wins": _("A win"),
        "extras": _("Extras"),
        "ending": _("The end"),
        "trial": _("Try it"),
    }


def _locate(document: Document, path: Path) -> Location:
    field = str(path[0])
    about_the_map = field in ("links", "drawn", "cut", "backdrop", "under_picture") or path == ("map",)
    if about_the_map or (field == "places" and len(path) < 3):
        if document["map"] != "none":
            return Location("map", path[:2])
        return Location("ground", ("places",), "list" if field == "places" else "")
    if field == "kinds" and path[2:3] == ("income",):
        return Location("extras", path[:2], "income")
    if field in ("underdog", "most_for_good"):
        return Location("extras", path[:1], "catch-up")
    if field in ROW_PAGES and len(path) > 1:
        page, prefix = ROW_PAGES[field]
        depth = 4 if path[2:3] in (("rows",), ("start",)) else 2
        return Location(page, path[:depth], prefix + keys_of(document[field])[int(path[1])])
    page = next((page for page, fields in PAGES.items() if field in fields), "")
    return Location(page, path[: 2 if field in ("sides", "results", "schedule", "ending") else 1])


def _contents(document: Document) -> Iterator[tuple[str, str]]:
    says, count = sentences.Sentences(document), len(in_use(document["places"]))
    yield "sides", capital(listed(side["name"] for side in document["sides"])) or _("Everyone for himself")
    yield "ground", ground.choices()[ground.of(document)]
    if document["map"] != "none":
        yield "map", ngettext("%(n)d %(place)s", "%(n)d %(places)s", count) % {"n": count, **document["words"]}
    yield "battles", " ".join(says.schedule())
    yield "wins", listed(each["name"] for each in in_use(document["results"]))
    extras = [row["name"] for name in PAGES["extras"] for row in in_use(document[name])]
    extras += [_("income")] * any(each["income"] for each in (*document["kinds"], *document["places"]))
    extras += [_("catch-up")] * bool(document["underdog"])
    yield "extras", capital(listed(extras)) or _("None switched on")
    yield "ending", " ".join(says.rule("Q13"))


OUTLINE = Outline(
    tabs=tabs,
    locate=_locate,
    contents=_contents,
    lacks_map=lambda document: document["map"] != "none" and not document["places"],
    words=Vocabulary,
)
