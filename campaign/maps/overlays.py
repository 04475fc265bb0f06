"""The layers that change: ground held, fronts, advances, battles and pins."""

from dataclasses import dataclass
from itertools import cycle
from zlib import crc32

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.maps.arrows import arrow, stops
from campaign.maps.fronts import outline
from campaign.maps.layout import PLANE, Layout, Site
from campaign.maps.svg import Pen, on_plane, percent, text, wash
from campaign.maps.symbols import BUSY, PIN, pin, swords
from scenarios.core.maps import Mark, Situation

TEXTURES = (("", 0), ("M2 2h.1M6 6h.1", 1.7), ("M0 4.5h8", 1), ("M4.5 0v8", 1))
"""One texture for each invader's ground, since the tints look alike in grey. Slanting lines mean provisional."""


@dataclass
class Stack:
    """All that stands on one town."""

    site: Site
    pin: Mark | None = None
    provisional: Mark | None = None
    battle: Mark | None = None

    @property
    def radius(self) -> float:
        return BUSY if self.battle or (self.pin and self.provisional) else PIN[self.site.rank]

    @property
    def note(self) -> str:
        notes = [
            self.pin and self.pin.label,
            self.provisional and _("provisional: %(label)s") % {"label": self.provisional.label},
            self.battle and _("battle: %(label)s") % {"label": self.battle.label},
        ]
        return "; ".join(note for note in notes if note)


def stacks(layout: Layout, situation: Situation) -> dict[str, Stack]:
    pins, won, battles = (
        {mark.town: mark for mark in marks} for marks in (situation.pins, situation.provisional, situation.battles)
    )
    return {
        town: Stack(layout.site[town], pins.get(town), won.get(town), battles.get(town))
        for town in pins | won | battles
    }


def overlay(layout: Layout, situation: Situation) -> SafeString:
    """Return the SVG group that changes with the situation, for the interactive map."""
    return SafeString(draw_overlay(layout, situation, Pen()))


def draw_overlay(layout: Layout, situation: Situation, pen: Pen) -> str:
    standing = stacks(layout, situation)
    marks = sorted(standing.values(), key=lambda stack: stack.radius)
    return (
        f'<g data-overlay="" data-bound="{situation.bound}">'
        f"{_hatching(layout, situation, pen)}{_ground(layout, situation, pen)}"
        f"{_arrows(layout, situation, standing, pen)}{''.join(_mark(layout, stack) for stack in marks)}</g>"
    )


def _id(content: str) -> str:
    """Return an element id made from its content, so that two maps on a page cannot use each other's definitions."""
    return f"map-{crc32(content.encode()):x}"


def _ground(layout: Layout, situation: Situation, pen: Pen) -> str:
    holders = {mark.town: mark.side for mark in situation.pins if layout.side[mark.side] != layout.defender}
    tints, textures, lines = [], [], []
    for side, (texture, weight) in zip(layout.invaders, cycle(TEXTURES)):
        ground, front = outline(layout, holders, side.id)
        if not ground:
            continue
        key = _id(ground)
        glow = "".join(
            f'<use href="#{key}-front" {pen.stroke(wash(side.colour), width, 0.08)}/>' for width in (9, 17, 26)
        )
        tints.append(
            f'<defs><path id="{key}" d="{ground}"/><path id="{key}-front" d="{front}"{pen.steady}/>'
            f'<clipPath id="{key}-clip"><use href="#{key}"/></clipPath></defs>'
            f'<use data-ground="{side.id}" href="#{key}" fill="{wash(side.colour)}" fill-opacity=".23"/>'
            f'<g clip-path="url(#{key}-clip)">{glow}</g>'
        )
        if texture:
            textures.append(_texture(key, texture, weight, side.colour))
        # Each side keeps to its own half of the line, so both show where two invaders meet.
        lines.append(
            f'<g clip-path="url(#{key}-clip)"><use class="map-front" href="#{key}-front" '
            f"{pen.stroke(side.colour, 4.4)}/></g>"
        )
    return on_plane("".join(tints)) + "".join(textures) + on_plane("".join(lines))


