"""Says how large the body of a request may be."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

MB = 2**20
DEEPEST = 32
MOST_VALUES = 20_000
MOST_VALUES_WITH_PACK = 100_000
ALLOWANCE = "maproom.allowance"
"""The key of an `Allowance` in `request.META`, when only the request's head has arrived."""


@dataclass(frozen=True)
class Size:
    most: int
    advice: str = ""


class TooLarge(Exception):
    def __init__(self, size: Size) -> None:
        limit = _("A request here can be %(most)g MB at most.") % {"most": size.most / MB}
        super().__init__(f"{limit} {_(size.advice)}" if size.advice else limit)


@dataclass
class Allowance:
    """The server's question of how much body it should take in. It is left at nothing if the request is refused."""

    most: int = 0
    for_member: bool = False


ORDINARY = Size(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
BEFORE_LOGIN = Size(ORDINARY.most, gettext_noop("Log in to send more."))


def hold_to(request: HttpRequest, size: Size) -> None:
    """Raise `TooLarge` by the body's length, without reading it. The server gives a chunked one a length too."""
    stated = str(request.META.get("CONTENT_LENGTH", ""))
    if stated.isdecimal() and int(stated) > size.most:
        raise TooLarge(size)


def measure(document: Any) -> tuple[int, int]:
    """Return how deep parsed JSON is, and how many values it holds."""
    level, depth, values = [document], 0, 1
    while level := [each for each in level if isinstance(each, dict | list)]:
        level = [value for each in level for value in (each.values() if isinstance(each, dict) else each)]
        depth, values = depth + 1, values + len(level)
    return depth, values
