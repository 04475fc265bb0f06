"""Copies an existing pack as a new one, and checks a pack before a campaign starts from it."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.files import map_pictures
from campaign.game import serialize
from campaign.game.reading import read, visible_to
from campaign.workshop import files
from campaign.workshop.frame import own_draft
from campaign.workshop.models import Draft
from campaign.workshop.rules import SCENARIO
from scenarios.core.contract import Scenario
from scenarios.core.i18n import plain
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.presentation import whole_number
from scenarios.pin_campaign import packs
from scenarios.pin_campaign.packs import Document

MOST_CAMPAIGNS_OFFERED = 30
LONGEST_NAME = 80


def offered(member: Member, also: str = "") -> Iterator[tuple[str, str]]:
    """Yield each source that `copy_of` takes, with its label. `also` is a campaign that he may only be watching."""
    yield "blank", _("A simple pack with no map")
    yield f"scenario:{SCENARIO.id}", serialize.shipped_pack(SCENARIO).name
    for pk, name in Draft.objects.filter(owner=member).values_list("pk", "name"):
        yield f"pack:{pk}", _("Your pack %(name)s") % {"name": name}
    seen = visible_to(member).filter(scenario=SCENARIO.id).order_by("-pk").values_list("slug", "name")
    found = [*seen.filter(slug=also), *seen.filter(players__member=member)[:MOST_CAMPAIGNS_OFFERED]]
    for slug, name in dict(found).items():
        yield f"campaign:{slug}", _("The pack of the campaign %(name)s") % {"name": name}


def copy_of(member: Member, source: str) -> Document:
    kind, _colon, which = source.partition(":")
    try:
        if source == "blank":
            return packs.blank()
        if kind == "pack":
            document: Document = own_draft(member, whole_number(which) or 0).document
            return document
        if source == f"scenario:{SCENARIO.id}":
            return _document(serialize.shipped_pack(SCENARIO))
        if kind == "campaign" and (reading := read(which, member)).scenario is SCENARIO:
            return _document(reading.state.pack)
    except Http404:
        pass
    raise Refusal(Objection("input", None, _("There is no such pack that you can copy."), "source"))


def _document(pack: Model) -> Document:
    return pack.model_dump(mode="json")


def rename(document: Document, name: str | None) -> None:
    """Set a pack's name, and the id that names its file. With no name, nothing changes."""
    if name:
        document["name"], document["id"] = name, slugify(plain(name))[:60].strip("-_") or "pack"


def named_copy(member: Member, source: str, name: str = "") -> Document:
    document = copy_of(member, source)
    if not name and source != "blank":
        name = (_("Copy of %(name)s") % {"name": document["name"]})[:LONGEST_NAME].strip()
    rename(document, name)
    return document


def playable(scenario: Scenario[Any], given: Any) -> Model:
    """Check a pack that was sent whole, store its picture, and return it ready to play."""
    pack = _admitted(scenario, given)
    with files.picture_faults():
        return map_pictures.with_picture(pack, map_pictures.unpacked)


def playable_draft(scenario: Scenario[Any], draft: Draft) -> Model:
    if scenario.admit_pack and scenario is not SCENARIO:
        raise files.refusal(_("A saved pack is played by the rules of %(id)s.") % {"id": SCENARIO.id})
    return _admitted(scenario, draft.document)


def _admitted(scenario: Scenario[Any], given: Any) -> Model:
    if scenario.admit_pack is None:
        raise files.refusal(_("This scenario is played only with its own tables."))
    return scenario.admit_pack(given)
