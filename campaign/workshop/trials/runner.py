"""The record that says how one scenario's packs are tried."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.http.forms import field_for
from campaign.workshop.models import Trial
from scenarios.core.authoring import Document
from scenarios.core.model import Model

Pause = Callable[[], object]


@dataclass(frozen=True, kw_only=True)
class Runner:
    templates: str
    """The folder of its `title.html`, `summary.html`, `report.html` and `assumes.html`."""
    promise: str
    """What a trial shows, as the end of a sentence."""
    plan: type[Model]
    rules_form: Callable[[Any, Trial | None, Any], forms.Form]
    """Returns the form for the house rules that matter, given the pack, the last trial and what was sent."""
    settled: Callable[[Any], Model]
    """Returns the house rules as they are tried."""
    playing: Callable[[Trial, Pause], Callable[[int, Document], Document]]
    """Returns a function that plays the campaign of a number, and adds it to an outcome."""
    finished: Callable[[Trial, Document], dict[str, Any]]
    """Returns the trial's `report`, and any `drawing`, given the whole outcome."""
    context: Callable[[Trial], dict[str, Any]]

    def plan_form(self, last: Trial | None, sent: Any) -> forms.Form:
        """Return the plan's form, filled from the last trial, since one usually retries the same way."""
        form = forms.Form(sent, initial=last.plan if last else {})
        form.fields = {name: field_for(about) for name, about in self.plan.model_json_schema()["properties"].items()}
        return form
