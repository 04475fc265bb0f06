"""The actions about lists and intelligence. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.battles.actions import OnBattle
from scenarios.core.messages import Action, Figure, Key, Sentence
from scenarios.pin_campaign.force_list import Class, ForceList
from scenarios.pin_campaign.list_tables import Arm
from scenarios.pin_campaign.pack import Role

ListRevision = Annotated[Figure | None, Field(description="The list's `revision` as you saw it. Refused if stale.")]


class AtSeat(OnBattle):
    role: Role | None = Field(None, description="Whose. Needed only by an umpire with no seat at this battle.")


class SaveList(AtSeat, ForceList):
    """Save a force list, legal or not. Only its own seat can see it (P21)."""

    type: Literal["save_list"] = "save_list"
    revision: ListRevision = None
    copied: bool = Field(False, description="Drop what came from awards that are not in this battle")
    then: Literal["lock", "ask_approval"] | None = Field(
        None, description="Also lock it if it is legal, or show it to the umpire if it is not. It is saved either way."
    )


class LockList(AtSeat):
    """Make a legal list final. If it has a reconnaissance company, intelligence is rolled (P17)."""

    type: Literal["lock_list"] = "lock_list"
    revision: ListRevision = None


class UnlockList(AtSeat):
    """Open a locked list again. With intelligence in play or a result in, its owner may only if it is not legal."""

    type: Literal["unlock_list"] = "unlock_list"


class AskApproval(AtSeat):
    """Show a list that breaks a limit to the umpire."""

    type: Literal["ask_approval"] = "ask_approval"
    revision: ListRevision = None


class ApproveList(AtSeat):
    """The umpire allows a list's present breaches, and so locks it. The opponent is told (P21)."""

    type: Literal["approve_list"] = "approve_list"
    revision: ListRevision = None


class ClaimMechanised(OnBattle):
    """Claim, in the open, the defender's right to a mechanised group, or give it up (P25)."""

    type: Literal["claim_mechanised"] = "claim_mechanised"
    claimed: bool = True


class LiftLimit(Action):
    """The umpire lifts one of the opening limits for everybody, or with `lifted` false restores it (P23)."""

    type: Literal["lift_limit"] = "lift_limit"
    limit: Key = Field(description="`armour`, `vehicle_guns`, `guns`, `aircraft`, or a trait")
    lifted: bool = True
    from_bound: Figure | None = Field(None, description="The open bound, if left out")


class OrderClasses(Action):
    """The umpire sets the order of the classes to match the club's rule book (P23)."""

    type: Literal["order_classes"] = "order_classes"
    armour: Annotated[tuple[Class, ...], Field(max_length=20, description="Heaviest first")]
    guns: Annotated[tuple[Class, ...], Field(max_length=20, description="Strongest first")]


class DeclareReconnaissance(AtSeat):
    """With no list, say that you field a reconnaissance company, and so use your intelligence (P17)."""

    type: Literal["declare_reconnaissance"] = "declare_reconnaissance"


class GiveFigures(AtSeat):
    """With no locked list, give the three figures that the enemy's intelligence may draw on."""

    type: Literal["give_figures"] = "give_figures"
    infantry: Figure
    artillery: Figure
    tanks: Figure


class PickFigures(AtSeat):
    """On an intelligence roll of 4, choose the two figures to learn."""

    type: Literal["pick_figures"] = "pick_figures"
    first: Arm
    second: Arm


class AskQuestion(AtSeat):
    """On an intelligence roll of 6, ask the one question."""

    type: Literal["ask_question"] = "ask_question"
    question: Sentence


class AnswerQuestion(AtSeat):
    """Answer the enemy's question."""

    type: Literal["answer_question"] = "answer_question"
    answer: Sentence


Sent = (
    SaveList | LockList | UnlockList | AskApproval | ApproveList | ClaimMechanised | LiftLimit | OrderClasses
    | DeclareReconnaissance | GiveFigures | PickFigures | AskQuestion | AnswerQuestion
)  # fmt: skip
