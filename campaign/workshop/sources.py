"""Copies an existing pack as a new one, and checks a pack before a campaign starts from it."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.files import map_pictures, pack_pictures
from campaign.game import serialize
from campaign.game.reading import read, visible_to
from campaign.workshop import drafts, files
from campaign.workshop.frame import own_draft
from campaign.workshop.models import Draft
from campaign.workshop.rules import AUTHORING, CONQUEST, PINS
from scenarios.core.authoring import Document
from scenarios.core.contract import Scenario
from scenarios.core.i18n import plain
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.presentation import whole_number
from scenarios.engine import shipped
from scenarios.engine.shipped import Shipped
from scenarios.registry import SCENARIOS

MOST_CAMPAIGNS_OFFERED = 30
LONGEST_NAME = 80


def presets() -> dict[str, Shipped]:
    """Return the presets that a pack can start from, by source."""
    return {f"preset:{game.id}": game for game in shipped.games(SCENARIOS[id] for id in AUTHORING) if game.preset}


def offered(member: Member, also: str = "") -> Iterator[tuple[str, str]]:
    """Yield each source that `copy_of` takes, with its label. `also` is a campaign that he may only be watching."""
    yield from ((source, game.pack().name) for source, game in presets().items())
    yield f"blank:{CONQUEST}", _("Two sides, on a map of your own")
    yield "blank", _("A pin campaign, on a map of your own")
    yield f"scenario:{PINS}", serialize.shipped_pack(SCENARIOS[PINS]).name
    for pk, name in drafts.saved_by(member.pk).values_list("pk", "name"):
        yield f"pack:{pk}", _("Your pack %(name)s") % {"name": name}
    seen = visible_to(member).filter(scenario__in=AUTHORING).order_by("-pk").values_list("slug", "name")
    found = [*seen.filter(slug=also), *seen.filter(players__member=member)[:MOST_CAMPAIGNS_OFFERED]]
    for slug, name in dict(found).items():
        yield f"campaign:{slug}", _("The pack of the campaign %(name)s") % {"name": name}


def copy_of(member: Member, source: str) -> Document:
    kind, _colon, which = source.partition(":")
    try:
        if kind == "blank" and (which or PINS) in AUTHORING:
            return AUTHORING[which or PINS].blank()
        if source in presets():
            return _document(presets()[source].pack())
        if kind == "pack":
            document: Document = own_draft(member, whole_number(which) or 0).document
            return document
        if kind == "scenario" and which in AUTHORING:
            return _document(serialize.shipped_pack(SCENARIOS[which]))
        if kind == "campaign" and (reading := read(which, member)).scenario.authoring:
            return _document(reading.state.pack)
    except Http404:
        pass
    raise Refusal(Objection("input", None, _("There is no such pack that you can copy."), "source"))


def _document(pack: Model) -> Document:
    return pack.model_dump(mode="json")


def rename(document: Document, name: str | None) -> None:
    """Set a pack's name, and any id that names its file. With no name, nothing changes."""
    if name:
        document["name"] = name
    if name and "id" in document:
        document["id"] = slugify(plain(name))[:60].strip("-_") or "pack"


def named_copy(member: Member, source: str, name: str = "") -> Document:
    document = copy_of(member, source)
    if not name and source.partition(":")[0] not in ("blank", "preset"):
        name = (_("Copy of %(name)s") % {"name": document["name"]})[:LONGEST_NAME].strip()
    rename(document, name)
    return document


def playable(scenario: Scenario[Any], given: Any) -> Model:
    """Check a pack that was sent whole, store its picture, and return it ready to play."""
    pack = _admitted(scenario, given)
    with files.picture_faults():
        return pack_pictures.with_picture(pack, map_pictures.unpacked)


def playable_draft(scenario: Scenario[Any], draft: Draft) -> Model:
    if scenario.admit_pack and scenario.id != draft.scenario:
        raise files.refusal(_("That saved pack is played by the rules of %(id)s.") % {"id": draft.scenario})
    return _admitted(scenario, draft.document)


def _admitted(scenario: Scenario[Any], given: Any) -> Model:
    if scenario.admit_pack is None:
        raise files.refusal(_("This scenario is played only with its own tables."))
    return scenario.admit_pack(given)
