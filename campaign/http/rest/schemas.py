"""The bodies of requests and replies. One definition checks each and describes it in the OpenAPI document."""

from collections.abc import Iterable
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, RootModel, SkipValidation, StringConstraints, create_model

from campaign.game.reading.document import CampaignDocument
from campaign.game.reading.log import Dispatch
from campaign.game.reading.rolls import RollView
from scenarios.core.messages import NOT_A_FLAG, Key, TakeBack, one_line
from scenarios.core.model import Model
from scenarios.core.presentation import PastMoment, TypedEntry
from scenarios.registry import SCENARIOS

T = TypeVar("T")
OneLine = AfterValidator(one_line)
NullAsBlank = BeforeValidator(lambda value: "" if value is None else value)
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40), OneLine]
OwnPack: Any = reduce(or_, (scenario.pack_type for scenario in SCENARIOS.values() if scenario.admit_pack))
SentPack: Any = Annotated[OwnPack, SkipValidation]
"""A pack that is only described here. The scenario validates it, and says what is wrong in plainer words."""


class NewCampaign(Model):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), OneLine]
    scenario: Key | None = Field(None, description="Needed, unless there is a pack")
    preset: Key | None = Field(None, description="One of the scenario's `presets`. Its first, if left out.")
    sides: Annotated[int, NOT_A_FLAG] | None = Field(None, description="How many, where the preset offers a choice")
    pack: SentPack | None = Field(None, description="A club's own, in place of the scenario's")
    saved_pack: int | None = Field(None, ge=1, le=2**62, description="Or the id of one of your saved packs")
    house_rules: dict[str, Any] = {}
    dice: Literal["server", "table"] = "server"
    public: bool = False


class Acceptance(Model):
    side: Key | None = Field(None, description="Needed, but for a kept place or where each is his own side")
    title: Name | None = Field(None, description="The name of the command. A real army's, if left out.")


class NewPlayer(Model):
    username: Name | None = Field(None, description="A member")
    name: Name | None = Field(None, description="Or someone with no account, who can claim the place later")
    side: Annotated[Key, NullAsBlank] = Field("", description="Needed, unless every player is a side of his own")
    title: Name | None = Field(None, description="The name of the command. A real army's, if left out.")


class InvitationReply(Model):
    url: str
    code: str
    expires: datetime


class PreviewReply(Model):
    """What an action would do."""

    changes: tuple[str, ...]
    previewed: str | None = Field(description="Send it with a correction, to be refused if the changes differ by then")


class PresetSummary(Model):
    id: str
    name: str
    summary: str
    suits: str = Field(description="Whom it suits")
    sides: list[int] = Field(description="The numbers of sides to choose from, if any")
    usual_sides: int | None


class ScenarioSummary(Model):
    id: str
    name: str
    summary: str
    presets: list[PresetSummary]
    calculators: list[str]
    house_rules: dict[str, Any] = Field(description="Their JSON Schema")


class CampaignSummary(Model):
    slug: str
    name: str
    scenario: str
    pack_name: str
    public: bool
    bound: int
    ended: bool


class DeletedCampaign(Model):
    slug: str
    name: str
    kept_until: datetime


class Listing(Model, Generic[T]):
    results: list[T]
    next: str | None = Field(description="The address of the next page")


class Scenarios(RootModel[list[ScenarioSummary]]):
    pass


def _any(types: Iterable[Any]) -> Any:
    return reduce(or_, types)


def _named(name: str, generic: Any, of: Any) -> Any:
    """Return `generic[of]` as a model with a name of its own in the OpenAPI document."""
    return create_model(name, __base__=generic[of])


_all = SCENARIOS.values()
Campaign = create_model("Campaign", __base__=CampaignDocument, state=(_any(s.view_type for s in _all), ...))
_theatres = [s.theatre for s in _all if s.theatre]
Battle = _named("AnyBattle", RootModel, _any(each.battle_view_type for each in _theatres))
OwnLists = _named("AnyOwnLists", RootModel, _any(each.own_lists_type for each in _theatres if each.own_lists_type))
Action = _named("Action", RootModel, _any([*(s.actions for s in _all), TakeBack]))
ActionReply = _named("ActionReply", RootModel, _any([Campaign, PreviewReply]))
Pack = _named("AnyPack", RootModel, _any(s.pack_type for s in _all))
Campaigns = _named("Campaigns", Listing, CampaignSummary)
DeletedCampaigns = _named("DeletedCampaigns", Listing, DeletedCampaign)
Battles = _named("Battles", Listing, Battle)
Entries = _named("Entries", Listing, TypedEntry)
Moments = _named("Moments", Listing, PastMoment)
Log = _named("Log", Listing, Dispatch)
Rolls = _named("Rolls", Listing, RollView)
