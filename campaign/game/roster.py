"""Gives people places in a campaign: enlisting, hand-overs, names and umpires.

A place goes to an account only when someone has chosen that account, and the member has yet to accept it unless he
chose it himself. `membership` has what a member does about that, and `invitations` the links that let him in.
"""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign.accounts.models import Member, fold
from campaign.game import serialize
from campaign.game.ledger import Ledger, writing
from campaign.models import Invitation, Player
from scenarios.common.actions import HandOn, SetUmpire
from scenarios.core import titles
from scenarios.core.messages import Join, Objection, Refusal
from scenarios.core.presentation import each_his_own

MOST_PLAYERS = 500


def enlist(campaign_id: int, by: int | None, who: Member | str, side: str = "", title: str = "") -> Player:
    """Give someone a side, as the umpire whose member id is `by`. Text stands for someone with no account."""
    with writing(campaign_id) as ledger:
        acting_umpire(ledger, by)
        if not side and not each_his_own(ledger.scenario.sides(ledger.state)):
            raise Refusal(Objection("input", None, _("This is needed."), "side"))
        player = place_for(ledger, who)
        _require_acceptance(ledger, player)
        join(ledger, player, side, title)
        return player


def bring_back(campaign_id: int, by: int | None, number: int, side: str = "") -> None:
    with writing(campaign_id) as ledger:
        acting_umpire(ledger, by)
        player = numbered(ledger, number)
        _require_acceptance(ledger, player)
        join(ledger, player, side)


def rename(campaign_id: int, number: int, wanted: Mapping[str, str]) -> None:
    with writing(campaign_id) as ledger:
        player = numbered(ledger, number)
        player.titles = titles.renamed(number, serialize.names_of(ledger.roster), wanted)
        player.save()
        ledger.changed = True


def rename_guest(campaign_id: int, by: int | None, number: int, name: str) -> None:
    """Change the name of someone with no account, in the history too. For another person, hand the command on."""
    with writing(campaign_id) as ledger:
        acting_umpire(ledger, by)
        player = numbered(ledger, number)
        if player.member_id or not player.name:
            raise Refusal(Objection("state", None, _("Only a player with no account can be renamed.")))
        if any(fold(each.name) == fold(name) for each in ledger.roster if each is not player):
            raise _already_here(name)
        player.guest_name, ledger.changed = name, True
        player.save()


def hand_on(campaign_id: int, by: int | None, number: int, who: Member | str) -> Player:
    with writing(campaign_id) as ledger:
        actor, giver = acting_umpire(ledger, by), numbered(ledger, number)
        if who == giver.member or (isinstance(who, str) and fold(who) == fold(giver.name)):
            text = _("%(name)s holds this place already.") % {"name": giver.name}
            raise Refusal(Objection("state", None, text, "name"))
        taker = place_for(ledger, who)
        _require_acceptance(ledger, taker)
        swap(ledger, actor, giver, taker)
        return taker


def swap(ledger: Ledger, actor: Player, giver: Player, taker: Player) -> None:
    """Hand a command on. The two change numbers, so that the place keeps its history and each keeps what he wrote."""
    number, side = giver.number, side_of(ledger, giver.number)
    if side is None:
        raise Refusal(Objection("state", None, _("He has never played, so there is nothing to hand on."), "player"))
    if side_of(ledger, taker.number):
        text = _("%(name)s has played here already. Nobody can hold two places.") % {"name": taker.name}
        raise Refusal(Objection("state", None, text, "name"))
    known_as, spare = (taker.number, ledger.roster[-1].number + 1) if taker.pk else (None, taker.number)
    ledger.take(HandOn(place=number, giver=spare, taker=known_as, umpire=taker.umpire), ledger.as_player(actor))
    Invitation.objects.filter(player=giver).delete()
    giver.number, taker.number, giver.titles, taker.titles = spare, number, {}, giver.titles
    giver.save()
    taker.save()
    if known_as:
        # Entries still name that number, so its place stays on the roster, empty.
        Player.objects.create(campaign=ledger.campaign, number=known_as)
    if not (ledger.state.ended or plays(ledger, number)):
        join(ledger, taker, "" if each_his_own(ledger.scenario.sides(ledger.state)) else side)


def set_umpire(campaign_id: int, by: int | None, who: Member | int, *, umpire: bool) -> None:
    """Appoint or remove an umpire, who is a member or the number of a place."""
    with writing(campaign_id) as ledger:
        actor = acting_umpire(ledger, by)
        player = numbered(ledger, who) if isinstance(who, int) else place_for(ledger, who)
        if player.umpire == umpire:
            return
        if umpire and not player.member_id:
            raise Refusal(Objection("state", None, _("An umpire needs an account.")))
        if not umpire and not other_umpires(ledger, player):
            raise last_umpire_refusal()
        if umpire and not plays(ledger, player.number):
            _require_acceptance(ledger, player)
        change_umpire(ledger, player, actor, umpire=umpire)


