"""Lets a member accept a place in a campaign, and takes him out of one."""

from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.club.nights import schedule
from campaign.game import roster
from campaign.game.ledger import Ledger, writing
from campaign.models import Campaign, Player
from scenarios.common.actions import TakeOut
from scenarios.core.messages import Leave, Objection, Refusal


def accept(campaign_id: int, member_id: int | None) -> None:
    with writing(campaign_id) as ledger:
        ledger.actor(member_id)
        ledger.accept(member_id)


def take_out(campaign_id: int, by: int | None, number: int, *, leave: bool = False) -> None:
    """Make a member an outsider again, at his own wish or an umpire's. His place stays, with no account.

    With `leave` its command also stops playing. A place that has no account loses its claim link and umpire's rights.
    """
    with writing(campaign_id) as ledger:
        viewer, player = ledger.actor(by), roster.numbered(ledger, number)
        if not viewer.acts_for(number):
            raise Refusal(Objection("who", None, _("Only the umpire can take someone else out of the campaign.")))
        actor = player if player.member_id == by else roster.acting_umpire(ledger, by)
        if player.member_id is None:
            ledger.campaign.invitations.filter(player=player).delete()
        elif actor is not player:
            _replace_members_links(ledger.campaign)
        # Nobody is bound to a job that he never agreed to.
        is_last = player.umpire and not roster.other_umpires(ledger, player)
        if is_last and (player.accepted or not _appoint_successor(ledger, player)):
            raise roster.last_umpire_refusal()
        _vacate(ledger, player, actor, leave=leave)


def withdraw(campaign_id: int, member: Member, *, leave: bool, expelled: bool = False) -> None:
    """Take a member out of a campaign without ever refusing. If he was the last umpire, another is found."""
    with writing(campaign_id) as ledger:
        if expelled:
            _replace_members_links(ledger.campaign)
        if player := roster.place_of(ledger, member):
            if player.umpire and not roster.other_umpires(ledger, player):
                _appoint_successor(ledger, player)
            _vacate(ledger, player, player, leave=leave)


def _vacate(ledger: Ledger, player: Player, actor: Player, *, leave: bool) -> None:
    if leave and roster.plays(ledger, player.number) and not ledger.state.ended:
        ledger.take(Leave(player=player.number), ledger.as_player(actor))
    if player.umpire:
        roster.change_umpire(ledger, player, actor, umpire=False)
    if player.member:
        ledger.take(TakeOut(place=player.number), ledger.as_player(actor))
        player.member, player.former_member, player.accepted = None, player.member, True
        player.save()


def _replace_members_links(campaign: Campaign) -> None:
    """End the links with which a former member could get in, or read. A new invitation is made when it is asked for."""
    campaign.invitations.filter(player=None).delete()
    if not campaign.public:
        schedule.replace_feed(campaign.pk)


def _appoint_successor(ledger: Ledger, last: Player) -> bool:
    """Make an umpire of the longest-standing member who still plays, or else an owner. Return whether one was found."""
    playing = [p for p in ledger.roster if p.member_id and p is not last and roster.plays(ledger, p.number)]
    heir = min(playing, key=lambda each: (not each.accepted, each.pk), default=None)
    owners = Member.objects.filter(is_superuser=True).exclude(pk=last.member_id or 0).order_by("pk")
    if heir is None and (owner := owners.first()):
        heir = roster.place_of(ledger, owner) or roster.new_place(ledger, owner, accepted=False)
    if heir:
        roster.change_umpire(ledger, heir, last, umpire=True)
    return heir is not None
