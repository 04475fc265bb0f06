"""The tags and filters that a campaign's templates use."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.middleware.csrf import get_token
from django.template import Context
from django.template.base import Parser, Token
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign import maps
from campaign.game import map_cache
from campaign.game.reading import Reading
from campaign.http import address, polls, restored_forms
from campaign.models import new_code
from scenarios.core.maps import Side, Situation

register = template.Library()
register.simple_tag(polls.receipt_for)


@register.simple_tag(takes_context=True)
def sent_once(context: Context) -> SafeString:
    """Render every form's hidden fields: the CSRF token, a key so that a double tap counts once, and the epoch."""
    epoch = {restored_forms.EPOCH: reading.campaign.epoch} if (reading := context.get("reading")) else {}
    return _hidden(csrfmiddlewaretoken=get_token(context["request"]), _key=new_code(), **epoch)


@register.simple_tag(takes_context=True)
def action(context: Context, whole: dict[str, Any] | None = None, /, **fields: Any) -> SafeString:
    fields = {**(whole or {}), **fields}
    if (forms := context.get("forms_shown")) is not None:
        forms.note(fields)
    return sent_once(context) + _hidden(**fields)


def _hidden(**fields: Any) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag(takes_context=True)
def fault(context: Context, field: str) -> SafeString:
    """Render the rules' objections to one field."""
    texts = ((each.text,) for each in context.get("objections") or () if each.field == field)
    return format_html_join("", '<p class="error">{}</p>', texts)


@register.simple_tag(takes_context=True)
def symbol(context: Context, side: Side | str) -> SafeString:
    return maps.symbol(side if isinstance(side, Side) else context["reading"].side[side])


@register.simple_tag(takes_context=True)
def draw_map(
    context: Context,
    situation: Situation,
    choices: Sequence[str] | None = None,
    focus: Sequence[str] | None = None,
    named: Sequence[str] = (),
) -> SafeString:
    reading: Reading = context["reading"]
    offered = None if choices is None else tuple(choices)
    parts = map_cache.parts(reading.map_id, context["root"], situation, offered, tuple(named))
    return maps.map_html(parts, choices or focus)


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    """Cache a page fragment for each viewer and version of a campaign. It must hold no form, nor use the request."""
    part = parser.parse(("endremember",))
    parser.delete_first_token()
    return _Remembered(part)


class _Remembered(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        rendered: dict[str, bytes] = context["reading"].rendered
        key = f"{self.origin} {self.token and self.token.lineno}"
        if key in rendered:
            return SafeString(zlib.decompress(rendered[key]).decode())
        text = self.nodelist.render(context)
        # Packed, since there is one for every member who has the page open.
        rendered[key] = zlib.compress(text.encode(), 1)
        return text


@register.tag
def constant(parser: Parser, token: Token) -> template.Node:
    """Render a fragment once for each language. It is given no variables, so it can hold nothing of a viewer's."""
    part = parser.parse(("endconstant",))
    parser.delete_first_token()
    return _Constant(part)


class _Constant(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist
        self.rendered: dict[str | None, str] = {}

    def render(self, context: Context) -> str:
        if (language := get_language()) not in self.rendered:
            self.rendered[language] = self.nodelist.render(context.new())
        return self.rendered[language]


@register.simple_tag
def qr_code(link: str, label: str) -> SafeString:
    drawing = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, SafeString(drawing))


@register.simple_tag(takes_context=True)
def full_address(context: Context, *parts: object) -> str:
    """Return a campaign page's absolute URL, for printing."""
    return address.as_reached(context["request"], context["root"] + "".join(map(str, parts)))


@register.filter
def points(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def mid_sentence(name: str) -> str:
    """Put a name in lower case for use within a sentence, unless it has inner capitals, as “SS Panzer Division” has."""
    return name.lower() if name[1:] == name[1:].lower() else name


@register.filter
def field_name(path: str) -> str:
    """Turn a field's dotted path into words, for an objection that does not name its own subject."""
    parts = (str(int(part) + 1) if part.isdecimal() and path.startswith("units.") else part for part in path.split("."))
    return ", ".join(parts).replace("_", " ").replace("units, ", "unit ").capitalize()


@register.filter
def item(whole: Any, key: Any) -> Any:
    """Look up a key that is itself a variable, which a template's dots cannot do. A missing key gives a blank."""
    try:
        return whole[key]
    except (LookupError, TypeError):
        return ""


@register.filter
@lru_cache(maxsize=16)
def options(choices: tuple[tuple[str, str], ...], chosen: str) -> SafeString:
    """Render a select's options from values and labels. It is cached, since a page can repeat one long list."""
    rows = ((value, " selected" if value == chosen else "", label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.filter
def figure_rows(rows: Sequence[tuple[str, Sequence[object]]]) -> SafeString:
    """Render a table's rows from labels and figures. A template's loops are too slow for one row a bound."""
    cells = '<td class="num">{}</td>' * len(rows[0][1]) if rows else ""
    return format_html_join("", "<tr><th>{}</th>" + cells + "</tr>", ((label, *figures) for label, figures in rows))


@register.filter
def cuts(parts: int) -> list[str]:
    """Return the percentages at which lines divide a length into equal parts."""
    return [f"{100 * part / parts:.2f}%" for part in range(1, parts)]
