"""Paints the map as a PNG. Each is painted once and cached, and painting never takes all the server's threads."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language, gettext

from campaign import maps
from campaign.files import pictures
from campaign.game import map_cache, serialize
from campaign.maps.standalone import Layer
from campaign.models import Campaign
from scenarios.core.maps import Situation

ZOOM = 1.5
MOST_KEPT = 200
DRAWING_VERSION = 2
"""The version of the stored drawings. Raise it when the same situation would be drawn differently."""

_painting = threading.Lock()
# One request paints and one waits. The other threads stay free for play.
_slots = threading.BoundedSemaphore(2)


class Busy(Exception):
    pass


def svg_of(campaign: Campaign, situation: Situation, only: Layer | None = None) -> str:
    title = map_cache.title_of(campaign, situation.bound_word or gettext("bound"), situation.bound)
    return map_cache.svg(campaign.map_id or "", situation, title, only=only)


def digest_of(campaign: Campaign, situations: Iterable[Situation]) -> str:
    """Return the cache key of a drawing. Labels and targets are left out, since a picture shows neither."""
    unlabelled = {layer: {"__all__": {"label"}} for layer in ("pins", "provisional", "battles")}
    shown = [situation.but(targets=()).model_dump_json(exclude=unlabelled) for situation in situations]
    style = [DRAWING_VERSION, maps.LAYOUT_VERSION, get_language()]
    return serialize.digest(json.dumps([style, campaign.slug, campaign.name, campaign.map_id, shown]))


def png_of(campaign: Campaign, situation: Situation) -> bytes:
    """Return the map as a PNG, painting it unless it is cached. Raise `Busy` or `pictures.Interrupted`."""
    file = Path(settings.DATA_DIR) / "cache" / "maps" / f"{digest_of(campaign, [situation])}.png"
    with suppress(FileNotFoundError):
        return file.read_bytes()
    if not _slots.acquire(blocking=False):
        raise Busy
    try:
        svg = svg_of(campaign, situation)
        with _painting:
            if not file.exists():
                _paint(svg, file)
            return file.read_bytes()
    finally:
        _slots.release()


def _paint(svg: str, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        for old in sorted(file.parent.glob("*.png"), key=lambda each: -each.stat().st_mtime)[MOST_KEPT - 1 :]:
            old.unlink()
    pictures.paint({file: svg}, ZOOM)
