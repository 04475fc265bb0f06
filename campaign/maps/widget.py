"""Draws the interactive map, which is complete without script."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.maps.labels import label_tiers
from campaign.maps.layout import PLANE, Bounds, Layout, Site, TierLabels
from campaign.maps.legend import legend
from campaign.maps.overlays import Stack, overlay, stacks
from campaign.maps.svg import percent, text
from campaign.maps.svg_text import names, region_name, town_name
from campaign.maps.symbols import DOT, dot
from scenarios.core.maps import Situation

WIDEST_TARGET = 120
"""The radius of a town's link, in plane units, where no neighbour is in the way."""


def map_html(parts: Mapping[str, object], focus: Sequence[str] | None = None) -> SafeString:
    """Render the map from its parts. `focus` lists the towns that a small screen shows first."""
    return SafeString(render_to_string("maps/widget.html", {**parts, "focus": " ".join(focus or ())}))


def map_parts(
    layout: Layout,
    situation: Situation,
    *,
    backdrop_url: str,
    town_url: Callable[[str], str],
    picture_url: str = "",
    choices: Sequence[str] | None = None,
    named: Sequence[str] = (),
) -> Mapping[str, object]:
    """Draw the costly parts of the map, which are the same for every viewer. The `named` towns are labelled first."""
    standing = stacks(layout, situation)
    offered = set(choices or ())
    tiers = label_tiers(layout.sites, layout.regions, set(named)) if named else layout.tiers
    if offered:
        shown = {s.id: s for s in layout.sites if s.id in offered or s.id in standing or s.rank != "town"}
        tiers = label_tiers(list(shown.values()), layout.regions, offered)
    labels, under = _labels(layout, tiers, standing)
    if offered:
        # These were not considered when the names were placed.
        under |= {site.id: " map-aside" for site in layout.sites if site.id not in shown}
    left, top, right, bottom = layout.frame
    towns = (
        _town(site, town_url(site.id), under.get(site.id, ""), site.id in offered)
        if choices is None or site.id in offered
        else _bystander(site, under.get(site.id, ""))
        for site in sorted(layout.sites, key=lambda site: (site.rank == "town", site.name))
    )
    return {
        "picker": choices is not None,
        "frame": _fractions(layout.frame),
        "theatre": _fractions(layout.theatre),
        "backdrop_url": backdrop_url,
        "picture_url": picture_url,
        "backdrop": [percent(units) for units in (left, top, right - left, bottom - top)],
        "towns": SafeString("".join(towns)),
        "overlay": overlay(layout, situation),
        "names": SafeString(labels),
        "legend": legend(layout),
        "credit": layout.credit,
    }


def _fractions(bounds: Bounds) -> str:
    return " ".join(f"{units / PLANE:.4f}" for units in bounds)


def _town(site: Site, href: str, classes: str, offered: bool) -> str:
    x, y = percent(site.x), percent(site.y)
    return (
        f'<a href="{text(href)}" data-town="{site.id}" data-rank="{site.rank}">'
        f"<title>{text(site.name)}</title>"
        + (f'<circle class="map-offer" cx="{x}" cy="{y}" r="11"/>' if offered else "")
        + f'{dot(x, y, site.rank, classes)}<circle class="map-target" cx="{x}" cy="{y}" '
        f'r="{percent(min(site.room // 40 * 20, WIDEST_TARGET) or 8)}"/></a>'
    )


def _bystander(site: Site, classes: str) -> str:
    """Return the markup of a town that a picker does not offer."""
    return (
        f'<g data-bystander="{site.id}" data-rank="{site.rank}"><title>{text(site.name)}</title>'
        f"{dot(percent(site.x), percent(site.y), site.rank, classes)}</g>"
    )


def _labels(layout: Layout, tiers: Sequence[TierLabels], standing: Mapping[str, Stack]) -> tuple[str, dict[str, str]]:
    """Return the names' SVG, classed by the tiers that show each, and by town the tiers where a name hides its dot."""
    shown: defaultdict[tuple[str, int, int, str], str] = defaultdict(str)
    regions: defaultdict[int, str] = defaultdict(str)
    under: defaultdict[str, str] = defaultdict(str)
    for number, tier in enumerate(tiers):
        for index in tier.regions:
            regions[index] += f" t{number}"
        for town, dx, dy, anchor, near in tier.labels:
            if any(other in standing and standing[other].radius >= reach for other, reach in near.items()):
                continue
            shown[town, dx, dy, anchor] += f" t{number}"
            for other, reach in near.items():
                if reach == DOT:
                    under[other] += f" t{number}"
    content = [region_name(region, regions[index]) for index, region in enumerate(layout.regions)]
    content += [
        town_name(layout.site[town], dx, dy, anchor, classes)
        for (town, dx, dy, anchor), classes in sorted(shown.items())
    ]
    return names(content, on_picture=bool(layout.picture)), dict(under)
