"""Draws names as SVG text. The styles are attributes, so that a file needs no style sheet."""

from collections.abc import Iterable

from campaign.maps.labels import FONT_SIZE, LEADING, REGION_FONT_SIZE, REGION_SPACING
from campaign.maps.layout import Region, Site
from campaign.maps.svg import INK, PAPER, percent, text

SANS = "Barlow, Helvetica, Arial, sans-serif"
SERIF = "'Source Serif 4', 'Times New Roman', serif"


def names(content: Iterable[str], *, on_picture: bool) -> str:
    """Group names and give them a pale edge. It is solid over a picture, which may be dark or have its own names."""
    weight, width, opacity = (600, 3.6, "1") if on_picture else (400, 3, ".85")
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
