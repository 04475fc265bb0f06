"""What is wrong with a draft, and the page and anchor that show it."""

import json
import re
from dataclasses import dataclass

from campaign.game.serialize import digest
from campaign.workshop.models import Draft
from campaign.workshop.outlines import outline_of
from campaign.workshop.rules import authoring_of
from scenarios.core.authoring import Document, Finding

MOST_CACHED = 8

_cache: dict[str, list["PlacedFinding"]] = {}


@dataclass(frozen=True)
class PlacedFinding(Finding):
    page: str = ""
    anchor: str = ""
    row: str = ""

    @property
    def link(self) -> str:
        """Return the finding's link, relative to the pack's URL."""
        return "".join(f"{part}/" for part in (self.page, self.row) if part) + f"#{self.anchor}"


def anchor_of(*path: str | int) -> str:
    return re.sub(r"[^\w-]", "_", "-".join(map(str, ("at", *path))), flags=re.ASCII)


def placed(document: Document, finding: Finding) -> PlacedFinding:
    page, anchor, row = outline_of(document).locate(document, finding.path)
    return PlacedFinding(finding.text, finding.path, finding.severity, finding.towns, page, anchor_of(*anchor), row)


def findings_in(document: Document, *, running: bool = False) -> list[PlacedFinding]:
    """Return a document's findings, errors first. The last few are cached, as a save and its next page both ask."""
    name = digest(json.dumps([document, running]))
    if (found := _cache.get(name)) is None:
        if len(_cache) >= MOST_CACHED:
            _cache.clear()
        authoring = authoring_of(document)
        examine = authoring.amending.examine if running and authoring.amending else authoring.examine
        every = (*examine(document), *outline_of(document).more_findings(document))
        found = _cache[name] = [placed(document, finding) for finding in every]
    return list(found)


def findings_of(draft: Draft) -> list[PlacedFinding]:
    return findings_in(draft.document, running=draft.campaign_id is not None)
