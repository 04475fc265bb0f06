"""The outline of the ground that a side holds, chained from its towns' edges."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import dist

from campaign.maps.layout import XY, Edge, Layout

BEND = 42
"""How far from a corner a front line starts to turn, in plane units."""


def outline(layout: Layout, holders: Mapping[str, str], side: str) -> tuple[str, str]:
    """Return path data for a side's ground, and for its front: the part of the outline that is not border."""
    ground: list[str] = []
    front: list[str] = []
    for ring in _rings(layout, holders, side):
        facing = [edge.beyond and holders.get(edge.beyond, "") for edge in ring]
        # Where three kinds of ground meet the corner stays sharp, so that neighbours' outlines agree.
        turns = [
            _turn(edge, ring[index + 1 - len(ring)])
            if edge.beyond and not layout.hexes and facing[index] == facing[index + 1 - len(ring)]
            else (edge.end, edge.end, "")
            for index, edge in enumerate(ring)
        ]
        x, y = turns[-1][1]
        move = f"M{x} {y}"
        ground.append(move)
        for edge, (before, after, curve) in zip(ring, turns, strict=True):
            step = edge.course or f"l{before[0] - x} {before[1] - y}{curve}".replace(" -", "-")
            ground.append(step)
            if edge.beyond:
                front.append(move + step)
            x, y = after
            move = "" if edge.beyond else f"M{x} {y}"
        ground.append("z")
    return "".join(ground), "".join(front)


def _rings(layout: Layout, holders: Mapping[str, str], side: str) -> Iterator[list[Edge]]:
    leaving: defaultdict[XY, list[Edge]] = defaultdict(list)
    for town, holder in holders.items():
        if holder == side:
            for edge in layout.site[town].edges:
                if edge.beyond is None or holders.get(edge.beyond) != side:
                    leaving[edge.start].append(edge)
    for corner in list(leaving):
        ring = []
        while leaving[corner]:
            ring.append(leaving[corner].pop())
            corner = ring[-1].end
        if ring:
            yield ring


def _turn(edge: Edge, following: Edge) -> tuple[XY, XY, str]:
    """Return the start, end and path data of the curve that rounds the corner between two edges."""
    corner = edge.end
    before, after = _towards(corner, edge.start), _towards(corner, following.end)
    dx, dy = corner[0] - before[0], corner[1] - before[1]
    return before, after, f"q{dx} {dy} {after[0] - before[0]} {after[1] - before[1]}"


def _towards(corner: XY, other: XY) -> XY:
    share = min(0.5, BEND / (dist(corner, other) or 1))
    return round(corner[0] + (other[0] - corner[0]) * share), round(corner[1] + (other[1] - corner[1]) * share)
