"""What the umpire can rule. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.core.messages import NOT_A_FLAG, Figure, Key, Reasoned
from scenarios.core.texts import Name, Text
from scenarios.pin_campaign.state import Stance

NOBODY = "nobody"
CommandId = Annotated[Key, Field(description="A command's `id`")]
Allowance = Annotated[
    Annotated[int, Field(ge=0, le=100_000), NOT_A_FLAG] | None,
    Field(description="Left out, it is worked out by the rules"),
]


class Ruling(Reasoned):
    """A decision by the umpire that takes effect from now on, and changes no earlier entry."""


class SetPin(Ruling):
    """Place a pin, give it to another command, or remove it."""

    type: Literal["set_pin"] = "set_pin"
    town: Key
    holder: Key = Field(description="A command's `id`, the defending side's for a pin of no command, or `nobody`")


class MovePin(Ruling):
    """Move the pin on `town` to another town."""

    type: Literal["move_pin"] = "move_pin"
    town: Key
    to: Key


class SetStance(Ruling):
    """Set an invading command's stance."""

    type: Literal["set_stance"] = "set_stance"
    command: CommandId
    stance: Stance


class GrantAward(Ruling):
    """Give a command an award, or give back a loan that it has lost."""

    type: Literal["grant_award"] = "grant_award"
    command: CommandId
    kind: Key


class AddAward(Ruling):
    """Add an award of the umpire's own, which no roll gives. `grant_award` takes its `kind`: `own.1`, `own.2`, …"""

    type: Literal["add_award"] = "add_award"
    name: Name
    text: Text = Field("", description="What its holder is told")
    lasts: Literal["next_battle", "kept", "until_played"] = "kept"
    bonus: Annotated[int, Field(ge=0, le=100_000, description="Added to the allowance"), NOT_A_FLAG] = 0


class WithdrawAward(Ruling):
    """Take an award from the command that holds it, and from its battles that are still to be fought."""

    type: Literal["withdraw_award"] = "withdraw_award"
    award: Key = Field(description="The award's `id`")


class SetAllowances(Ruling):
    """Set the allowances of a battle that is still to be fought."""

    type: Literal["set_allowances"] = "set_allowances"
    battle: Figure
    invader: Allowance = None
    pole: Allowance = None


Sent = SetPin | MovePin | SetStance | GrantAward | AddAward | WithdrawAward | SetAllowances
