"""Opens the map of a draft, as its scenario lays it out."""

from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.draft_map import DraftMap
from campaign.workshop.mapping.pin_map import PinMap
from campaign.workshop.models import Draft
from campaign.workshop.rules import CONQUEST
from scenarios.core.authoring import Document


def map_of(draft: Draft, key: str = "", document: Document | None = None) -> DraftMap:
    """Return the map called `key`, in the draft's own document or else in a copy of it."""
    document = draft.document if document is None else document
    return ConquestMap(document, draft.base) if draft.scenario == CONQUEST else PinMap(document, key)
