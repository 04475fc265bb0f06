"""The `Scenario` for a conquest."""

from scenarios.battles.actions import SystemAction
from scenarios.battles.night import ProposedNight
from scenarios.battles.season import Tables
from scenarios.conquest import apply, board, rules, sample, state
from scenarios.conquest.authoring import AUTHORING, examining
from scenarios.conquest.corrections import replay
from scenarios.conquest.corrections.differences import Comparison
from scenarios.conquest.house_rules import house_rules_for
from scenarios.conquest.messages import actions, events
from scenarios.conquest.night import partners, proposal
from scenarios.conquest.offers import offers
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.pages import PAGES, wall
from scenarios.conquest.pages.chronicle import CHRONICLE
from scenarios.conquest.play import joining
from scenarios.conquest.views import campaign_view, desk
from scenarios.conquest.views.battle_view import ConquestBattle, stored_battle_view
from scenarios.conquest.views.narrate import narrate
from scenarios.conquest.views.own_lists import OwnArmyLists, own_lists
from scenarios.conquest.views.preview import preview
from scenarios.conquest.views.todo import todo
from scenarios.core.club_night import ClubNight, Pairings
from scenarios.core.contract import Corrections, SamplePlay, Scenario, Theatre
from scenarios.core.i18n import capital

TABLES = Tables[state.State, state.Battle](
    proposal.propose,
    actions.ConquestBookNight,
    partners.name_partners,
    partners.misfit,
    partners.partners_in,
)
SCENARIO = Scenario[state.State](
    id="conquest",
    shipped_pack=lambda: PRESETS["two-sided-front"].pack(0),
    presets=PRESETS,
    pack_type=ConquestPack,
    admit_pack=examining.admit,
    authoring=AUTHORING,
    house_rules=house_rules_for,
    state_type=state.State,
    state_version=7,
    view_type=campaign_view.ConquestView,
    actions=actions.Sent,
    system_actions=SystemAction | actions.SeatPartners,
    events=events.Stored,
    start=state.start,
    check=rules.check,
    decide=rules.decide,
    apply=apply.apply,
    due=rules.due,
    first=rules.first,
    corrections=Corrections(replay.check, replay.topic, replay.revise, replay.redo, Comparison, replay.trace),
    view=campaign_view.view,
    todo=todo,
    offers=offers,
    preview=preview,
    narrate=narrate,
    sides=joining.sides,
    pages=PAGES,
    stage=lambda game, bound: f"{capital(game.bound_word)} {bound}",
    bound_word=lambda game: game.bound_word,
    club_night=ClubNight(
        outstanding=desk.outstanding,
        steps=desk.steps,
        wall=wall.wall,
        wall_template="conquest/wall.html",
        pairings=Pairings(proposal.propose, ProposedNight),
        season=TABLES.season,
    ),
    sample=SamplePlay(sample.sides_for, sample.evening),
    theatre=Theatre(
        board=lambda game: game.pack.board,
        boards=board.boards,
        situation=board.situation,
        pins=board.pin_records,
        battles=board.battle_records,
        battle_view=stored_battle_view,
        battle_view_type=ConquestBattle,
        chronicle=CHRONICLE,
        own_lists=own_lists,
        own_lists_type=OwnArmyLists,
    ),
)
