"""Finds or replaces the picture in any scenario's pack. It needs no Django."""

from collections.abc import Callable
from typing import TypeVar

from scenarios.core.maps import Backdrop, Picture
from scenarios.core.model import Model

M = TypeVar("M", bound=Model)


def picture_of(pack: Model) -> Picture | None:
    backdrop = getattr(pack, "backdrop", None)
    return backdrop.picture if isinstance(backdrop, Backdrop) else None


def with_picture(pack: M, change: Callable[[Picture], Picture]) -> M:
    """Return a pack with its picture changed, if it has one."""
    if (picture := picture_of(pack)) is None:
        return pack
    # Built afresh, since a copy would carry over the boards that the pack has worked out.
    fields = {name: getattr(pack, name) for name in type(pack).model_fields}
    return type(pack)(**fields | {"backdrop": fields["backdrop"].but(picture=change(picture))})
