"""Map geometry and drawing. It is given a board and a situation, and touches no database."""

from campaign.maps.backdrop import backdrop_svg
from campaign.maps.features import geojson
from campaign.maps.layout import LAYOUT_VERSION, Layout
from campaign.maps.overlays import overlay
from campaign.maps.standalone import standalone_svg
from campaign.maps.symbols import symbol
from campaign.maps.thumbnails import thumbnail
from campaign.maps.widget import map_html, map_parts
from scenarios.core.maps import Board

__all__ = [
    "LAYOUT_VERSION",
    "Layout",
    "backdrop_svg",
    "geojson",
    "map_html",
    "map_parts",
    "overlay",
    "standalone_svg",
    "survey",
    "symbol",
    "thumbnail",
]


def survey(board: Board) -> Layout:
    """Work out all of a board's geometry."""
    # Imported here so that a process which only serves pages never loads shapely and numpy.
    from campaign.maps.geometry import lay_out

    return lay_out(board)
