"""Who is in a campaign: enlisting, invitations, kept places and the names of commands."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import ledger, stored
from campaign.accounts.models import Member
from campaign.models import Invitation, Player
from scenarios.maps import Side
from scenarios.messages import Join, Objection, Refusal

MOST_PLAYERS = 500


def enlist(campaign_id: int, who: Member | str, side: str, title: str = "") -> Player:
    """Text stands for someone with no account. The caller has checked the invitation, or that an umpire asks."""
    with ledger.writing(campaign_id) as book:
        return enlist_in(book, who, side, title)


def enlist_in(book: ledger.Ledger, who: Member | str, side: str, title: str = "") -> Player:
    player = _place(book, who)
    book.take(Join(player=player.number, side=side), book.as_player(player))
    offer = next(each for each in book.scenario.sides(book.state) if each.side.id == side)
    taken = _titles(book, but=player)
    for each, suggestions in offer.commands.items():
        chosen = title if title and each.id == side else _unused(each, suggestions, taken)
        _claim_title(chosen, taken, "title")
        player.titles[each.id] = chosen
    player.save()
    return player


def rename(campaign_id: int, number: int, titles: Mapping[str, str]) -> None:
    with ledger.writing(campaign_id) as book:
        player = next(each for each in book.roster if each.number == number)
        taken = _titles(book, but=player)
        for side in player.titles:
            player.titles[side] = titles.get(side, player.titles[side])
            _claim_title(player.titles[side], taken, side)
        player.save()
        book.changed = True


def claim(invitation: Invitation, member: Member) -> None:
    with ledger.writing(invitation.campaign_id) as book:
        if any(player.member_id == member.pk for player in book.roster):
            raise Refusal(Objection("state", None, _("You have a place in this campaign already.")))
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal(Objection("state", None, _("This place has just been claimed, or its link replaced.")))
        Player.objects.filter(pk=invitation.player_id or 0).update(member=member, guest_name="")
        book.changed = True


def find_invitation(code: str) -> Invitation | None:
    live = Invitation.objects.filter(code=code, expires__gt=timezone.now())
    return live.select_related("campaign", "player").first()


def invitation(campaign_id: int, player: Player | None = None, *, replace: bool = False) -> Invitation:
    """The link to join, or to claim one player's place. One that has expired is replaced."""
    with ledger.writing(campaign_id):
        links = Invitation.objects.filter(campaign_id=campaign_id, player=player)
        (links if replace else links.filter(expires__lte=timezone.now())).delete()
        return links.first() or Invitation.objects.create(campaign_id=campaign_id, player=player)


def _place(book: ledger.Ledger, who: Member | str) -> Player:
    if isinstance(who, Member):
        if known := next((player for player in book.roster if player.member_id == who.pk), None):
            return known
        if who.username.casefold() in (player.guest_name.casefold() for player in book.roster):
            text = _("A place is kept for %(name)s already. The umpire has the link that claims it.")
            raise Refusal(Objection("state", None, text % {"name": who.username}))
    elif who.casefold() in (person.name.casefold() for person in stored.names_of(book.roster).people.values()):
        raise Refusal(Objection("state", None, _("%(name)s is in this campaign already.") % {"name": who}, "name"))
    if len(book.roster) >= MOST_PLAYERS:
        raise Refusal(Objection("state", None, _("A campaign holds %(most)d people at most.") % {"most": MOST_PLAYERS}))
    player = Player(campaign=book.campaign, number=book.roster[-1].number + 1)
    player.member, player.guest_name = (who, "") if isinstance(who, Member) else (None, who)
    book.roster.append(player)
    return player


def _titles(book: ledger.Ledger, but: Player) -> set[str]:
    return {title.casefold() for player in book.roster if player is not but for title in player.titles.values()}


def _claim_title(title: str, taken: set[str], field: str) -> None:
    if title.casefold() in taken:
        text = _("Another command is called %(title)s. Choose a different name.") % {"title": title}
        raise Refusal(Objection("state", None, text, field))
    taken.add(title.casefold())


def _unused(side: Side, suggestions: Sequence[str], taken: set[str]) -> str:
    numbered = (_("%(side)s command %(number)d") % {"side": side.adjective, "number": n} for n in count(1))
    return next(title for title in chain(suggestions, numbered) if title.casefold() not in taken)
