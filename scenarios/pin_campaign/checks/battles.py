"""Checks on a pack's kinds of battle and bands of victory."""

from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from scenarios.core.authoring import Document, Finding
from scenarios.core.authoring.naming import named
from scenarios.core.i18n import _
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.checks.naming import about
from scenarios.pin_campaign.pack import Kind, Outcome

BANDS = ("scoring", "bands")


def findings(document: Document) -> Iterator[Finding]:
    for kind in get_args(Kind):
        if kind not in document["fields"]:
            yield Finding(_("{kind}: it has no ratio and no table.", kind=phrases.kind(kind)), ("fields",))
    bands, order = document["scoring"]["bands"], get_args(Outcome)
    if all(band["outcome"] != "victory" for band in bands):
        yield Finding(_("One result must count as a victory, since that is what a concession gives."), BANDS)
    for at, band in enumerate(bands):
        if band["outcome"] == "tie":
            yield about(
                document, (*BANDS, at, "outcome"), _("a tie is what falls short of every band, so it is not one.")
            )
    for at, (lower, band) in enumerate(pairwise(bands), 1):
        if band["margin"] <= lower["margin"]:
            text = _(
                "its margin must be more than the {margin:,} of {other}.", margin=lower["margin"], other=named(lower)
            )
            yield about(document, (*BANDS, at, "margin"), text)
        if order.index(band["outcome"]) <= order.index(lower["outcome"]):
            text = _("it must be a better kind of result than {other}.", other=named(lower))
            yield about(document, (*BANDS, at, "outcome"), text)
    yield from _out_of_reach(document)


def _out_of_reach(document: Document) -> Iterator[Finding]:
    scoring, points = document["scoring"], document["points"]
    ground = max((field["ground"][0] * field["ground"][1] for field in document["fields"].values()), default=0)
    most = points + ground * scoring["ground"] + scoring["headquarters"]
    for at, band in enumerate(scoring["bands"]):
        if band["margin"] > most:
            text = _(
                "in a battle of {points:,} points, nobody can win by more than {most:,}.", points=points, most=most
            )
            yield about(document, (*BANDS, at, "margin"), text, warning=True)
