"""A pin campaign's club night, as the contract asks for it."""

from scenarios.club_night import ClubNight, Pairings
from scenarios.pin_campaign.night import desk, proposal, steps, wall

CLUB_NIGHT = ClubNight(
    outstanding=desk.outstanding,
    steps=steps.steps,
    wall=wall.wall,
    wall_template="pin_campaign/wall.html",
    pairings=Pairings(proposal.propose, proposal.ProposedNight),
)
