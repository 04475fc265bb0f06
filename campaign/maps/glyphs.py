"""A small picture for each kind of place, within 12 units of the origin. Outlines are left to whoever draws it."""

from campaign.maps.svg import INK, PAPER
from scenarios.core.maps import Symbol

WALL, SHADE, ROOF, STONE = "#fffdf6", "#d9cdb0", "#6d5c45", "#bdb6a6"
LEAF, SAND, SEA, ORE = "#7d9a63", "#efd79a", "#8fc0d6", "#e3b23c"

WAVE = "q2.5-3.6 5 0t5 0 5 0 5 0v2.8q-2.5 3.6-5 0t-5 0-5 0-5 0z"
FIR = "l4 6.5h-2l3.4 5.5h-4.4v2.5h-2v-2.5h-4.4l3.4-5.5h-2z"

PARTS: dict[Symbol, tuple[tuple[str, str], ...]] = {
    "plain": ((WALL, "M-3.4 0a3.4 3.4 0 1 0 6.8 0 3.4 3.4 0 1 0-6.8 0z"),),
    "town": (
        (SHADE, "M-1 1H9V7.5H-1z"),
        (ROOF, "M-2-3H7.5l3 4.5H-2z"),
        (WALL, "M-8.5-1.5-3.5-6.5 1.5-1.5v9h-10z"),
        (ROOF, "M-10.2-1-3.5-8.2 3.2-1 1.8.2-3.5-5.4-8.8.2z"),
        (INK, "M-4.5 3h2v4.5h-2zM4.5 3.8h1.6v1H4.5z"),
    ),
    "city": (
        (SHADE, "M-11-1h7v9.5h-7zM3-2.5h8v11H3z"),
        (ROOF, "M-11.8-1l4.3-5 4.3 5zM3-2.5a4 4.4 0 0 1 8 0zM7-7v-2"),
        (WALL, "M-4-4.5h7v13h-7z"),
        (ROOF, "M-4.6-4.5-.5-12.5l4.1 8z"),
        (INK, "M-1.6 8.5V5a1.1 1.1 0 0 1 2.2 0v3.5zM-.8-1.8h.6v2h-.6zM-8 2h.6v2H-8zM5.4 1h.2v2h-.2zM8.4 1h.2v2h-.2z"),
    ),
    "fort": (
        (SHADE, "M-5-3h2v1.8h2V-3h2v1.8h2V-3h2V8H-5z"),
        (STONE, "M-11-9h1.8v2h1.4v-2h1.6v2h1.4v-2H-3v4.4l-1 1V8h-6.4V-3.6l-.6-1z"),
        (STONE, "M11-9H9.2v2H7.8v-2H6.2v2H4.8v-2H3v4.4l1 1V8h6.4V-3.6l.6-1z"),
        (INK, "M-2 8V4a2 2 0 0 1 4 0v4zM-7.4-1.5h.4v3h-.4zM7-1.5h.4v3H7z"),
    ),
    "mine": (
        (ORE, "M-7.5-2.5l1.2-3.6 3-.6 2-2.8 3.6.6 1.2 2.6 3 .6 1 3.2zM-3.3-6.7l1.6 2.4M3.5-6.3 1.6-4.6"),
        (ROOF, "M-9-1H9L7 5.5H-7z"),
        (SHADE, "M-10-3h20v2.2h-20z"),
        (WALL, "M-6.6 6a2.4 2.4 0 1 0 4.8 0 2.4 2.4 0 1 0-4.8 0zM1.8 6a2.4 2.4 0 1 0 4.8 0 2.4 2.4 0 1 0-4.8 0z"),
    ),
    "beach": (
        (SAND, "M-3.4 2.6h6.8L4.4 6h-8.8z"),
        (SAND, "M0 5-9-2.6q-1-4 2.6-3.8.4-4 4-2.4Q0-11.6 2.4-8.8q3.6-1.6 4 2.4Q10-6.6 9-2.6z"),
        ("none", "M-1.6 2-6.4-6.4M-.6 1.6-2.4-8.8M.6 1.6 2.4-8.8M1.6 2l4.8-8.4"),
        (SEA, f"M-10 5.6{WAVE}"),
    ),
    "forest": ((LEAF, f"M-5.8-9.5{FIR}"), (LEAF, f"M5.8-9.5{FIR}"), (LEAF, f"M0-5.5{FIR}")),
    "hills": (
        (SHADE, "M-1 7.5 5.5-4 12 7.5z"),
        (WALL, "M-12 7.5-3.5-9l9 16.5z"),
        (STONE, "M-3.5-9l9 16.5H-.5L-3 2l1.2-3.5-2-3z"),
    ),
    "water": tuple((SEA, f"M-10 {y}{WAVE}") for y in (-7, -1.4, 4.2)),
    "port": (
        (
            ROOF,
            "M-1.1-6h2.2v1.6H5v2H1.1V6Q5 5.5 6.6 2.4L4.8 1.6 9.5-1l.3 5-1.4-.8Q6 8 0 9.5-6 8-8.4 3.2L-9.8 4l.3-5 "
            "4.7 2.6-1.8.8Q-5 5.5-1.1 6v-8.4H-5v-2h3.9z",
        ),
        (WALL, "M-2.3-8.2a2.3 2.3 0 1 0 4.6 0 2.3 2.3 0 1 0-4.6 0z"),
    ),
    "ruins": (
        (WALL, "M-8.5-6.5h4V6h-4zM-2-2l2 1.5L2-4V6h-4zM4.5 2l2-1.5 2 2.5V6h-4z"),
        (SHADE, "M-10-9.5h8.5l-1.5 3h-7zM-10.5 6h21v2.4h-21z"),
    ),
    "shrine": (
        (WALL, "M-6-3H6v9H-6z"),
        (ROOF, "M-11-4Q-4-5 0-10.5 4-5 11-4L8.5-1.5h-17zM0-10.5v-2"),
        (INK, "M-1.8 6V2.5a1.8 1.8 0 0 1 3.6 0V6z"),
        (SHADE, "M-8.5 6h17v2.4h-17z"),
    ),
}
"""Each picture's parts from back to front, as a fill and path data."""


def glyph(symbol: Symbol) -> str:
    """Return a kind's picture, with a pale edge that keeps it clear of any texture."""
    parts = PARTS[symbol]
    halo = f'<path d="{"".join(path for _fill, path in parts)}" stroke="{PAPER}" stroke-width="3.2" opacity=".8"/>'
    body = "".join(f'<path d="{path}" fill="{fill}"/>' for fill, path in parts)
    return (
        f'<g fill="none" stroke="{INK}" stroke-width=".9" stroke-linejoin="round" stroke-linecap="round">'
        f"{halo}{body}</g>"
    )
