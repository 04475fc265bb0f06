"""The `Scenario` for Hof Gap 1985."""

from scenarios.board_games.hof_gap import actions, events, pack, phrases
from scenarios.board_games.hof_gap.apply import apply
from scenarios.board_games.hof_gap.calculators import CALCULATORS
from scenarios.board_games.hof_gap.house_rules import HofGapHouseRules
from scenarios.board_games.hof_gap.pages import PAGES
from scenarios.board_games.hof_gap.play import cup, deploying, marching, stocks, territorials, turns, victory
from scenarios.board_games.hof_gap.state import State, start
from scenarios.board_games.hof_gap.views.narrate import narrate
from scenarios.board_games.hof_gap.views.night import CLUB_NIGHT
from scenarios.board_games.hof_gap.views.offers import offers
from scenarios.board_games.hof_gap.views.todo import todo
from scenarios.board_games.hof_gap.views.view import HofGapView, view
from scenarios.board_games.shared import seating
from scenarios.core.contract import Scenario
from scenarios.core.i18n import gettext_noop
from scenarios.core.messages import Join
from scenarios.core.rulebook import Rulebook

RULES = Rulebook[State](
    {
        Join: (seating.check_join, seating.join),
        actions.ListHofCities: (deploying.check_cities, deploying.list_cities),
        actions.PlaceHofUnit: (deploying.check_place, deploying.place),
        actions.LandHofAirborne: (deploying.check_land, deploying.land),
        actions.HideVbk: (territorials.check_hide, territorials.hide),
        actions.RevealVbk: (territorials.check_reveal, territorials.reveal),
        actions.HitVbk: (territorials.check_hit, territorials.hit),
        actions.PlaceHsk: (territorials.check_hsk, territorials.place_hsk),
        actions.RollThirteenthArmy: (marching.check_roll, marching.roll),
        actions.OrderHofMarch: (marching.check_march, marching.march),
        actions.EnterHofUnits: (marching.check_enter, marching.enter),
        actions.FlyHofStrike: (stocks.check_strike, stocks.strike),
        actions.SpendHofPoints: (stocks.check_spend, stocks.spend),
        actions.FillHofCup: (cup.check_fill, cup.fill),
        actions.DrawHofChit: (cup.check_draw, cup.draw),
        actions.BeginHofPregame: (turns.check_begin, turns.begin),
        actions.SetHofConditions: (turns.check_conditions, turns.set_conditions),
        actions.EndHofTurn: (turns.check_end, turns.end),
        actions.ReportHofFront: (victory.check_report, victory.report),
        actions.EndHofGap: (victory.check_end, victory.end),
    },
    end_rule="H1",
)

HOF_GAP = Scenario(
    id="hof-gap-1985",
    suits=gettext_noop("For two sides at Flashpoint: Central Front, with hidden forces."),
    shipped_pack=pack.shipped,
    pack_type=pack.HofGapPack,
    house_rules=lambda _pack: HofGapHouseRules,
    state_type=State,
    state_version=4,
    view_type=HofGapView,
    actions=actions.Sent,
    events=events.Stored,
    start=start,
    check=RULES.check,
    decide=RULES.decide,
    apply=apply,
    view=view,
    club_night=CLUB_NIGHT,
    todo=todo,
    offers=offers,
    narrate=narrate,
    sides=seating.enlistments,
    pages=PAGES,
    stage=phrases.stage,
    calculators=CALCULATORS,
)
