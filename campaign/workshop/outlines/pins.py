"""The pages of a pin campaign's pack."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.workshop.outlines.outline import Location, Outline
from campaign.workshop.outlines.stale_text import stale_text_in
from scenarios.core.authoring import Document, Path
from scenarios.core.i18n import listed
from scenarios.pin_campaign.pack import Wording

PLACES: dict[Path, tuple[str, int]] = {
    ("defender",): ("sides", 1),
    ("invaders",): ("sides", 2),
    ("towns",): ("map", 2),
    ("maps",): ("map", 2),
    ("backdrop",): ("map", 1),
    ("fields",): ("scoring", 2),
    ("scoring", "bands"): ("scoring", 3),
    ("scoring",): ("scoring", 1),
    ("awards",): ("awards", 2),
    ("espionage",): ("espionage", 2),
    ("lists", "groups"): ("groups", 3),
    ("lists", "traits"): ("restrictions", 3),
    ("lists",): ("restrictions", 2),
}
"""Maps the start of a path to its page, and to how many of its parts the anchor has. The first match is taken."""


def tabs(document: Document) -> dict[str, str]:
    return {
        "": _("Overview"),
        "map": _("Map"),
        "sides": _("Sides"),
        "scoring": _("Battles"),
        "awards": _("Awards"),
        "espionage": _("Espionage"),
        "groups": _("Battle groups"),
        "restrictions": _("Restrictions"),
        "trial": _("Try it"),
    }


def _locate(document: Document, path: Path) -> Location:
    page, depth = next((place for start, place in PLACES.items() if path[: len(start)] == start), ("", 1))
    return Location(page, path[:depth])


def _contents(document: Document) -> Iterator[tuple[str, str]]:
    towns, invaders = len(document["towns"]), listed(side["people"] for side in document["invaders"])
    yield "map", ngettext("%(n)d town", "%(n)d towns", towns) % {"n": towns}
    yield (
        "sides",
        _("%(invaders)s against %(people)s") % {"invaders": invaders, "people": document["defender"]["people"]},
    )
    yield "scoring", listed(band["name"] for band in document["scoring"]["bands"])
    for page in ("awards", "espionage"):
        yield page, ngettext("%(n)d row", "%(n)d rows", len(document[page])) % {"n": len(document[page])}
    groups = len(document["lists"]["groups"])
    yield "groups", ngettext("%(n)d group", "%(n)d groups", groups) % {"n": groups}


OUTLINE = Outline(
    tabs=tabs,
    locate=_locate,
    contents=_contents,
    lacks_map=lambda document: not document["towns"],
    words=Wording,
    more_findings=stale_text_in,
)
