"""The `Scenario` for Barbarossa."""

from scenarios.board_games.barbarossa import actions, apply, events, pack, rules, state
from scenarios.board_games.barbarossa.calculators import CALCULATORS
from scenarios.board_games.barbarossa.house_rules import BarbarossaHouseRules
from scenarios.board_games.barbarossa.pages import PAGES
from scenarios.board_games.barbarossa.views import todo, view
from scenarios.board_games.barbarossa.views.narrate import narrate
from scenarios.board_games.barbarossa.views.night import CLUB_NIGHT
from scenarios.board_games.shared import seating
from scenarios.core.contract import Scenario
from scenarios.core.i18n import gettext_noop

BARBAROSSA: Scenario[state.State] = Scenario(
    id="barbarossa-1941",
    suits=gettext_noop("For Europa players who want the invasion decided by politics."),
    shipped_pack=pack.shipped,
    pack_type=pack.BarbarossaPack,
    house_rules=lambda _pack: BarbarossaHouseRules,
    state_type=state.State,
    state_version=5,
    view_type=view.BarbarossaView,
    actions=actions.Sent,
    events=events.Stored,
    start=state.start,
    check=rules.RULES.check,
    decide=rules.RULES.decide,
    apply=apply.apply,
    view=view.view,
    club_night=CLUB_NIGHT,
    todo=todo.todo,
    offers=todo.offers,
    preview=rules.preview,
    narrate=narrate,
    sides=seating.enlistments,
    pages=PAGES,
    stage=lambda game, bound: game.pack.turn(max(bound, 1)).name,
    calculators=CALCULATORS,
)
