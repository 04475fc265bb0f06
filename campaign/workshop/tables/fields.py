"""The editors' form fields. `prepare_value` turns a pack's value into what is shown, and `clean` turns it back.

They refuse only what cannot be stored. A value that makes a poor pack is saved, and gets a finding.
"""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.http.forms import NameField
from scenarios.core.authoring import Document
from scenarios.core.i18n import snake

LONGEST_LINE = 200
LONGEST_TEXT = 3000
LARGEST = 1_000_000
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class Line(NameField):
    def __init__(self, label: str, help: str = "", *, required: bool = False, most: int = LONGEST_LINE) -> None:
        super().__init__(label=label, help_text=help, required=required, max_length=most)

    def prepare_value(self, value: Any) -> Any:
        return " ".join((value or "").split())


class Words(forms.CharField):
    def __init__(self, label: str, help: str = "", rows: int = 2, most: int = LONGEST_TEXT) -> None:
        box = forms.Textarea({"rows": rows})
        super().__init__(label=label, help_text=help, required=False, max_length=most, widget=box)

    def clean(self, value: Any) -> Any:
        return " ".join(super().clean(value).split())


class Lines(Words):
    """A list, with an item on each line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        super().clean(value)
        return [" ".join(line.split()) for line in (value or "").splitlines() if line.strip()]


class Commas(forms.CharField):
    def __init__(self, label: str, help: str = "") -> None:
        super().__init__(label=label, help_text=help, required=False, max_length=LONGEST_TEXT)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(", ".join(value).split()) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [item.strip() for item in super().clean(value).split(",") if item.strip()]


class Classes(Commas):
    def clean(self, value: Any) -> list[str]:
        return " ".join(super().clean(value)).upper().split()


class OneClass(Line):
    def clean(self, value: Any) -> str:
        return str(super().clean(value)).upper()


class OtherNames(Commas):
    def __init__(self) -> None:
        super().__init__(_("Other names"), _("What a player's spreadsheet may call it, with commas between."))

    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value([each.replace("_", " ") for each in value] if isinstance(value, list) else value)

    def clean(self, value: Any) -> list[str]:
        for name in (names := super().clean(value)):
            if not re.fullmatch(r"[a-z0-9_]{1,60}", snake(name)):
                text = _("“%(name)s” will not do. Use up to 60 Latin letters and digits.")
                raise forms.ValidationError(text % {"name": name[:60]})
        return list(dict.fromkeys(map(snake, names)))


class Number(forms.IntegerField):
    def __init__(self, label: str, help: str = "", *, least: int = 0, most: int = LARGEST) -> None:
        super().__init__(label=label, help_text=help, min_value=least, max_value=most)


class MaybeNumber(Number):
    """An optional number, for which an empty box stands for `blank`."""

    def __init__(self, label: str, help: str = "", *, blank: int | None = None, **limits: int) -> None:
        super().__init__(label, help, **limits)
        self.required, self.blank = False, blank

    def prepare_value(self, value: Any) -> Any:
        return None if value == self.blank else value

    def clean(self, value: Any) -> int | None:
        number: int | None = super().clean(value)
        return self.blank if number is None else number


class Tick(forms.BooleanField):
    def __init__(self, label: str, help: str = "") -> None:
        super().__init__(label=label, help_text=help, required=False)

    def prepare_value(self, value: Any) -> bool:
        return bool(value)


class Switch(Tick):
    """A checkbox for whether a record exists. Ticking it starts an empty one, for the cells after it to fill."""

    def __init__(self, label: str, empty: Document) -> None:
        super().__init__(label)
        self.empty = empty

    def clean(self, value: Any) -> Document | None:
        return self.empty if super().clean(value) else None


class Choice(forms.TypedChoiceField):
    """A choice of one value. Given `none`, the label for choosing nothing, it is optional."""

    def __init__(self, label: str, choices: Mapping[Any, str], help: str = "", none: str = "") -> None:
        offered = [("", none)] * bool(none) + list(choices.items())
        super().__init__(label=label, help_text=help, choices=offered, required=not none, empty_value=None)
        self.known = set(choices)


class Radios(Choice):
    widget = forms.RadioSelect


class Ticks(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: str, choices: Mapping[Any, str], help: str = "") -> None:
        super().__init__(label=label, help_text=help, choices=list(choices.items()), required=False)
        self.known = set(choices)


class Colour(forms.RegexField):
    widget = forms.ColorInput

    def __init__(self, label: str) -> None:
        super().__init__(COLOUR.pattern + "$", label=label, max_length=7)

    def prepare_value(self, value: Any) -> str:
        """Return the colour as a browser would send it back."""
        return str(value).lower() if COLOUR.fullmatch(value or "") else "#000000"


def shapes() -> dict[str, str]:
    return {
        "circle": _("Circle"),
        "square": _("Square"),
        "diamond": _("Diamond"),
        "triangle": _("Triangle"),
        "hexagon": _("Hexagon"),
        "wedge": _("Wedge"),
        "plus": _("Plus"),
        "spark": _("Spark"),
        "hourglass": _("Hourglass"),
        "dome": _("Dome"),
        "heart": _("Heart"),
        "chevron": _("Chevron"),
    }


def offer_what_is_held(field: forms.Field, value: Any) -> None:
    """Add any held value that the pack no longer has to a field's choices, or a browser would swap it for another."""
    if isinstance(field, Choice | Ticks):
        held = dict.fromkeys(value if isinstance(value, list) else [value])
        lost = [(each, _("One that the pack no longer has")) for each in held if each and each not in field.known]
        field.choices = [*field.choices, *lost]  # type: ignore[misc]
