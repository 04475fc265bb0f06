"""A booked night, in the history."""

from scenarios.battles import night
from scenarios.core.i18n import listed, ngettext
from scenarios.core.people import Names
from scenarios.core.presentation import Line
from scenarios.pin_campaign.messages.night import NightBooked


def night_booked(event: NightBooked, names: Names) -> Line:
    text = night.night_booked(len(event.present), event.battles, ahead=event.ahead)
    idle = [names[player].name for player in event.sitting_out]
    detail = ngettext("{names} sits out.", "{names} sit out.", len(idle), names=listed(idle)) if idle else ""
    return Line(text=text, detail=detail, link="battles/")
