"""Draws names as SVG text. The styles are attributes, so that a file needs no style sheet."""

import re
from collections.abc import Iterable, Sequence

from campaign.maps.labels import FONT_SIZE, LEADING, REGION_FONT_SIZE, REGION_SPACING, text_width
from campaign.maps.layout import Hexes, Region, Site
from campaign.maps.svg import INK, PAPER, on_plane, percent, text

SANS = "Barlow, Helvetica, Arial, sans-serif"
SERIF = "'Source Serif 4', 'Times New Roman', serif"
HEX_TYPE = 0.165
"""The size of a hex's name, as a share of the hex's height."""
HEX_EMS = 6.4
"""How wide a hex's name may be. A longer one is set smaller, down to `SMALLEST`, and then cut short."""
SMALLEST = 0.75
GRID_REFERENCE = re.compile(r"[a-z]{1,2}\d{1,2}")


def names(content: Iterable[str], *, heavy: bool) -> str:
    """Group names and give them a pale edge. `heavy` names show over a picture or a texture."""
    weight, width, opacity = (600, 3.6, "1") if heavy else (400, 3, ".85")
    return (
        f'<g class="map-names" font-family="{SANS}" font-size="{FONT_SIZE["town"]}" font-weight="{weight}" '
        f'text-anchor="middle" fill="{INK}" stroke="{PAPER}" stroke-width="{width}" stroke-opacity="{opacity}" '
        f'stroke-linejoin="round" paint-order="stroke">{"".join(content)}</g>'
    )


def town_name(site: Site, dx: int, dy: int, anchor: str, classes: str = "") -> str:
    style = "" if anchor == "middle" else f' dx="{dx}" text-anchor="{anchor}"'
    if site.rank != "town":
        style += f' font-family="{SERIF}" font-size="{FONT_SIZE[site.rank]}" font-weight="700"'
        style += f' data-rank="{site.rank}"'
    return (
        f'<text class="map-name{classes}" dy="{dy}"{style} x="{percent(site.x)}" y="{percent(site.y)}">'
        f"{text(site.name)}</text>"
    )


def hex_names(hexes: Hexes, sites: Sequence[Site]) -> str:
    """Return each hex's name at its foot, and its grid reference at its head. They grow and shrink with the hex."""
    size, below, above = (round(hexes.pitch * share) for share in (HEX_TYPE, 0.31, 0.35))
    grid = "".join(
        f'<text x="{site.x}" y="{site.y - above}">{site.id.upper()}</text>'
        for site in sites
        if GRID_REFERENCE.fullmatch(site.id)
    )
    return on_plane(
        f'<g class="map-hex-names" font-family="{SANS}" font-size="{size}" font-weight="600" text-anchor="middle" '
        f'fill="{INK}" stroke="{PAPER}" stroke-width="{size // 4}" stroke-opacity=".8" paint-order="stroke">'
        f'<g class="map-grid" font-size=".68em" fill="#5a5240" stroke="none">{grid}</g>'
        f"{''.join(_hex_name(site, below) for site in sites)}</g>"
    )


def _hex_name(site: Site, below: int) -> str:
    name = site.name
    while text_width(name, SMALLEST) > HEX_EMS:
        name = name.removesuffix("…")[:-1].rstrip() + "…"
    fit = HEX_EMS / (text_width(name, 1) or 1)
    size = f' font-size="{fit:.2f}em"' if fit < 1 else ""
    return f'<text x="{site.x}" y="{site.y + below}"{size}>{text(name)}</text>'


def region_name(region: Region, classes: str = "") -> str:
    x = percent(region.x)
    first = 4 - LEADING * (len(region.lines) - 1) / 2
    lines = "".join(
        f'<tspan x="{x}" dy="{LEADING if index else first:g}">{text(words)}</tspan>'
        for index, words in enumerate(region.lines)
    )
    style = (
        'fill="#3c6a80" font-style="italic" font-weight="400" font-family="Georgia, serif"'
        if region.water
        else 'fill="#655e4c" font-weight="600"'
    )
    return (
        f'<text class="map-region{classes}" x="{x}" y="{percent(region.y)}" {style} stroke="none" '
        f'font-size="{REGION_FONT_SIZE[region.water]}" letter-spacing="{REGION_SPACING}" '
        f'data-from="{region.fits_from}">{lines}</text>'
    )