def _texture(ground: str, texture: str, weight: float, colour: str) -> str:
    """Return a texture clipped to a side's ground. It is measured in pixels, so that it does not grow with the zoom."""
    pattern = _id(texture + colour)
    return (
        f'<pattern id="{pattern}" width="8" height="8" patternUnits="userSpaceOnUse"><path d="{texture}" '
        f'stroke="{colour}" stroke-width="{weight}" stroke-linecap="round" stroke-opacity=".4"/></pattern>'
        f'<clipPath id="{ground}-area" clipPathUnits="objectBoundingBox">'
        f'<use href="#{ground}" transform="scale({1 / PLANE})"/></clipPath>'
        f'<rect width="100%" height="100%" fill="url(#{pattern})" clip-path="url(#{ground}-area)"/>'
    )


def _hatching(layout: Layout, situation: Situation, pen: Pen) -> str:
    winners = {mark.town: mark.side for mark in situation.provisional}
    parts = []
    for side in layout.side.values():
        ground, _front = outline(layout, winners, side.id)
        if not ground:
            continue
        key, hatch = _id("won" + ground), _id(side.colour)
        # A rectangle in pixels, cut to the ground's shape, keeps the stripes from growing with the zoom.
        parts.append(
            f'<pattern id="{hatch}" width="7" height="7" patternUnits="userSpaceOnUse" '
            f'patternTransform="rotate(45)"><rect width="2.2" height="7" fill="{wash(side.colour)}"/></pattern>'
            f'<clipPath id="{key}" clipPathUnits="objectBoundingBox">'
            f'<path d="{ground}" transform="scale({1 / PLANE})"/></clipPath>'
            f'<rect data-hatched="{side.id}" width="100%" height="100%" fill="url(#{hatch})" '
            f'fill-opacity=".45" clip-path="url(#{key})"/>' + on_plane(pen.draw(ground, side.colour, 1, 0.6))
        )
    return "".join(parts)


def _arrows(layout: Layout, situation: Situation, standing: dict[str, Stack], pen: Pen) -> str:
    moves = [(mark, False) for mark in (*situation.pins, *situation.provisional)]
    moves += [(mark, True) for mark in situation.battles]
    parts, radii = [], []
    for mark, dashed in moves:
        if mark.origin:
            stack, colour = standing[mark.town], layout.side[mark.side].colour
            drawn = arrow(layout.site[mark.origin], stack.site, stack.radius, colour, dashed, pen)
            parts.append(f'<g data-arrow="{mark.origin} {mark.town}">{drawn}</g>')
            radii.append(stack.radius)
    return stops(radii) + "".join(parts)


def _mark(layout: Layout, stack: Stack) -> str:
    site = stack.site
    held = pin(layout.side[stack.pin.side], site.rank) if stack.pin else ""
    won = pin(layout.side[stack.provisional.side], site.rank, provisional=True) if stack.provisional else ""
    if stack.battle:
        body = swords(layout.side[stack.battle.side])
        if won or held:
            badge = f'<g transform="translate(7 -7)scale({5 / PIN[site.rank]:.2f})">{won or held}</g>'
            body = f'<g transform="translate(-1.5 1.5)scale(.88)">{body}</g>{badge}'
    elif held and won:
        shift = BUSY - PIN[site.rank] - 0.5
        body = (
            f'<g transform="translate(-{shift} -{shift})">{held}</g><g transform="translate({shift} {shift})">{won}</g>'
        )
    else:
        body = held or won
    state = "/".join(mark.side if mark else "" for mark in (stack.pin, stack.provisional, stack.battle))
    return (
        f'<svg x="{percent(site.x)}" y="{percent(site.y)}" overflow="visible" data-at="{site.id}" '
        f'data-note="{text(stack.note)}" data-state="{state}" data-radius="{stack.radius:g}">'
        f'<g class="map-mark">{body}</g></svg>'
    )
