"""A list that keeps its items pickled. A long ledger would otherwise take twelve times its file's size in memory."""

import pickle
from collections.abc import Sequence
from typing import TypeVar, overload

T = TypeVar("T")


class Packed(Sequence[T]):
    """Gives a fresh copy of an item each time that it is asked for."""

    def __init__(self) -> None:
        self._items: list[bytes] = []

    def append(self, item: T) -> None:
        self._items.append(pickle.dumps(item))

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...
    def __getitem__(self, at: int | slice) -> T | Sequence[T]:
        if isinstance(at, slice):
            return [pickle.loads(each) for each in self._items[at]]
        item: T = pickle.loads(self._items[at])
        return item
