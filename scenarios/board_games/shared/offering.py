"""A short way to write an offer."""

from typing import Any

from scenarios.core.presentation import Blank, Offer


def offer(type: str, *blanks: Blank, **fields: Any) -> Offer:
    return Offer(action={"type": type, **fields}, blanks=blanks)
