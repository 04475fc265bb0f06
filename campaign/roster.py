"""Who is in a campaign: enlisting, invitations, kept places, hand-overs and umpires."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import ledger, stored
from campaign.accounts.models import Member
from campaign.models import Invitation, Player
from scenarios import titles
from scenarios.common.actions import ClaimPlace, HandOn, SetUmpire
from scenarios.messages import Join, Leave, Objection, Refusal

MOST_PLAYERS = 500


def enlist(campaign_id: int, who: Member | str, side: str, title: str = "") -> Player:
    """Text stands for someone with no account. The caller has checked the invitation, or that an umpire asks."""
    with ledger.writing(campaign_id) as book:
        return enlist_in(book, who, side, title)


def enlist_in(book: ledger.Ledger, who: Member | str, side: str, title: str = "") -> Player:
    player = _place(book, who)
    _join(book, player, side, title)
    return player


def rename(campaign_id: int, number: int, wanted: Mapping[str, str]) -> None:
    with ledger.writing(campaign_id) as book:
        player = _numbered(book, number)
        player.titles = titles.renamed(number, stored.names_of(book.roster), wanted)
        player.save()
        book.changed = True


def claim(invitation: Invitation, member: Member) -> None:
    with ledger.writing(invitation.campaign_id) as book:
        if any(player.member_id == member.pk for player in book.roster):
            raise Refusal(Objection("state", None, _("You have a place in this campaign already.")))
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal(Objection("state", None, _("This place has just been claimed, or its link replaced.")))
        player = next(each for each in book.roster if each.pk == invitation.player_id)
        player.member, player.guest_name = member, ""
        player.save()
        book.take(ClaimPlace(place=player.number), book.as_player(player))


def find_invitation(code: str) -> Invitation | None:
    live = Invitation.objects.filter(code=code, expires__gt=timezone.now())
    return live.select_related("campaign", "player").first()


def invitation(campaign_id: int, player: Player | None = None, *, replace: bool = False) -> Invitation:
    """The link to join, or to claim one player's place. One that has expired is replaced."""
    with ledger.writing(campaign_id):
        links = Invitation.objects.filter(campaign_id=campaign_id, player=player)
        (links if replace else links.filter(expires__lte=timezone.now())).delete()
        return links.first() or Invitation.objects.create(campaign_id=campaign_id, player=player)


def bring_back(campaign_id: int, member_id: int | None, number: int, side: str) -> None:
    with ledger.writing(campaign_id) as book:
        _umpire(book, member_id)
        _join(book, _numbered(book, number), side)


def hand_on(campaign_id: int, member_id: int | None, number: int, who: Member | str) -> Player:
    """Two people change numbers, so that the place keeps its history and each keeps what he wrote."""
    with ledger.writing(campaign_id) as book:
        actor, giver = _umpire(book, member_id), _numbered(book, number)
        if who in (giver.member, giver.guest_name):
            return giver
        side = _side_of(book, number)
        if side is None:
            raise Refusal(Objection("state", None, _("That player has no command to hand on."), "player"))
        taker = _place(book, who)
        if _side_of(book, taker.number):
            text = _("%(name)s has a command of his own. Nobody can hold two.") % {"name": who}
            raise Refusal(Objection("state", None, text, "name"))
        known_as, spare = (taker.number, book.roster[-1].number + 1) if taker.pk else (None, taker.number)
        book.take(HandOn(place=number, giver=spare, taker=known_as, umpire=taker.umpire), book.as_player(actor))
        Invitation.objects.filter(player=giver).delete()
        giver.number, taker.number, giver.titles, taker.titles = spare, number, {}, giver.titles
        giver.save()
        taker.save()
        if known_as:
            # Entries still name that number, so its place stays on the roster, empty.
            Player.objects.create(campaign=book.campaign, number=known_as)
        if not (book.state.ended or _plays(book, number)):
            _join(book, taker, side)
        return taker


