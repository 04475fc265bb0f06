"""The `ClubNight` of a pin campaign."""

from scenarios.battles.night import ProposedNight
from scenarios.core.club_night import ClubNight, Pairings
from scenarios.pin_campaign.night import proposal
from scenarios.pin_campaign.pages import wall
from scenarios.pin_campaign.views import desk, umpire_steps

CLUB_NIGHT = ClubNight(
    outstanding=desk.outstanding,
    steps=umpire_steps.steps,
    wall=wall.wall,
    wall_template="pin_campaign/wall.html",
    pairings=Pairings(proposal.propose, ProposedNight),
)
