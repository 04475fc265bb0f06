"""Lays an editor out for its template, with each finding beside the field or on the card that it concerns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.forms import Field

from campaign.workshop.findings import PlacedFinding, anchor_of
from campaign.workshop.tables.editor import Card, Part
from campaign.workshop.tables.merging import EditorForm
from scenarios.core.authoring import Path


def _starts(path: Path, start: Path) -> bool:
    return path[: len(start)] == start


class Layout:
    def __init__(self, form: EditorForm, findings: Sequence[PlacedFinding]) -> None:
        self.form, self.editor = form, form.editor
        self.cells = [(*card.path, *cell.path) for _name, card, cell in self.editor.cells()]
        self.places = [*self.cells, *(card.path for card in self.editor.cards), *(s.path for s in self.editor.stacks)]
        self.findings: defaultdict[Path, list[PlacedFinding]] = defaultdict(list)
        self.anchored: set[Path] = {()}
        for finding in findings:
            self.findings[self._place(finding.path)].append(finding)

    def _place(self, path: Path) -> Path:
        """Return where to show a finding: the deepest place on its path or, for a pair of fields, the first."""
        if path not in self.places and (within := [cell for cell in self.cells if cell[:-1] == path]):
            return within[0]
        return max((place for place in self.places if _starts(path, place)), key=len, default=())

    def _at(self, path: Path) -> dict[str, Any]:
        """Return the anchor and findings of a path. If two cards share it, only the first gets them."""
        if path in self.anchored:
            return {"anchor": "", "findings": []}
        self.anchored.add(path)
        return {"anchor": anchor_of(*path), "findings": self.findings[path]}

    def _mark(self, field: Field, path: Path) -> None:
        """Tie a field to its findings with ARIA attributes. Both fields of a pair get them, as either may be wrong."""
        own = [(at, each) for at, found in self.findings.items() for each in found if each.path in (path, path[:-1])]
        if own := [(at, each) for at, each in own if at in self.cells and not field.widget.use_fieldset]:
            faulty = str(any(each.is_error for _at, each in own)).lower()
            field.widget.attrs.update({"aria-describedby": f"{anchor_of(*own[0][0])}-findings", "aria-invalid": faulty})

    def first_fault(self) -> str:
        """Return the anchor of the first place with an error."""
        faulty = (at for at, found in self.findings.items() if at and any(each.is_error for each in found))
        return next((anchor_of(*at) for at in faulty), "")

    def stacks(self) -> list[dict[str, Any]]:
        return [
            {"is": stack, **self._at(stack.path), "cards": [self._card(card) for card in stack.cards]}
            for stack in self.editor.stacks
        ]

    def _card(self, card: Card) -> dict[str, Any]:
        return {"is": card, **self._at(card.path), "parts": [self._part(card, part) for part in card.parts]}

    def _part(self, card: Card, part: Part) -> dict[str, Any]:
        cells = [
            {"size": cell.size, "field": self.form[card.name_of(cell)], **self._at((*card.path, *cell.path))}
            for cell in part.cells
        ]
        for cell in part.cells:
            self._mark(self.form.fields[card.name_of(cell)], (*card.path, *cell.path))
        return {"is": part, "cells": cells, "open": any(cell["findings"] or cell["field"].errors for cell in cells)}
