"""The `Scenario` for Leningrad 1941."""

from scenarios.board_games.leningrad import actions, apply, events, pack, state
from scenarios.board_games.leningrad.calculators import CALCULATORS
from scenarios.board_games.leningrad.house_rules import LeningradHouseRules
from scenarios.board_games.leningrad.pages import PAGES
from scenarios.board_games.leningrad.rules import RULEBOOK
from scenarios.board_games.leningrad.views import narrate, view
from scenarios.board_games.leningrad.views.night import CLUB_NIGHT
from scenarios.board_games.leningrad.views.offers import offers
from scenarios.board_games.leningrad.views.todo import todo
from scenarios.board_games.shared import seating
from scenarios.core.contract import Scenario
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.presentation import Enlistment


def _sides(game: state.State) -> list[Enlistment]:
    about = _("The auction decides who is Soviet.") if game.rules.auction else _("You will agree who is Soviet.")
    return seating.enlistments(game, "" if game.soviet else about)


LENINGRAD = Scenario(
    id="leningrad-1941",
    suits=gettext_noop("For Europa players who want a short game, balanced by an auction."),
    shipped_pack=pack.shipped,
    pack_type=pack.LeningradPack,
    house_rules=lambda pack: LeningradHouseRules,
    state_type=state.State,
    state_version=4,
    view_type=view.LeningradView,
    actions=actions.Sent,
    events=events.Stored,
    start=state.start,
    check=RULEBOOK.check,
    decide=RULEBOOK.decide,
    apply=apply.apply,
    view=view.view,
    club_night=CLUB_NIGHT,
    todo=todo,
    offers=offers,
    preview=narrate.preview,
    narrate=narrate.narrate,
    sides=_sides,
    pages=PAGES,
    stage=state.stage,
    calculators=CALCULATORS,
)
