"""The `Scenario` for Operation Groza."""

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import events as e
from scenarios.board_games.groza import pack, turns
from scenarios.board_games.groza.apply import apply
from scenarios.board_games.groza.calculators import CALCULATORS
from scenarios.board_games.groza.pages import PAGES
from scenarios.board_games.groza.play import scoring
from scenarios.board_games.groza.rules import RULEBOOK
from scenarios.board_games.groza.state import GrozaHouseRules, State, start
from scenarios.board_games.groza.views.narrate import narrate
from scenarios.board_games.groza.views.night import CLUB_NIGHT
from scenarios.board_games.groza.views.offers import offers
from scenarios.board_games.groza.views.todo import todo
from scenarios.board_games.groza.views.view import GrozaView, view
from scenarios.board_games.shared import seating
from scenarios.core.contract import Scenario
from scenarios.core.i18n import gettext_noop
from scenarios.core.messages import Action
from scenarios.core.people import Viewer


def _preview(state: State, action: Action, actor: Viewer) -> tuple[str, ...]:
    if not isinstance(action, a.EndGroza):
        return ()
    score = scoring.score(state)
    return scoring.verdict(score), scoring.working(score)


GROZA = Scenario[State](
    id="groza-1941",
    suits=gettext_noop("For Europa players who wonder what if Stalin had struck first."),
    shipped_pack=pack.shipped,
    pack_type=pack.GrozaPack,
    house_rules=lambda chosen: GrozaHouseRules,
    state_type=State,
    state_version=4,
    view_type=GrozaView,
    actions=a.Sent,
    events=e.Stored,
    start=start,
    check=RULEBOOK.check,
    decide=RULEBOOK.decide,
    apply=apply,
    view=view,
    club_night=CLUB_NIGHT,
    todo=todo,
    offers=offers,
    preview=_preview,
    narrate=narrate,
    sides=seating.enlistments,
    pages=PAGES,
    stage=lambda state, bound: f"{turns.turn_name(bound)} 41",
    rolls_dice=False,
    calculators=CALCULATORS,
)
