"""What the umpire has ruled."""

from typing import Literal

from scenarios.core.messages import PUT_RIGHT, Event
from scenarios.pin_campaign.messages.events import Fight
from scenarios.pin_campaign.pack import Both
from scenarios.pin_campaign.state import Award, OwnAward, Pin, Stance


class Ruled(Event):
    reason: str
    lapsed: bool = False
    """Whether a correction has taken away what it was about. It then stays on the record, and does nothing."""

    def topics(self) -> tuple[str, ...]:
        return (PUT_RIGHT,)


class PinRuled(Ruled):
    type: Literal["pin_ruled"] = "pin_ruled"
    town: str
    was: Pin | None
    pin: Pin | None
    """The pin after the ruling. It is on another town if it was moved."""
    restored: Pin | None = None
    """The defender's pin that returns to a city which an invader's pin has left."""

    @property
    def moved(self) -> bool:
        return self.pin is not None and self.pin.town != self.town

    def topics(self) -> tuple[str, ...]:
        pins = [pin for pin in (self.was, self.pin) if pin]
        commands = (f"command:{pin.command}" for pin in pins if pin.command)
        return (*super().topics(), *(f"town:{pin.town}" for pin in pins), *commands)


class CommandRuled(Ruled):
    command: str

    def topics(self) -> tuple[str, ...]:
        return (*super().topics(), f"command:{self.command}")


class StanceRuled(CommandRuled):
    type: Literal["stance_ruled"] = "stance_ruled"
    stance: Stance


class AwardGranted(CommandRuled):
    type: Literal["award_granted"] = "award_granted"
    award: Award


class AwardAdded(Ruled):
    type: Literal["award_added"] = "award_added"
    award: OwnAward


class AwardWithdrawn(CommandRuled):
    type: Literal["award_withdrawn"] = "award_withdrawn"
    award: Award


class AllowancesRuled(Ruled):
    type: Literal["allowances_ruled"] = "allowances_ruled"
    battle: Fight
    ruled: Both[int | None]
    """The umpire's figures, before any sabotage."""
    allowances: Both[int]

    def topics(self) -> tuple[str, ...]:
        return (*super().topics(), *self.battle.topics())


Stored = PinRuled | StanceRuled | AwardGranted | AwardAdded | AwardWithdrawn | AllowancesRuled
