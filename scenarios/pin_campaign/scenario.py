"""The `Scenario` for a pin campaign."""

from functools import partial

from scenarios.battles.actions import SystemAction
from scenarios.core.authoring import Authoring
from scenarios.core.calculators import Calculator
from scenarios.core.contract import Corrections, SamplePlay, Scenario, Theatre
from scenarios.core.i18n import _, gettext_noop
from scenarios.pin_campaign import checks, packs, rules, sample, state
from scenarios.pin_campaign.apply import campaign
from scenarios.pin_campaign.club_night import CLUB_NIGHT
from scenarios.pin_campaign.corrections import replay, traces
from scenarios.pin_campaign.house_rules import house_rules_for
from scenarios.pin_campaign.lists import calculator, earlier
from scenarios.pin_campaign.messages import actions, events, list_actions, list_events, ruling_actions, ruling_events
from scenarios.pin_campaign.messages.night import BookNight, NightBooked
from scenarios.pin_campaign.pack import Pack
from scenarios.pin_campaign.pages import PAGES
from scenarios.pin_campaign.pages import lists as list_pages
from scenarios.pin_campaign.pages.chronicle import CHRONICLE
from scenarios.pin_campaign.play import joining
from scenarios.pin_campaign.views import campaign_view
from scenarios.pin_campaign.views.battle_view import BattleView, stored_battle_view
from scenarios.pin_campaign.views.differences import Comparison
from scenarios.pin_campaign.views.narrate import narrate
from scenarios.pin_campaign.views.offers import offers
from scenarios.pin_campaign.views.preview import preview
from scenarios.pin_campaign.views.todo import todo


def pin_campaign(id: str, folder: str) -> Scenario[state.State]:
    return Scenario(
        id=id,
        suits=gettext_noop("For a long historical race, with force lists, where every invader also defends."),
        shipped_pack=partial(packs.read, folder),
        pack_type=Pack,
        admit_pack=checks.admit,
        authoring=Authoring("Map Room pack", packs.blank, checks.complete, checks.examine),
        house_rules=house_rules_for,
        state_type=state.State,
        state_version=7,
        view_type=campaign_view.CampaignView,
        actions=actions.Sent | list_actions.Sent | ruling_actions.Sent | BookNight,
        system_actions=SystemAction,
        events=events.Stored | list_events.Stored | ruling_events.Stored | NightBooked,
        start=state.start,
        check=rules.check,
        decide=rules.decide,
        apply=campaign.apply,
        due=rules.due,
        first=rules.first,
        corrections=Corrections(replay.check, replay.topic, replay.revise, replay.redo, Comparison, traces.trace),
        view=campaign_view.view,
        todo=todo,
        club_night=CLUB_NIGHT,
        sample=SamplePlay(sample.sides_for, sample.evening),
        offers=offers,
        calculators={
            "force-list": Calculator(
                gettext_noop("Force list"),
                "P21–P24",
                calculator.ListToJudge,
                calculator.JudgedList,
                calculator.work_out,
                template="pin_campaign/list_calculator.html",
                show=list_pages.calculator,
            )
        },
        preview=preview,
        narrate=narrate,
        sides=joining.sides,
        pages=PAGES,
        stage=lambda game, bound: _("Bound {bound}", bound=bound),
        theatre=Theatre(
            board=lambda game: game.board,
            boards=lambda pack: pack.boards.values(),
            situation=campaign_view.situation,
            pins=campaign_view.pin_records,
            battles=campaign_view.battle_records,
            battle_view=stored_battle_view,
            battle_view_type=BattleView,
            own_lists=earlier.own_lists,
            own_lists_type=earlier.OwnLists,
            chronicle=CHRONICLE,
        ),
    )
