"""The pages of a conquest. The templates are in templates/conquest/."""

from scenarios.conquest.pages import (
    battles,
    booking,
    briefing,
    front,
    lists,
    night,
    purchases,
    rules_text,
    rulings,
    standings,
    throws,
)
from scenarios.conquest.state import State
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.presentation import Page


def _closing(state: State) -> str:
    return _("Close the {round}", round=state.bound_word)


PAGES: dict[str, Page[State]] = {
    "": Page("conquest/front.html", front.front, tab=front.tab_name, live=True),
    "places": Page("conquest/places.html", front.places, under="", live=True),
    "places/*": Page("conquest/place.html", front.place, under="", live=True),
    "purchases": Page("conquest/purchases.html", purchases.purchases, under="", desk=purchases.tool_name),
    "throws": Page("conquest/throws.html", throws.throws, under="", desk=throws.tool_name, read=rulings.read_whose),
    "pairings": Page(
        "conquest/pairings.html",
        night.pairings,
        takes_replies=True,
        under="desk",
        read=night.read_pairings,
        desk=gettext_noop("Pair the night"),
    ),
    "briefings": Page("conquest/briefings.html", briefing.briefings, under="desk", desk=gettext_noop("All briefings")),
    "book": Page(
        "conquest/book.html", booking.book, under="battles", read=booking.read, desk=gettext_noop("Book a battle")
    ),
    "played": Page(
        "conquest/book.html",
        booking.played,
        under="battles",
        read=booking.read,
        desk=gettext_noop("Enter a played battle"),
    ),
    "battles": Page("conquest/battles.html", battles.listing, tab=gettext_noop("Battles"), live=True),
    "battles/*": Page("conquest/battle.html", battles.battle, live=True),
    "battles/*/report": Page("conquest/report.html", battles.report, read=battles.read_result, kept=True),
    "battles/*/list": Page(
        "conquest/list.html", lists.force_list, read=lists.read_list, shortfall=lists.shortfall, takes_spreadsheets=True
    ),
    "battles/*/briefing": Page("conquest/briefing.html", briefing.briefing),
    "battles/*/amend": Page("conquest/amend.html", battles.amend, read=battles.read_amendment),
    "battles/*/void": Page("conquest/void.html", battles.amend),
    "corrections": Page(
        "conquest/corrections.html",
        battles.corrections,
        under="dispatches",
        purpose="mend",
        desk=gettext_noop("Correct a battle"),
    ),
    "rulings": Page(
        "conquest/rulings.html", rulings.index, under="desk", purpose="mend", desk=gettext_noop("Make a ruling")
    ),
    "rulings/*": Page("conquest/ruling.html", rulings.ruling, read=rulings.read_whose),
    "close": Page("conquest/close.html", battles.close, under="desk", live=True, desk=_closing),
    "end": Page(
        "conquest/close.html",
        battles.end,
        under="desk",
        live=True,
        purpose="finish",
        desk=gettext_noop("End the campaign"),
    ),
    "standings": Page("conquest/standings.html", standings.standings, tab=gettext_noop("Standings"), live=True),
    "sides/*": Page("conquest/statement.html", standings.side, under="standings", live=True),
    "people/*": Page("conquest/statement.html", standings.person, under="standings", live=True),
    "rules": Page("conquest/rules.html", rules_text.page, tab=gettext_noop("Rules")),
}
