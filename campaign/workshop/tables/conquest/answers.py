"""The fields for a conquest's own kinds of value: points, amounts, texts and effects."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaign.workshop.tables import fields as f
from campaign.workshop.tables.conquest.editing import Editing
from campaign.workshop.tables.editor import Card, Cell, Part
from scenarios.conquest.pack import Amount
from scenarios.core.authoring import Document, Path

MOST = 100_000
LONGEST_TEXT = 500
USUAL_BONUS = 50
AMOUNT = TypeAdapter[int | str](Amount)


def points(label: str, help: str = "") -> f.Number:
    return f.Number(label, help, most=MOST)


def change(label: str, help: str = "") -> f.MaybeNumber:
    """Return a field for a number of either sign, which is 0 if it is left empty."""
    return f.MaybeNumber(label, help, blank=0, least=-MOST, most=MOST)


def text(label: str, help: str = "") -> f.Words:
    return f.Words(label, help, most=LONGEST_TEXT)


class OwnText(f.Words):
    """A place's own words. If it is left empty, the place has its kind's."""

    def __init__(self, label: str, help: str = "", rows: int = 2) -> None:
        super().__init__(label, help, rows, LONGEST_TEXT)

    def clean(self, value: Any) -> str | None:
        return super().clean(value) or None


class NumberOrDice(forms.CharField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, max_length=30)

    def clean(self, value: Any) -> int | str:
        typed = "".join(super().clean(value).lower().split()).translate(str.maketrans("×*−", "xx-"))
        try:
            return AMOUNT.validate_python(int(typed) if re.fullmatch(r"[-+]?[0-9]+", typed) else typed or 0)
        except ValidationError:
            raise forms.ValidationError(
                _("Write a whole number up to 100,000, or dice such as d6 or 2d6x10.")
            ) from None


def with_effect(editing: Editing, card: Card, holder: Document, title: str = "") -> Card:
    """Return a card with a last part that edits the `effect` of `holder`. With a `title`, it is folded."""
    effect, kinds = holder["effect"] or {}, editing.names("kinds")
    target = effect.get("counter") or effect.get("to")
    answers = {
        "does": f"{effect['do']}:{target}" if target else effect.get("do"),
        "amount": effect.get("points", effect.get("by", USUAL_BONUS)),
        "of": effect.get("of", []),
    }
    offered = {"next_battle": _("Points in the next battle"), "for_good": _("Points in every battle")}
    offered |= {f"counter:{id}": name for id, name in editing.names("counters").items()}
    if len(kinds) > 1:
        turns = _("Turns a %(place)s into: %(kind)s")
        offered |= {f"kind:{id}": turns % {"kind": name, **editing.words} for id, name in kinds.items()}
    cells = [
        Cell("does", f.Choice(_("What it gives"), offered, none=_("Nothing but its words")), asked=True),
        Cell("amount", change(_("How many")), "tiny", asked=True),
    ]
    if len(kinds) > 1:
        cells.append(
            Cell("of", f.Ticks(_("From these kinds"), kinds, _("With none ticked, any other.")), "wide", asked=True)
        )

    def after(changed: set[Path | str]) -> None:
        if changed & answers.keys():
            holder["effect"] = _effect(both, list(kinds))
        card.after(changed)

    both = card.answers
    both.update(answers)
    part = Part(cells, title, shown="folded" if title else "always", style="effect")
    return replace(card, parts=[*card.parts, part], after=after)


def _effect(answers: Document, kinds: list[str]) -> Document | None:
    do, _colon, target = (answers["does"] or "").partition(":")
    if do == "kind":
        ticked = [kind for kind in answers["of"] if kind != target]
        return {"do": do, "of": ticked or [kind for kind in kinds if kind != target], "to": target}
    if do == "counter":
        return {"do": do, "counter": target, "by": answers["amount"]}
    return {"do": do, "points": answers["amount"]} if do else None
