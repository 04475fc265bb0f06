"""Actions about lists that might be open to a viewer. `offers` tries each on the rules."""

from collections.abc import Iterator

from scenarios.battles.offers import Candidate
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.core.presentation import Blank
from scenarios.pin_campaign.force_list import ListUnit
from scenarios.pin_campaign.lists import access, filing, intelligence, restrictions
from scenarios.pin_campaign.messages import list_actions as a
from scenarios.pin_campaign.pack import ROLES, Role
from scenarios.pin_campaign.state import Battle, State

MOST_OFFERED_FIGURE = 99


def candidates(state: State, viewer: Viewer) -> Iterator[Candidate]:
    for battle in state.tonight:
        if battle.unconfirmed and (viewer.umpire or state.seat(battle, viewer.player)):
            yield a.ClaimMechanised(battle=battle.id, claimed=not battle.mechanised), ()
            for role in ROLES:
                yield from _at_seat(state, battle, role, viewer)
    if viewer.umpire:
        if standing := [limit for limit in restrictions.limits(state.pack) if limit not in state.lifted]:
            yield a.LiftLimit(limit=standing[0]), (Blank(field="limit", options=tuple(standing)),)
        yield from ((a.LiftLimit(limit=limit, lifted=False), ()) for limit in state.lifted)


def _at_seat(state: State, battle: Battle, role: Role, viewer: Viewer) -> Iterator[Candidate]:
    number, own = battle.id, state.secret(battle, role)
    if own.force:
        yield from (
            (kind(battle=number, role=role), ()) for kind in (a.LockList, a.AskApproval, a.ApproveList, a.UnlockList)
        )
    if not access.holds(state, battle, role, viewer):
        return
    if not own.force:
        # A list is not made of blanks, so the offer is the least that one can be.
        groups = tuple(group.id for group in filing.groups_for(state, battle, role))
        hq = ListUnit(name=_("Headquarters"), category=state.pack.lists.headquarters.id)
        yield (
            a.SaveList(battle=number, role=role, group=groups[0], units=(hq,)),
            (Blank(field="group", options=groups),),
        )
    if any(intelligence.brought(state, battle, each) for each in ROLES):
        yield a.DeclareReconnaissance(battle=number, role=role), ()
        figures = tuple(Blank(field=arm, most=MOST_OFFERED_FIGURE) for arm in ("infantry", "artillery", "tanks"))
        yield a.GiveFigures(battle=number, role=role, infantry=0, artillery=0, tanks=0), figures
        yield (
            a.PickFigures(battle=number, role=role, first="infantry", second="tanks"),
            (Blank(field="second", options=("artillery", "tanks")),),
        )
        yield a.PickFigures(battle=number, role=role, first="artillery", second="tanks"), ()
        yield a.AskQuestion(battle=number, role=role, question="?"), (Blank(field="question"),)
        yield a.AnswerQuestion(battle=number, role=role, answer="?"), (Blank(field="answer"),)
