"""A sample campaign, played through the real rules by people with no accounts."""

from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from campaign import founding, ledger, roster
from campaign.models import Campaign
from scenarios.pin_campaign import sample
from scenarios.registry import SCENARIOS

SCENARIO = SCENARIOS["poland-1939"]


@transaction.atomic
def play(*, players: int, bounds: int, seed: int, tonight: bool, map: str = "", slug: str = "") -> Campaign:
    name, rules = _("Sample campaign"), {"map": map} if map else {}
    campaign = founding.found(SCENARIO, name, _("Umpire"), house_rules=rules, public=True, slug=slug)
    chance = Random(seed)
    with ledger.writing(campaign.pk) as book:
        for number, side in enumerate(sample.sides_for(book.state, players)):
            player = roster.enlist_in(book, str(number), side)
            player.guest_name = player.titles[side][:40]
            player.save()
        actors = {player.number: book.as_player(player) for player in book.roster}
        for whole in [True] * bounds + [False] * tonight:
            # The seed decides the dice too. Nobody has seen this bound's hash yet, so nothing is swapped.
            campaign.seals.filter(number=book.campaign.seal).update(secret=chance.randbytes(32).hex())
            for who, action in sample.evening(lambda: book.state, chance, whole=whole):
                book.take(action, actors[who or book.roster[0].number])
                book.drain()
    return book.campaign
