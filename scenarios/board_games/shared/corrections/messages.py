"""The corrections, and the trace that each leaves."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from scenarios.core.messages import Correction, Event, Key
from scenarios.core.model import Model

MOST_FIGURES, MOST_FIELDS = 1500, 20
TOPIC = "correction"

Path = Annotated[str, StringConstraints(max_length=120)]
Typed = bool | int | float | str | tuple[str, ...] | None


class EntryCorrection(Correction):
    entry: Key = Field(description="An `id` from the campaign's `entries/`")


class Amendment(EntryCorrection):
    figures: dict[Path, Typed] = Field(
        max_length=MOST_FIGURES, description="New values, by the `field` of the entry's `figures`. Null rubs one out."
    )


class AmendEntry(Amendment):
    """Put right what was typed in an earlier entry. Later entries stand, and their consequences are worked out anew."""

    type: Literal["amend_entry"] = "amend_entry"


class RestateEntry(Amendment):
    """The stored form of an action that gave an earlier entry's figures again. Nobody sends it directly."""

    type: Literal["restate_entry"] = "restate_entry"


class VoidEntry(EntryCorrection):
    """Strike out an earlier entry that should never have been made."""

    type: Literal["void_entry"] = "void_entry"


class RestoreEntry(EntryCorrection):
    """Put an amended or voided entry back as it was first entered."""

    type: Literal["restore_entry"] = "restore_entry"


class AddEntry(Correction):
    """Add a forgotten entry at the end of a past moment. It is judged as things then stood, and rolls nothing."""

    type: Literal["add_entry"] = "add_entry"
    moment: Key = Field(description="An `id` from the campaign's `moments/`")
    action: dict[str, Any] = Field(
        max_length=MOST_FIELDS, description="As it would have been sent then, of a type among that moment's `additions`"
    )


Sent = AmendEntry | VoidEntry | RestoreEntry | AddEntry


class FigureChange(Model):
    label: str
    was: str
    now: str
    first: str


class Carried(Model):
    """Another entry's action, as a correction has rewritten it."""

    was: dict[str, Any]
    action: dict[str, Any]
    first: dict[str, Any]
    """The action that restoring that entry would give, since a new name holds there too."""


class EntryCorrected(Event):
    type: Literal["entry_corrected"] = "entry_corrected"
    entry: str
    how: Literal["amended", "voided", "restored"]
    action: dict[str, Any]
    """The entry's action, as it is to be decided from now on."""
    reason: str
    stage: str
    title: str
    changes: tuple[FigureChange, ...]
    consequences: tuple[str, ...]
    """What followed from the correction, as far as an onlooker may know."""
    side: str | None = None
    """The side whose secret `action` and `changes` may be."""
    carried: dict[str, Carried] = {}
    """The other entries that hold the same figure or name, by id."""

    def topics(self) -> tuple[str, ...]:
        return TOPIC, f"entry:{self.entry}"


class AddedEvents(Event):
    """An added entry's events. They stand ahead of the events of the entry that closed its moment."""

    type: Literal["added_later"] = "added_later"
    entry: str
    events: tuple[dict[str, Any], ...]
    about: tuple[str, ...]
    """The topics of those events."""

    def topics(self) -> tuple[str, ...]:
        return self.about


class EntryAdded(Event):
    type: Literal["entry_added"] = "entry_added"
    entry: str
    before: str
    """The id of the entry that closed the moment."""
    action: dict[str, Any]
    decided: AddedEvents
    """The events as first decided, which a later correction can bring back."""
    reason: str
    stage: str
    title: str
    detail: str
    consequences: tuple[str, ...]
    """What followed from it, as far as an onlooker may know."""

    def topics(self) -> tuple[str, ...]:
        return TOPIC, f"entry:{self.entry}"
