"""Names the rows of a pack in a finding, when a name may itself be the mistake."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from scenarios.core.authoring.finding import Document
from scenarios.core.i18n import _, listed
from scenarios.core.texts import legible

T = TypeVar("T")
LONGEST_QUOTED = 40
MOST_NAMED = 5


def quoted(text: object) -> str:
    shown = legible(str(text)[: LONGEST_QUOTED + 1], "")
    return f"“{shown[:LONGEST_QUOTED]}…”" if len(shown) > LONGEST_QUOTED else f"“{shown}”"


def named(item: Document) -> str:
    return quoted(item["name"].strip() or item.get("id", ""))


def several(items: Sequence[Document]) -> str:
    more = [_("{count:,} more", count=len(items) - MOST_NAMED)] if len(items) > MOST_NAMED else []
    return listed([*map(named, items[:MOST_NAMED]), *more])


def repeats(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[int, T, T]]:
    """Yield (index, item, first item with that key) for each item whose key an earlier one has."""
    first: dict[Hashable, T] = {}
    for at, item in enumerate(items):
        if key(item) in first:
            yield at, item, first[key(item)]
        first.setdefault(key(item), item)


def name_key(row: Document) -> tuple[str, str | None]:
    """Return what must differ between two rows of a list. Battle groups of different sides may share a name."""
    return " ".join(row["name"].casefold().split()), row.get("side")
