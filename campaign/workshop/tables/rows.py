"""A list in a pack whose items have names: finding one, naming one, and the buttons that move and remove one."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from campaign.workshop.findings import anchor_of
from campaign.workshop.row_keys import keys_of
from campaign.workshop.tables.editor import Button, value_at
from scenarios.core.authoring import Document, Path
from scenarios.core.authoring.naming import name_key
from scenarios.core.i18n import snake
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model


def name_of(row: Document) -> str:
    return str(row["name"]).strip() or _("Unnamed")


@dataclass(frozen=True)
class Rows:
    document: Document
    path: Path
    page: str
    holder: type[Model]
    """The model that has the list as a field, and limits its length."""
    prefix: str = ""
    """How the address of a row's own page begins."""
    longest_id: int = 50

    @property
    def all(self) -> list[Document]:
        rows: list[Document] = value_at(self.document, self.path)
        return rows

    def __iter__(self) -> Iterator[tuple[str, Path, Document]]:
        """Yield each row with its key and its path."""
        for at, (key, row) in enumerate(zip(keys_of(self.all), self.all, strict=True)):
            yield key, (*self.path, at), row

    def find(self, wanted: str) -> tuple[Path, Document] | None:
        return next(((path, row) for key, path, row in self if key == wanted), None)

    def index(self, row: Document) -> int:
        """Return a row's index. Refuse a button whose row has just been removed by an answer on the same page."""
        for at, each in enumerate(self.all):
            if each is row:
                return at
        text = _("Nothing is saved yet. Your new answer removes %(name)s, so press Save instead.")
        raise Refusal(Objection("input", None, text % {"name": name_of(row)}))

    def place(self, row: Document) -> str:
        return f"#{anchor_of(*self.path, self.index(row))}"

    def own_page(self, row: Document) -> str:
        return f"{self.page}/{self.prefix}{list(self)[self.index(row)][0]}/"

    def identify(self, row: Document, words: str, reserved: Collection[str] = ()) -> str:
        """Give a row a unique id made from `words`, and return it. Only spreadsheets and the API use the id."""
        taken = {*reserved, *(each["id"] for each in self.all if each is not row)}
        stem = re.sub(r"[^a-z0-9_]", "", snake(words))[: self.longest_id].strip("_") or "row"
        spellings = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
        row["id"] = chosen = next(each for each in spellings if each not in taken)
        return chosen

    def add(self, row: Document, reserved: Collection[str] = (), at: int | None = None) -> Document:
        """Insert a row, numbering its name if another has it."""
        taken, name = {name_key(each) for each in self.all}, row["name"]
        numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
        row["name"] = next(each for each in numbered if name_key(row | {"name": each}) not in taken)
        self.identify(row, row.get("adjective") or row["name"], reserved)
        self.all.insert(len(self.all) if at is None else at, row)
        return row

    def adding(self, name: str, words: str, add: Callable[[], str], told: str = "") -> Button:
        limits = self.holder.model_fields[str(self.path[-1])].metadata
        full = any(len(self.all) >= limit.max_length for limit in limits if hasattr(limit, "max_length"))
        return Button(name, words, told or words, add, possible=not full)

    def editing(self, key: str, row: Document) -> Button:
        return Button(f"edit {key}", _("Edit"), "", lambda: self.own_page(row))

    def removing(self, key: str, row: Document, then: Callable[[], object] = lambda: None) -> Button:
        def remove() -> None:
            del self.all[self.index(row)]
            then()

        return Button(f"remove {key}", _("Remove"), _("Remove %(name)s") % {"name": name_of(row)}, remove, "danger")

    def moving(
        self,
        key: str,
        row: Document,
        among: list[Document] | None = None,
        swapping: Callable[[Document, Document], object] = lambda upper, lower: None,
    ) -> list[Button]:
        peers, words = among or self.all, {"name": name_of(row)}
        at = next(at for at, each in enumerate(peers) if each is row)

        def swap(first: int) -> str:
            upper, lower = peers[first : first + 2]
            one, other = self.index(upper), self.index(lower)
            swapping(upper, lower)
            self.all[one], self.all[other] = lower, upper
            return self.place(row)

        return [
            Button(f"up {key}", "↑", _("Move %(name)s up") % words, lambda: swap(at - 1), possible=at > 0),
            Button(f"down {key}", "↓", _("Move %(name)s down") % words, lambda: swap(at), possible=at < len(peers) - 1),
        ]
