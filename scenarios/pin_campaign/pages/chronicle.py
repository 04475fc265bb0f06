"""The standings and the battles as rows of a spreadsheet, and who fought each battle."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.battles.chronicle import encounters, fighters
from scenarios.core.chronicle import Chronicle, CsvRow, CsvRows
from scenarios.core.i18n import _
from scenarios.core.people import Viewer
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.pack import ROLES
from scenarios.pin_campaign.pages import gazette
from scenarios.pin_campaign.pages.standings import ranked
from scenarios.pin_campaign.state import State
from scenarios.pin_campaign.views.battle_view import BattleView, stored_battle_view


def standings(state: State, viewer: Viewer) -> CsvRows:
    rows: list[CsvRow] = [[_("Role"), _("Place"), _("Command"), _("Player"), _("Side"), _("Stance")]]
    rows[0] += [_("Pins"), _("Won"), _("Lost"), _("Tied"), _("Retaken"), _("Awards")]
    for role, invaders in ((_("Invader"), True), (_("Defender"), False)):
        for each in ranked(state, viewer, invaders=invaders):
            side = state.pack.side[each.side].adjective
            who: CsvRow = [role, each.place, each.title, each.name, side, each.stance_text]
            awards = ", ".join(award.name for award in each.awards)
            rows.append([*who, each.pins, each.wins, each.losses, each.ties, each.retaken, awards])
    return rows


def battles(state: State, stored: Sequence[Mapping[str, Any]], viewer: Viewer) -> CsvRows:
    header: CsvRow = [_("Battle"), _("Bound"), _("Town"), _("Kind"), _("Status")]
    header += [_("Invader"), _("Invader's players"), _("Invader's side"), _("Invader's points"), _("Invader's score")]
    header += [_("Defender"), _("Defender's players"), _("Defender's side"), _("Defender's points")]
    header += [_("Defender's score"), _("Winner"), _("Outcome"), _("Awards"), _("Conceded by")]
    return [header, *(_battle(state, stored_battle_view(state, facts, viewer)) for facts in stored)]


def _battle(state: State, battle: BattleView) -> CsvRow:
    row: CsvRow = [battle.id, battle.bound, battle.town_name, phrases.kind(battle.kind), battle.status_text]
    for role in ROLES:
        seat = battle.seats[role]
        row += [seat.title, ", ".join((seat.name, *seat.partner_names)), state.pack.side[seat.side].adjective]
        row += [seat.allowance, battle.score[role] if battle.score else None]
    winner = battle.seats[battle.winner].title if battle.winner else ""
    outcome = phrases.outcome(state, battle.outcome) if battle.outcome else ""
    conceded = battle.seats[battle.result.conceded].title if battle.result and battle.result.conceded else ""
    return [*row, winner, outcome, ", ".join(award.name for award in battle.won), conceded]


CHRONICLE = Chronicle[State](
    gazette_template="pin_campaign/gazette.html",
    chronicle_template="pin_campaign/chronicle.html",
    gazette=gazette.gazette,
    headline=gazette.headline,
    fighters=fighters,
    encounters=encounters,
    standings=standings,
    battles=battles,
)
