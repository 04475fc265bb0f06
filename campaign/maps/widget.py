"""Draws the interactive map, which is complete without script."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.maps.labels import label_tiers
from campaign.maps.layout import PLANE, Bounds, Layout, Site, TierLabels
from campaign.maps.legend import legend
from campaign.maps.overlays import overlay
from campaign.maps.stacks import Stack, stacks
from campaign.maps.svg import percent, text
from campaign.maps.svg_text import hex_names, names, region_name, town_name
from campaign.maps.symbols import DOT, dot
from campaign.maps.textures import element_id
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
    root: str = "",
) -> Mapping[str, object]:
    """Draw the costly parts of the map, which are the same for all viewers with the same targets.

    The `named` towns are labelled first. `root` is the campaign's URL, under which a target is booked.
    """
    left, top, right, bottom = layout.frame
    if not layout.defender and choices is not None:
        situation = situation.but(targets=tuple(choices))
    parts = {
        "picker": choices is not None,
        "frame": _fractions(layout.frame),
        "theatre": _fractions(layout.theatre),
        "backdrop_url": backdrop_url,
        "picture_url": picture_url,
        "backdrop": [percent(units) for units in (left, top, right - left, bottom - top)],
        "overlay": overlay(layout, situation),
        "legend": legend(layout, situation),
        "credit": layout.credit,
    }
    if layout.defender:
        parts |= _towns(layout, situation, town_url, choices, named)
    else:
        parts |= _places(layout, situation, town_url, root + situation.target_page, picker=choices is not None)
    around = {name: parts.get(name) for name in ("picker", "frame", "theatre", "backdrop_url", "equal", "hexes")}
    return around | {"drawing": SafeString(render_to_string("maps/drawing.html", parts))}


def _places(
    layout: Layout, situation: Situation, town_url: Callable[[str], str], book_url: str, *, picker: bool
) -> dict[str, object]:
    """Return the links and names between equal sides. A target leads to booking, and is first for the keyboard."""
    targets, hexes = set(situation.targets), layout.hexes
    attack = _("Attack %(place)s") % {"place": "{}"}
    links = []
    for site in sorted(layout.sites, key=lambda site: (site.id not in targets, site.name)):
        if hexes:
            body = f'<use class="map-target" href="#{element_id(hexes.outline)}" x="{site.x}" y="{site.y}"/>'
        else:
            body = dot(percent(site.x), percent(site.y), site.rank) + _target(site)
        about = f'="{site.id}" data-rank="{site.rank}"><title>{text(site.name)}</title>{body}'
        if site.id in targets:
            label = text(attack.replace("{}", site.name))
            links.append(f'<a href="{text(book_url + site.id)}" aria-label="{label}" data-town{about}</a>')
        elif picker:
            links.append(f"<g data-bystander{about}</g>")
        else:
            links.append(f'<a href="{text(town_url(site.id))}" data-town{about}</a>')
    return {
        "equal": {"attack": attack, "book_url": book_url, "place_url": town_url("{}")},
        "hexes": hexes
        and {"id": element_id(hexes.outline), "outline": hexes.outline, "pitch": str(hexes.pitch), "plane": str(PLANE)},
        "towns": SafeString("".join(links)),
        "names": SafeString(hex_names(hexes, layout.sites) if hexes else _labels(layout, layout.tiers, {})[0]),
    }


def _towns(
    layout: Layout,
    situation: Situation,
    town_url: Callable[[str], str],
    choices: Sequence[str] | None,
    named: Sequence[str],
) -> dict[str, object]:
    """Return the links and names on a board with a defender."""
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
    towns = (
        _town(site, town_url(site.id), under.get(site.id, ""), site.id in offered)
        if choices is None or site.id in offered
        else _bystander(site, under.get(site.id, ""))
        for site in sorted(layout.sites, key=lambda site: (site.rank == "town", site.name))
    )
    return {"towns": SafeString("".join(towns)), "names": SafeString(labels)}


def _fractions(bounds: Bounds) -> str:
    return " ".join(f"{units / PLANE:.4f}" for units in bounds)


def _town(site: Site, href: str, classes: str, offered: bool) -> str:
    x, y = percent(site.x), percent(site.y)
    return (
        f'<a href="{text(href)}" data-town="{site.id}" data-rank="{site.rank}">'
        f"<title>{text(site.name)}</title>"
        + (f'<circle class="map-offer" cx="{x}" cy="{y}" r="11"/>' if offered else "")
        + f"{dot(x, y, site.rank, classes)}{_target(site)}</a>"
    )


def _target(site: Site) -> str:
    radius = min(site.room // 40 * 20, WIDEST_TARGET) or 8
    return f'<circle class="map-target" cx="{percent(site.x)}" cy="{percent(site.y)}" r="{percent(radius)}"/>'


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
    return names(content, heavy=layout.busy), dict(under)
