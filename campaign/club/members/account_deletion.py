"""Deletes an account. What its member did in a campaign stands under his place's number, and his name goes.

The name goes from all that the product writes. What other people typed is theirs, and is never rewritten.
"""

import re

from django.db import transaction
from django.db.models import Q

from campaign.accounts import owners
from campaign.accounts.models import Member
from campaign.club.members import membership
from campaign.club.stories.models import erase_contributions
from campaign.game import serialize
from campaign.game.ledger import Ledger, writing
from campaign.models import Player
from scenarios.common.places import number_now
from scenarios.core import titles


@transaction.atomic
def erase(member: Member, *, expelled: bool = False) -> None:
    """Delete an account. If he is `expelled` by an owner, the invitations that he knew go too."""
    owners.keep_another(member)
    places = Player.objects.filter(Q(member=member) | Q(former_member=member))
    erase_contributions(member.pk)
    for campaign_id in sorted(set(places.values_list("campaign", flat=True))):
        membership.withdraw(campaign_id, member, leave=True, expelled=expelled)
        with writing(campaign_id) as ledger:
            for place in ledger.roster:
                if place.former_member_id == member.pk:
                    _make_nameless(ledger, place, member.username)
            ledger.forget_quoted_lines()
            ledger.changed = True
    member.delete()


def _make_nameless(ledger: Ledger, place: Player, name: str) -> None:
    """Empty a place's name. A command that was called after him gets a new one, even if he has handed it on."""
    # As a whole word in any case, so that it is found in “Ney's Corps” and not in “Orkney Corps”.
    named = re.compile(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", re.IGNORECASE)
    handed = ledger.state.oversight.hand_overs
    held = {each.place for at, each in enumerate(handed, 1) if number_now(each.giver, handed[at:]) == place.number}
    place.guest_name, place.former_member = "", None
    for each in ledger.roster:
        if each is place or each.number in held:
            names, sides = serialize.names_of(ledger.roster), ledger.scenario.sides(ledger.state)
            each.titles = titles.replaced(each.number, names, sides, named)
            each.save()
