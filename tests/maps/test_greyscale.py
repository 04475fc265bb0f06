"""The map must read without colour. Here every side has the same one, so only shape and texture can tell them apart."""

from io import BytesIO
from itertools import combinations

import pytest
import resvg_py
from PIL import Image, ImageChops

from campaign.maps import overlay, overlays, survey
from campaign.maps.layout import PLANE
from scenarios.core.maps import Mark, Situation
from tests.maps.test_drawing import own_board

SIZE = 600
BOARD = own_board([(x, y) for x in (0, 2, 4) for y in (0, 2, 4)])
SIDES, INVADERS = [each.id for each in (BOARD.defender, *BOARD.invaders)], [each.id for each in BOARD.invaders]


@pytest.fixture(scope="module")
def plan():
    return survey(BOARD)


def grey(plan, kind, side, *, beside=0):
    """What stands on the middle town, or the ground beside it."""
    drawing = overlay(plan, Situation(**{"bound": 1, "pins": (), kind: [Mark(town="t4", side=side, label="")]}))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE}" height="{SIZE}">{drawing}</svg>'
    picture = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#faf4e2")))).convert("L")
    x, y = (round(units * SIZE / PLANE) for units in (plan.site["t4"].x, plan.site["t4"].y))
    return picture.crop((x + beside - 12, y - 12, x + beside + 12, y + 12))


def alike(pictures):
    """Pairs in which fewer than 12 pixels differ by a tenth of the way from black to white."""
    pairs = combinations(pictures, 2)
    return [(a, b) for a, b in pairs if sum(ImageChops.difference(pictures[a], pictures[b]).histogram()[25:]) < 12]


def test_every_mark_of_every_side_differs_from_every_other(plan, monkeypatch):
    monkeypatch.setattr(overlays, "_ground", lambda *drawn: "")
    monkeypatch.setattr(overlays, "hatching", lambda *drawn: "")
    kinds = ("pins", "provisional", "battles")
    assert alike({(kind, side): grey(plan, kind, side) for kind in kinds for side in SIDES}) == []


def test_so_does_each_sides_ground_and_provisional_ground(plan):
    ground = {side: grey(plan, "pins", side, beside=28) for side in SIDES}
    assert alike(ground | {"provisional": grey(plan, "provisional", INVADERS[0], beside=28)}) == []


def test_tints_alone_would_not_do(plan, monkeypatch):
    monkeypatch.setattr(overlays, "TEXTURES", [("", 0)])
    assert len(alike({side: grey(plan, "pins", side, beside=28) for side in INVADERS})) == 6
