"""Lists and intelligence, as one viewer may see them. This is their one way out."""

from collections.abc import Iterator

from pydantic import Field

from scenarios.core.i18n import _, capital
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.pin_campaign.force_list import ForceList, ListUnit
from scenarios.pin_campaign.list_tables import Arm
from scenarios.pin_campaign.lists import access, intelligence, losses
from scenarios.pin_campaign.lists.judging import Judgement
from scenarios.pin_campaign.pack import Role, enemy_of
from scenarios.pin_campaign.state import Battle, State


class ListView(Model):
    group: str
    group_name: str
    units: tuple[ListUnit, ...]
    revision: int | None = Field(None, description="None once it is revealed")
    judgement: Judgement | None = Field(None, description="None once it is revealed: it is never judged again")
    dropped: tuple[str, ...] = Field((), description="Notices of the awards that were taken out when it was copied")
    asks_approval: bool = False
    formations: tuple[losses.Formation, ...] = Field((), description="What can be ticked as `lost`")


class IntelligenceView(Model):
    die: int | None = Field(description="None until it is thrown")
    figures: dict[Arm, int | None] = Field(description="A figure is null until the enemy locks a list or gives it")
    labels: dict[Arm, str] = Field(description="What the pack calls each figure")
    question: str | None
    answer: str | None

    @property
    def named_figures(self) -> list[tuple[str, int | None]]:
        return [(self.labels[arm], figure) for arm, figure in self.figures.items()]


def visible_force(state: State, battle: Battle, role: Role, viewer: Viewer) -> ForceList | None:
    sees = access.holds(state, battle, role, viewer) or access.may_approve(state, battle, role, viewer)
    return battle.lists[role] or (state.secret(battle, role).force if sees else None)


def list_view(state: State, battle: Battle, role: Role, viewer: Viewer) -> ListView | None:
    force, own = visible_force(state, battle, role, viewer), state.secret(battle, role)
    if force is None:
        return None
    shown = ListView(group=force.group, group_name=state.pack.lists.group[force.group].name, units=force.units)
    if battle.lists[role]:
        return shown
    dropped = (state.award[kind].name for kind in own.dropped)
    return shown.but(
        revision=own.revision,
        judgement=access.judgement(state, battle, role),
        dropped=tuple(_("{award} is not in play now, so it was left out of the copy.", award=name) for name in dropped),
        asks_approval=own.asks_approval,
        formations=tuple(losses.formations(state, battle, role)),
    )


def intelligence_views(state: State, battle: Battle, role: Role, viewer: Viewer) -> Iterator[IntelligenceView]:
    own, enemy = (access.holds(state, battle, each, viewer) for each in (role, enemy_of(role)))
    for spying in state.secret(battle, role).spying:
        if own or (enemy and spying.question):
            figures = intelligence.learnt(state, battle, role, spying) if own else {}
            labels = {arm: arm_name(state, arm) for arm in figures}
            yield IntelligenceView(
                die=spying.die, figures=figures, labels=labels, question=spying.question, answer=spying.answer
            )


def arm_name(state: State, arm: Arm) -> str:
    return capital(getattr(state.pack.words, arm))
