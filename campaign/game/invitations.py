"""Invitation links, by which a member joins a campaign or claims a place in it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.game import roster
from campaign.game.ledger import Ledger, writing
from campaign.models import Invitation, Player
from scenarios.common.actions import ClaimPlace
from scenarios.core.messages import Objection, Refusal


def find(code: str) -> Invitation | None:
    live = Invitation.objects.filter(code=code, expires__gt=timezone.now(), campaign__deleted=None)
    return live.select_related("campaign", "player").first()


def link(campaign_id: int, player: Player | None = None, *, replace: bool = False) -> Invitation:
    """Return the invitation to join, or to claim one player's place. One that has expired is replaced."""
    with writing(campaign_id):
        links = Invitation.objects.filter(campaign_id=campaign_id, player=player)
        (links if replace else links.filter(expires__lte=timezone.now())).delete()
        return links.first() or Invitation.objects.create(campaign_id=campaign_id, player=player)


def follow(invitation: Invitation, member: Member, side: str = "", title: str = "") -> None:
    """Let a member in. `side` is needed only where he has yet to choose one, and there are sides to choose."""
    with writing(invitation.campaign_id) as ledger:
        # It may have gone with someone who was being taken out as this request waited for the lock.
        if not Invitation.objects.filter(pk=invitation.pk).exists():
            raise Refusal(Objection("state", None, _("This link has just been used, or replaced.")))
        if invitation.player_id:
            _claim(ledger, next(each for each in ledger.roster if each.pk == invitation.player_id), member)
        else:
            _join(ledger, member, side, title)


def _claim(ledger: Ledger, place: Player, member: Member) -> None:
    if roster.place_of(ledger, member):
        raise Refusal(Objection("state", None, _("You have a place in this campaign already.")))
    if place.former_member_id == member.pk or (place.guest_name and not place.former_member_id):
        _occupy(ledger, place, member)
    else:
        # It was another member's, whose name stays on what he did.
        roster.swap(ledger, place, place, roster.new_place(ledger, member))


def _join(ledger: Ledger, member: Member, side: str, title: str) -> None:
    place = roster.place_of(ledger, member)
    settled = place is not None and place.accepted
    if place is None and (place := roster.former_place_of(ledger.roster, member)):
        _occupy(ledger, place, member)
    elif place is None:
        roster.refuse_if_kept_for(ledger, member)
        place = roster.new_place(ledger, member)
    ledger.accept(member.pk)
    keeps_his_command = roster.plays(ledger, place.number) and side in ("", roster.side_of(ledger, place.number))
    if settled or not keeps_his_command:
        roster.join(ledger, place, side, title)


def _occupy(ledger: Ledger, place: Player, member: Member) -> None:
    Invitation.objects.filter(player=place).delete()
    place.member, place.former_member, place.guest_name, place.accepted = member, None, "", True
    place.save()
    ledger.take(ClaimPlace(place=place.number), ledger.as_player(place))
