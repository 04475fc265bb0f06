"""The layers that change: ground held, fronts, advances, battles and pins."""

from itertools import cycle

from django.utils.safestring import SafeString

from campaign.maps.arrows import arrow, stops
from campaign.maps.fronts import outline
from campaign.maps.holdings import draw_holdings
from campaign.maps.layout import Layout
from campaign.maps.stacks import Stack, stacks
from campaign.maps.svg import Pen, on_plane, percent, text, wash
from campaign.maps.symbols import BUSY, PIN, pin, swords
from campaign.maps.textures import element_id, hatching, textured
from scenarios.core.maps import Situation

TEXTURES = (("", 0), ("M2 2h.1M6 6h.1", 1.7), ("M0 4.5h8", 1), ("M4.5 0v8", 1))
"""One texture for each invader's ground, since the tints look alike in grey. Slanting lines mean provisional."""


def overlay(layout: Layout, situation: Situation) -> SafeString:
    """Return the SVG group that changes with the situation, for the interactive map."""
    return SafeString(draw_overlay(layout, situation, Pen()))


def draw_overlay(layout: Layout, situation: Situation, pen: Pen) -> str:
    if not layout.defender:
        return draw_holdings(layout, situation, pen)
    standing = stacks(layout, situation)
    marks = sorted(standing.values(), key=lambda stack: stack.radius)
    return (
        f'<g data-overlay="" data-bound="{situation.bound}">'
        f"{hatching(layout, situation, pen)}{_ground(layout, situation, pen)}"
        f"{_arrows(layout, situation, standing, pen)}{''.join(_mark(layout, stack) for stack in marks)}</g>"
    )


def _ground(layout: Layout, situation: Situation, pen: Pen) -> str:
    holders = {mark.town: mark.side for mark in situation.pins if layout.side[mark.side] != layout.defender}
    tints, textures, lines = [], [], []
    for side, (texture, weight) in zip(layout.invaders, cycle(TEXTURES)):
        ground, front = outline(layout, holders, side.id)
        if not ground:
            continue
        key = element_id(ground)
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
            textures.append(textured(key, texture, weight, side.colour))
        # Each side keeps to its own half of the line, so both show where two invaders meet.
        lines.append(
            f'<g clip-path="url(#{key}-clip)"><use class="map-front" href="#{key}-front" '
            f"{pen.stroke(side.colour, 4.4)}/></g>"
        )
    return on_plane("".join(tints)) + "".join(textures) + on_plane("".join(lines))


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
    return (
        f'<svg x="{percent(site.x)}" y="{percent(site.y)}" overflow="visible" data-at="{site.id}" '
        f'data-note="{text(stack.note)}" data-state="{stack.state}" data-radius="{stack.radius:g}">'
        f'<g class="map-mark">{body}</g></svg>'
    )