def set_umpire(campaign_id: int, member_id: int | None, who: Member, *, umpire: bool) -> None:
    with ledger.writing(campaign_id) as book:
        actor, player = _umpire(book, member_id), _place(book, who)
        if player.umpire == umpire:
            return
        if not umpire and not _other_umpires(book, player):
            text = _("A campaign needs an umpire. Make someone else one first.")
            raise Refusal(Objection("state", None, text))
        _set_umpire(book, player, actor, umpire=umpire)


def withdraw(campaign_id: int, member: Member) -> None:
    """Parts a member from his place for good. The last umpire's job goes to whoever has been here longest."""
    with ledger.writing(campaign_id) as book:
        player = next((each for each in book.roster if each.member_id == member.pk), None)
        if player is None:
            return
        if _plays(book, player.number) and not book.state.ended:
            book.take(Leave(player=player.number), book.as_player(player))
        if player.umpire:
            heirs = [each for each in book.roster if each.member_id and each is not player]
            if heirs and not _other_umpires(book, player):
                _set_umpire(book, heirs[0], player, umpire=True)
            _set_umpire(book, player, player, umpire=False)
        player.member, book.changed = None, True
        player.save()


def _join(book: ledger.Ledger, player: Player, side: str, title: str = "") -> None:
    book.take(Join(player=player.number, side=side), book.as_player(player))
    book.name_commands(player, title)


def _set_umpire(book: ledger.Ledger, player: Player, actor: Player, *, umpire: bool) -> None:
    book.take(SetUmpire(player=player.number, umpire=umpire), book.as_player(actor))
    player.umpire = umpire
    player.save()


def _umpire(book: ledger.Ledger, member_id: int | None) -> Player:
    """Asked under the lock, so that two umpires cannot dismiss each other."""
    actor = book.actor(member_id)
    if not actor.umpire or actor.player is None:
        raise Refusal(Objection("who", None, _("Only the umpire can do that.")))
    return _numbered(book, actor.player)


def _other_umpires(book: ledger.Ledger, player: Player) -> list[Player]:
    return [each for each in book.roster if each.umpire and each.member_id and each is not player]


def _numbered(book: ledger.Ledger, number: int) -> Player:
    for player in book.roster:
        if player.number == number:
            return player
    raise Refusal(Objection("unknown", None, _("There is no such player.")))


def _plays(book: ledger.Ledger, number: int) -> bool:
    return any(number in each.players for each in book.scenario.sides(book.state))


def _side_of(book: ledger.Ledger, number: int) -> str | None:
    """The side of his command, even if he has left it."""
    sides = book.scenario.sides(book.state)
    return next((each.side.id for each in sides if number in (*each.players, *each.left)), None)


def _place(book: ledger.Ledger, who: Member | str) -> Player:
    if isinstance(who, Member):
        if known := next((player for player in book.roster if player.member_id == who.pk), None):
            return known
        if who.username.casefold() in (player.guest_name.casefold() for player in book.roster):
            text = _("A place is kept for %(name)s already. The umpire has the link that claims it.")
            raise Refusal(Objection("state", None, text % {"name": who.username}))
    elif guest := next((player for player in book.roster if player.guest_name.casefold() == who.casefold()), None):
        if _plays(book, guest.number):
            raise _already_here(who)
        return guest
    elif who.casefold() in (person.name.casefold() for person in stored.names_of(book.roster).people.values()):
        raise _already_here(who)
    if len(book.roster) >= MOST_PLAYERS:
        raise Refusal(Objection("state", None, _("A campaign holds %(most)d people at most.") % {"most": MOST_PLAYERS}))
    player = Player(campaign=book.campaign, number=book.roster[-1].number + 1)
    player.member, player.guest_name = (who, "") if isinstance(who, Member) else (None, who)
    book.roster.append(player)
    return player


def _already_here(name: str) -> Refusal:
    return Refusal(Objection("state", None, _("%(name)s is in this campaign already.") % {"name": name}, "name"))
