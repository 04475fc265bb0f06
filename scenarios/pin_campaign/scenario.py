"""The pin campaign, as the contract asks for it."""

from functools import partial

from scenarios import packs
from scenarios.contract import Corrections, Scenario, Theatre
from scenarios.pin_campaign import actions, bookkeeping, corrections, events, joining, rules, state, view
from scenarios.pin_campaign.battle_view import BattleView, stored_battle_view
from scenarios.pin_campaign.differences import differences
from scenarios.pin_campaign.dispatches import narrate
from scenarios.pin_campaign.foresight import foresee
from scenarios.pin_campaign.house_rules import house_rules_for
from scenarios.pin_campaign.offers import offers
from scenarios.pin_campaign.pack import Pack
from scenarios.pin_campaign.pages import PAGES
from scenarios.pin_campaign.todo import todo
from scenarios.words import _


def pin_campaign(id: str, folder: str) -> Scenario[state.State]:
    return Scenario(
        id=id,
        shipped_pack=partial(packs.read, folder),
        pack_type=Pack,
        house_rules=house_rules_for,
        state_type=state.State,
        state_version=1,
        view_type=view.CampaignView,
        actions=actions.Sent,
        chores=actions.Chore,
        events=events.Stored,
        start=state.start,
        check=rules.check,
        decide=rules.decide,
        apply=bookkeeping.apply,
        due=rules.due,
        first=rules.first,
        corrections=Corrections(corrections.check, corrections.revise, corrections.redo, differences),
        view=view.view,
        todo=todo,
        offers=offers,
        foresee=foresee,
        narrate=narrate,
        sides=joining.sides,
        pages=PAGES,
        stage=lambda game, bound: _("Bound {bound}", bound=bound),
        theatre=Theatre(
            board=lambda game: game.board,
            situation=view.situation,
            pins=view.pin_records,
            battles=view.battle_records,
            battle_view=stored_battle_view,
            battle_view_type=BattleView,
        ),
    )
