"""Stores each board's layout and caches its drawings, so that requests do not compute them again."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign import maps
from campaign.files import map_pictures
from campaign.game import serialize
from campaign.maps.standalone import Layer
from campaign.models import Campaign, Map
from scenarios.core.contract import Game, Scenario
from scenarios.core.maps import Board, Situation
from scenarios.engine import shipped
from scenarios.registry import SCENARIOS


@lru_cache(maxsize=4)
def _layout_json(board: str) -> str:
    return maps.survey(Board.model_validate_json(board)).model_dump_json()


def store(board: Board) -> Map:
    document = board.model_dump_json()
    new = {"board": document, "layout": lambda: _layout_json(document), "layout_version": maps.LAYOUT_VERSION}
    return Map.objects.get_or_create(digest=serialize.digest(document), defaults=new)[0]


def map_of(scenario: Scenario[Any], state: Game) -> Map | None:
    """Store and return the map of a campaign in this state, if it has one."""
    board = scenario.board(state)
    return store(board) if board else None


def _shipped_boards() -> Iterator[Board]:
    for game in shipped.games(SCENARIOS.values()):
        if theatre := game.scenario.theatre:
            yield from theatre.boards(serialize.shipped_pack(game.scenario, game.preset or None))


def store_shipped() -> None:
    for board in _shipped_boards():
        layout(store(board).pk)


def delete_unused() -> None:
    """Delete the clubs' maps that no campaign has, such as those that a campaign had before its pack was changed."""
    unused = Map.objects.filter(~Exists(Campaign.everything.filter(map=OuterRef("pk"))))
    unused.exclude(pk__in=[serialize.digest(board.model_dump_json()) for board in _shipped_boards()]).delete()


@lru_cache(maxsize=16)
def layout(map_id: str) -> maps.Layout:
    row = Map.objects.get(pk=map_id)
    if row.layout_version != maps.LAYOUT_VERSION:
        row.layout, row.layout_version = _layout_json(row.board), maps.LAYOUT_VERSION
        row.save()
    return maps.Layout.model_validate_json(row.layout)


@lru_cache(maxsize=16)
def backdrop(map_id: str) -> str:
    return maps.backdrop_svg(layout(map_id))


@lru_cache(maxsize=16)
def backdrop_url(map_id: str) -> str:
    """Return the backdrop's URL, which changes with the drawing so that a browser may cache it for ever."""
    return f"{reverse('backdrop', args=[map_id])}?v={serialize.digest(backdrop(map_id))[:12]}"


@lru_cache(maxsize=32)
def parts(
    map_id: str, root: str, situation: Situation, choices: tuple[str, ...] | None, named: tuple[str, ...]
) -> Mapping[str, object]:
    """Return the parts that `maps.map_html` takes. `root` is the campaign's URL."""
    picture = layout(map_id).picture
    return maps.map_parts(
        layout(map_id),
        situation,
        backdrop_url=backdrop_url(map_id),
        town_url=lambda town: f"{root}{situation.place_pages}/{town}/",
        picture_url=f"{root}map.jpg?v={map_pictures.version(picture)}" if picture else "",
        choices=choices,
        named=named,
        root=root,
    )


def svg(map_id: str, situation: Situation, title: str, around: str | None = None, only: Layer | None = None) -> str:
    """Return the map as a standalone SVG file, with its picture embedded."""
    plan = layout(map_id)
    picture = "" if only == "changing" else map_pictures.inline(plan.picture)
    return maps.standalone_svg(plan, situation, title, around, picture, only)


def title_of(campaign: Campaign, word: str, bound: int) -> str:
    words = _("%(name)s, %(word)s %(bound)d") if bound else _("%(name)s, the start")
    return words % {"name": campaign.name, "word": word, "bound": bound}