def join(ledger: Ledger, player: Player, side: str, title: str = "") -> None:
    """Bring a place into play. `side` is empty where every player is his own."""
    ledger.take(Join(player=player.number, side=side), ledger.as_player(player))
    ledger.name_commands(player, title)


def _require_acceptance(ledger: Ledger, player: Player) -> None:
    """Have a member who once stopped playing accept again, so that he cannot be put back to be mailed."""
    if player.member_id and not player.umpire and player.number in ledger.state.oversight.played:
        player.accepted = False


def change_umpire(ledger: Ledger, player: Player, actor: Player, *, umpire: bool) -> None:
    """Appoint or dismiss an umpire. The claim links that a dismissed one could see are ended."""
    if player.member_id and not umpire:
        ledger.campaign.invitations.exclude(player=None).delete()
    ledger.take(SetUmpire(player=player.number, umpire=umpire), ledger.as_player(actor))
    player.umpire = umpire
    player.save()


def acting_umpire(ledger: Ledger, member_id: int | None) -> Player:
    """Return the acting umpire's place, or refuse. The lock is held, so two umpires cannot dismiss each other."""
    actor = ledger.actor(member_id)
    if not actor.umpire or actor.player is None:
        raise Refusal(Objection("who", None, _("Only the umpire can do that.")))
    ledger.accept(member_id)
    return numbered(ledger, actor.player)


def other_umpires(ledger: Ledger, player: Player) -> list[Player]:
    return [each for each in ledger.roster if each.umpire and each.member_id and each is not player]


def last_umpire_refusal() -> Refusal:
    return Refusal(Objection("state", None, _("A campaign needs an umpire. Make someone else one first.")))


def numbered(ledger: Ledger, number: int) -> Player:
    for player in ledger.roster:
        if player.number == number:
            return player
    raise Refusal(Objection("unknown", None, _("There is no such player.")))


def plays(ledger: Ledger, number: int) -> bool:
    return any(number in each.players for each in ledger.scenario.sides(ledger.state))


def side_of(ledger: Ledger, number: int) -> str | None:
    """Return the side of a place's command, even if its player has left."""
    sides = ledger.scenario.sides(ledger.state)
    return next((each.side.id for each in sides if number in (*each.players, *each.left)), None)


def place_of(ledger: Ledger, member: Member) -> Player | None:
    return next((player for player in ledger.roster if player.member_id == member.pk), None)


def former_place_of(roster: list[Player], member: Member) -> Player | None:
    """Return the last place that this member was taken out of."""
    return next((player for player in reversed(roster) if player.former_member_id == member.pk), None)


def place_for(ledger: Ledger, who: Member | str) -> Player:
    """Return the place of someone whom an umpire names, or a new one that is not yet saved."""
    if isinstance(who, str):
        known = next((player for player in ledger.roster if fold(player.name) == fold(who)), None)
        if known and (not known.guest_name or plays(ledger, known.number)):
            raise _already_here(who)
        return known or new_place(ledger, who)
    if known := place_of(ledger, who):
        return known
    if former_place_of(ledger.roster, who):
        text = _("%(name)s is no longer in this campaign, and only an invitation brings him back. Send him the link.")
        raise Refusal(Objection("state", None, text % {"name": who.username}, "name"))
    refuse_if_kept_for(ledger, who)
    return new_place(ledger, who, accepted=False)


def refuse_if_kept_for(ledger: Ledger, member: Member) -> None:
    """Refuse a second place under one name, which is most often the same person coming in by the wrong link."""
    if any(fold(player.guest_name) == member.folded_username for player in ledger.roster):
        text = _(
            "A place is kept for %(name)s already. The umpire has the link that claims it, "
            "and can rename it if it is someone else's."
        )
        raise Refusal(Objection("state", None, text % {"name": member.username}))


def new_place(ledger: Ledger, who: Member | str, *, accepted: bool = True) -> Player:
    if len(ledger.roster) >= MOST_PLAYERS:
        raise Refusal(Objection("state", None, _("A campaign holds %(most)d people at most.") % {"most": MOST_PLAYERS}))
    player = Player(campaign=ledger.campaign, number=ledger.roster[-1].number + 1, accepted=accepted)
    player.member, player.guest_name = (who, "") if isinstance(who, Member) else (None, who)
    ledger.roster.append(player)
    return player


def _already_here(name: str) -> Refusal:
    return Refusal(Objection("state", None, _("%(name)s is in this campaign already.") % {"name": name}, "name"))
