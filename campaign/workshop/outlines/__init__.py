"""How each scenario's pack is laid out over the workshop's pages."""

from campaign.workshop.outlines import conquest, pins
from campaign.workshop.outlines.outline import Outline
from campaign.workshop.rules import CONQUEST, PINS, scenario_of
from scenarios.core.authoring import Document

OUTLINES = {PINS: pins.OUTLINE, CONQUEST: conquest.OUTLINE}


def outline_of(document: Document) -> Outline:
    return OUTLINES[scenario_of(document).id]
