"""The records of an export. These shapes are the format, whatever the tables look like.

A name here is never changed or reused. A new field needs a default and a new `envelope.VERSION`, as does a new kind.
"""

from datetime import UTC, date, time
from typing import Annotated, Any, Literal, Self
from uuid import UUID
from zoneinfo import available_timezones

from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, TypeAdapter, model_validator

from scenarios.core.messages import printable
from scenarios.core.model import Model


def text(most: int, least: int = 0) -> Any:
    return StringConstraints(min_length=least, max_length=most, pattern=r"^[^\x00]*$")


def _one_line(name: str) -> str:
    if set(printable(name)) & set("\r\n"):
        raise ValueError("a name has one line")
    return name


def _shown_in_any_zone(day: date) -> date:
    if not date.min.year < day.year < date.max.year:
        raise ValueError("the year is out of range")
    return day


def _zone(name: str) -> str:
    if name and name not in available_timezones():
        raise ValueError("no such time zone is known here")
    return name


def _on_the_clock(moment: time) -> time:
    if moment.tzinfo:
        raise ValueError("the time of a night has no zone")
    return moment


Number = Annotated[int, Field(ge=0, lt=1_000_000_000)]
Count = Annotated[int, Field(ge=1, lt=1_000_000_000)]
Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Name = Annotated[str, text(80, 1), AfterValidator(_one_line)]
Username = Annotated[str, text(150, 1), AfterValidator(_one_line)]
Moment = Annotated[AwareDatetime, AfterValidator(_shown_in_any_zone), AfterValidator(lambda at: at.astimezone(UTC))]
Document = dict[str, Any]


class CampaignRecord(Model):
    kind: Literal["campaign"] = "campaign"
    name: Name
    scenario: Name
    ledger_format: Count
    public: bool
    created: Moment
    time_zone: Annotated[str, AfterValidator(_zone)]
    dice: Literal["server", "table"]
    house_rules: Document
    pack: Document


class PlayerRecord(Model):
    kind: Literal["player"] = "player"
    number: Count
    username: Username | None
    kept_for: Username | None
    """The name of someone with no account. A player with neither name is a former member."""
    umpire: bool
    titles: dict[Name, Name]


class SealRecord(Model):
    kind: Literal["seal"] = "seal"
    number: Number
    bound: Count | None
    """It is None for the seal of secret rolls."""
    hash: Hash
    secret: Annotated[str, text(64, 1)] | None
    """It is None until it is revealed."""


class RollRecord(Model):
    kind: Literal["roll"] = "roll"
    number: Count
    key: Annotated[str, text(120, 1)]
    bound: Count
    seal: Number
    sides: Count
    value: Count
    thrown: bool
    earlier_hash: Hash | None
    """It is set if an earlier import left its secret behind."""


class EntryRecord(Model):
    kind: Literal["entry"] = "entry"
    number: Count
    bound: Count
    at: Moment
    player: Count | None
    umpire: bool
    action: Document
    events: list[Document]
    waived: list[Name]
    replacements: dict[Count, list[Document]]
    takes_back: Count | None


class NightRecord(Model):
    kind: Literal["night"] = "night"
    number: Count
    uid: UUID
    day: Annotated[date, AfterValidator(_shown_in_any_zone)]
    time: Annotated[time, AfterValidator(_on_the_clock)]
    minutes: Annotated[int, Field(ge=0, le=7 * 24 * 60)]
    place: Annotated[str, text(120)]
    note: Annotated[str, text(300)]
    cancelled: bool
    revision: Number
    changed: Moment


class ReplyRecord(Model):
    kind: Literal["reply"] = "reply"
    night: Count
    player: Count
    coming: bool
    changed: Moment


class DeadlineRecord(Model):
    kind: Literal["deadline"] = "deadline"
    at: Moment | None
    bound: Count
    day: Annotated[date, Field(ge=date(1999, 1, 1), le=date(2101, 1, 1))] | None
    time: Annotated[time, AfterValidator(_on_the_clock)]
    every_days: Annotated[int, Field(ge=1, le=366)] | None
    after_nights: bool
    since: Moment
    moved: bool
    paused: bool
    extensions: Number
    news: Literal["", "extended", "missed", "failed"] = ""
    uid: UUID
    revision: Number
    changed: Moment

    @model_validator(mode="after")
    def _has_a_rule(self) -> Self:
        if not (self.after_nights or (self.day and self.at)) or (self.at and self.at.year > 2101):
            raise ValueError("a deadline needs a date in this century, unless it follows the nights")
        return self


class SeasonRecord(Model):
    kind: Literal["season"] = "season"
    ask: bool
    pair_days: Annotated[int, Field(ge=1, le=14)] | None
    last_night: Number = 0
    """No new night gets a number up to this one."""


class AnnouncementRecord(Model):
    kind: Literal["announcement"] = "announcement"
    text: Annotated[str, text(2000, 1)]
    pinned: bool
    bound: Count
    created: Moment
    edited: Moment | None


class AboutRecord(Model):
    kind: Literal["about"] = "about"
    text: Annotated[str, text(20_000)]
    revision: Number


class Contribution(Model):
    player: Count
    author: Username | None
    battle: Count
    created: Moment


class WriteUpRecord(Contribution):
    kind: Literal["write_up"] = "write_up"
    text: Annotated[str, text(100_000)]
    """Markdown as it was typed. It is made safe each time that it is shown."""
    edited: Moment | None


class PhotoRecord(Contribution):
    kind: Literal["photo"] = "photo"
    caption: Annotated[str, text(200)]
    jpeg: str
    """The picture, in Base64."""


Record = (
    CampaignRecord | PlayerRecord | SealRecord | RollRecord | EntryRecord | NightRecord | WriteUpRecord | PhotoRecord
    | ReplyRecord | DeadlineRecord | SeasonRecord | AnnouncementRecord | AboutRecord
)  # fmt: skip
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])
