"""The pages of a pin campaign. The templates are in templates/pin_campaign/."""

from scenarios.core.i18n import gettext_noop
from scenarios.core.presentation import Page
from scenarios.pin_campaign.pages import (
    battles,
    booking,
    briefing,
    corrections,
    front,
    importing,
    lists,
    night,
    reference,
    reporting,
    rulings,
    standings,
    umpiring,
)
from scenarios.pin_campaign.state import State

PAGES: dict[str, Page[State]] = {
    "": Page("pin_campaign/map.html", front.map_page, tab=gettext_noop("Map"), live=True),
    "towns": Page("pin_campaign/towns.html", front.towns, under="", live=True),
    "towns/*": Page("pin_campaign/town.html", front.town, under="", live=True),
    "jump-off": Page("pin_campaign/jump_off.html", booking.jump_off, under=""),
    "pairings": Page(
        "pin_campaign/pairings.html",
        night.pairings,
        takes_replies=True,
        under="desk",
        read=night.read_pairings,
        desk=gettext_noop("Pair the night"),
    ),
    "briefings": Page(
        "pin_campaign/briefings.html", briefing.briefings, under="desk", desk=gettext_noop("All briefings")
    ),
    "book": Page("pin_campaign/book.html", booking.book, under="battles", desk=gettext_noop("Book a battle")),
    "played": Page(
        "pin_campaign/played.html",
        reporting.played,
        under="battles",
        read=reporting.read_played,
        desk=gettext_noop("Enter a played battle"),
    ),
    "battles": Page("pin_campaign/battles.html", battles.listing, tab=gettext_noop("Battles"), live=True),
    "battles/*": Page("pin_campaign/battle.html", battles.battle, live=True),
    "battles/*/report": Page("pin_campaign/report.html", reporting.report, read=reporting.read_report, kept=True),
    "battles/*/list": Page("pin_campaign/list.html", lists.force_list, read=lists.read_list, shortfall=lists.shortfall),
    "battles/*/import": Page(
        "pin_campaign/import.html", importing.preview, read=importing.read, takes_spreadsheets=True
    ),
    "battles/*/briefing": Page("pin_campaign/briefing.html", briefing.briefing),
    "limits": Page(
        "pin_campaign/limits.html",
        lists.limits,
        under="rules",
        read=lists.read_limits,
        purpose="mend",
        desk=gettext_noop("Limits on lists"),
    ),
    "battles/*/amend": Page("pin_campaign/amend.html", reporting.amend, read=reporting.read_amendment),
    "battles/*/void": Page("pin_campaign/void.html", reporting.amend),
    "battles/*/points": Page("pin_campaign/amend_points.html", corrections.points),
    "battles/*/dice": Page("pin_campaign/amend_roll.html", corrections.dice),
    "battles/*/allowances": Page("pin_campaign/allowances.html", rulings.allowances),
    "corrections": Page(
        "pin_campaign/corrections.html",
        corrections.record,
        under="dispatches",
        purpose="mend",
        desk=gettext_noop("Correct a battle"),
    ),
    "rulings": Page(
        "pin_campaign/rulings.html", rulings.index, under="desk", purpose="mend", desk=gettext_noop("Make a ruling")
    ),
    "rulings/*": Page("pin_campaign/ruling.html", rulings.ruling),
    "close": Page(
        "pin_campaign/close.html", umpiring.close, under="desk", live=True, desk=gettext_noop("Close the bound")
    ),
    "end": Page(
        "pin_campaign/close.html",
        umpiring.end,
        under="desk",
        live=True,
        purpose="finish",
        desk=gettext_noop("End the campaign"),
    ),
    "standings": Page("pin_campaign/standings.html", standings.standings, tab=gettext_noop("Standings"), live=True),
    "people/*": Page("pin_campaign/person.html", standings.person, under="standings", live=True),
    "commands/*": Page("pin_campaign/command.html", standings.command, under="standings", live=True),
    "result": Page("pin_campaign/result.html", standings.result, under="standings"),
    "rules": Page("pin_campaign/rules.html", reference.rules, tab=gettext_noop("Rules")),
}
