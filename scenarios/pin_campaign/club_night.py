"""The `ClubNight` of a pin campaign."""

from scenarios.battles.night import ProposedNight
from scenarios.battles.season import Tables
from scenarios.core.club_night import ClubNight, Pairings
from scenarios.pin_campaign.messages.night import BookNight
from scenarios.pin_campaign.night import doubles, proposal
from scenarios.pin_campaign.pages import wall
from scenarios.pin_campaign.state import Battle, State
from scenarios.pin_campaign.views import desk, umpire_steps

TABLES = Tables[State, Battle](proposal.propose, BookNight, doubles.name_partners, doubles.misfit, doubles.partners_in)
CLUB_NIGHT = ClubNight(
    outstanding=desk.outstanding,
    steps=umpire_steps.steps,
    wall=wall.wall,
    wall_template="pin_campaign/wall.html",
    pairings=Pairings(proposal.propose, ProposedNight),
    season=TABLES.season,
)
