"""The game's pages. The templates are in templates/board_games/barbarossa/."""

from typing import Any
from urllib.parse import urlencode

from scenarios.board_games.barbarossa import long_forms
from scenarios.board_games.barbarossa.calculators import HOLDS
from scenarios.board_games.barbarossa.house_rules import BarbarossaHouseRules
from scenarios.board_games.barbarossa.pack import AXIS, LENINGRAD, MOSCOW, SOVIET
from scenarios.board_games.barbarossa.play import gazetteer, instability, scoring
from scenarios.board_games.barbarossa.play.gazetteer import make_up
from scenarios.board_games.barbarossa.state import State
from scenarios.board_games.barbarossa.views import narrate, todo
from scenarios.board_games.barbarossa.views.night import CLUB_NIGHT
from scenarios.board_games.barbarossa.views.view import BarbarossaView, view
from scenarios.board_games.shared import pages as shared
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending import views as early
from scenarios.board_games.shared.forms import Form, forms
from scenarios.board_games.shared.pages import Verdict
from scenarios.core import charts, house_rules
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.presentation import Ask, Context, Page, whole_number


def _common(ask: Ask[State]) -> dict[str, Any]:
    state = ask.state
    may_enter = gazetteer.may_enter(state, ask.viewer)
    plays = may_enter and not state.empty_sides
    game = view(state, ask.viewer)
    return {
        "pack": state.pack,
        "game": game,
        "verdict": early.verdict(state) or _verdict(state, game, plays=plays),
        "record": state.record,
        "surrender_modifier": scoring.total(game.surrender_modifiers),
        "keeps_books": may_enter,
        "plays": plays,
        "rolls": plays and seating.acts_for(state, AXIS, ask.viewer),
        "last_played": state.pack.turn(len(state.losses)) if state.losses else None,
    }


def _chart(state: State, game: BarbarossaView) -> dict[str, Any]:
    turns = state.pack.turns
    lines = [
        charts.Series(_("Victory points"), state.side(AXIS), [record.total for record in game.turns]),
        charts.Series(_("Needed to roll"), state.side(SOVIET), [turn.minimum for turn in turns]),
    ]
    return charts.chart(_("Turn"), [turn.short for turn in turns], lines)


def _verdict(state: State, game: BarbarossaView, *, plays: bool) -> Verdict:
    if state.verdict:
        return Verdict(state.verdict.level, [narrate.grounds(state.verdict)], final=True)
    final = game.phase == "final"
    ending = {"type": "end_game", "total": game.final_total} if final and plays else None
    return Verdict(game.final_level, [_("The total is {total} VP.", total=game.final_total)], final, ending)


def _surrender_figures(state: State) -> str:
    """Return the query that starts the surrender calculator from this game's position and house rule."""
    capitals = {key: list(HOLDS)[scoring.share_held(state.cities[key])] for key in (MOSCOW, LENINGRAD)}
    early = state.standing.model_dump(include={"kiev_early", "leningrad_early"})
    return urlencode(
        {"turn": state.turn.name, "date_modifiers_add_up": state.rules.date_modifiers_add_up} | capitals | early
    )


def turn_page(ask: Ask[State]) -> Context:
    state, common = ask.state, _common(ask)
    game: BarbarossaView = common["game"]
    roll, totals = state.record.instability, [record.total for record in game.turns]
    over = state.ended or game.phase == "final"
    return {
        **common,
        **long_forms.front(ask),
        **shared.turn_page(ask, CLUB_NIGHT, todo.todo),
        "track": shared.track([turn.short for turn in state.pack.turns], state.bound - 1, totals, over=over),
        "reminders": [] if state.empty_sides else list(todo.reminders(state)),
        "rolled": roll and instability.effects(state.pack.row(roll.modified), state.turn),
        "working_total": scoring.total(game.working),
        "surrender_figures": _surrender_figures(state),
        "next_turn": state.pack.turns[state.bound] if state.bound < len(state.pack.turns) else None,
    }


def cities_page(ask: Ask[State]) -> Context:
    groups = [
        group | {"cities": [(city, make_up(city), sum(city.values)) for city in group["cities"]]}
        for group in long_forms.by_district(ask.state)
    ]
    return {**_common(ask), "groups": groups, "unentered": ask.state.unentered, "forms": forms(ask)}


def city_page(ask: Ask[State]) -> Context | None:
    if not (city := ask.state.cities.get(ask.item)):
        return None
    form = Form(ask.typed if ask.posted else city.model_dump(), ask.posted)
    return {**_common(ask), "city": city, "form": form, "added": city.id in gazetteer.added_cities(ask.state)}


def front_page(ask: Ask[State]) -> Context:
    return {**_common(ask), **long_forms.front(ask, bonuses=True)}


def penalties_page(ask: Ask[State]) -> Context:
    return {**_common(ask), **long_forms.rear(ask)}


def _victory_calculator(state: State) -> str:
    counted_from = {"campaign": 0, "last_turn": len(state.pack.turns) - 1, "none": len(state.losses)}
    return shared.victory_calculator(
        territory=scoring.total(scoring.territory(state)),
        soviet_losses=sum(each.soviet for each in state.losses),
        axis_losses=sum(each.axis for each in state.losses[counted_from[state.rules.axis_losses_at_end] :]),
    )


def score_page(ask: Ask[State]) -> Context:
    state, common = ask.state, _common(ask)
    return {
        **common,
        "calculator": _victory_calculator(state),
        "chart": _chart(state, common["game"]),
        "rows": list(zip(state.pack.turns, common["game"].turns, strict=False)),
        "soviet_losses": sum(each.soviet for each in state.losses),
        "axis_losses": sum(each.axis for each in state.losses),
        "levels": instability.spans(state.pack, "levels"),
    }


def losses_page(ask: Ask[State]) -> Context | None:
    number = whole_number(ask.item) or 0
    if not 1 <= number <= len(ask.state.losses):
        return None
    form = Form(ask.typed if ask.posted else ask.state.losses[number - 1].model_dump(), ask.posted)
    return {**_common(ask), "number": number, "turn": ask.state.pack.turn(number), "form": form}


def rules_page(ask: Ask[State]) -> Context:
    pack = ask.state.pack
    return {
        "pack": pack,
        "rules": ask.state.rules,
        "levels": instability.spans(pack, "levels"),
        "surrender": instability.spans(pack, "surrender"),
        "house_rules": list(house_rules.in_words(BarbarossaHouseRules, ask.state.rules)),
    }


PAGES: dict[str, Page[State]] = {
    "": Page("board_games/barbarossa/turn.html", turn_page, gettext_noop("Turn"), live=True, read=long_forms.read),
    "cities": Page("board_games/barbarossa/cities.html", cities_page, gettext_noop("Cities")),
    "cities/*": Page("board_games/barbarossa/city.html", city_page),
    "penalties": Page("board_games/barbarossa/penalties.html", penalties_page, under="", read=long_forms.read),
    "score": Page("board_games/barbarossa/score.html", score_page, gettext_noop("Score"), live=True),
    "front": Page("board_games/barbarossa/front.html", front_page, under="score", read=long_forms.read),
    "losses/*": Page("board_games/barbarossa/losses.html", losses_page, under="score"),
    "rules": Page("board_games/barbarossa/rules.html", rules_page, gettext_noop("Rules"), name=gettext_noop("Rules")),
    "calculators": shared.CALCULATORS_PAGE,
}
