"""Keeps a restore from changing who can get in. What was revoked stays dead, and its replacement works."""

from dataclasses import dataclass

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from campaign.accounts.models import Member, OneTimeLink, Token
from campaign.club.nights import schedule
from campaign.club.nights.models import Feed
from campaign.models import Campaign, Invitation, Player
from campaign.transfer.backups import tables
from campaign.transfer.backups.present import ReplacedSite


@dataclass(frozen=True)
class Revived:
    """The names of what a restore brought back all the same, for whoever ran it to look through."""

    accounts: list[str]
    owners: list[str]
    places: list[str]
    umpires: list[str]
    campaigns: list[str]


def keep_as_it_was(before: ReplacedSite) -> Revived:
    _keep_passwords(before)
    _keep_logins(before)
    _keep_addresses(before)
    Campaign.everything.filter(pk__in=[pk for pk, each in before.campaigns.items() if not each.public]).update(
        public=False
    )
    had = {(each.campaign_id, each.member_id): each.umpire for each in before.rows(Player)}
    places = [
        (f"{each.member} ({each.campaign.slug})", each.umpire, had.get((each.campaign_id, each.member_id)))
        for each in Player.objects.select_related("member", "campaign").defer("campaign__state")
        if each.member_id in before.members and each.campaign_id in before.campaigns
    ]
    standing = [pk for pk, each in before.campaigns.items() if not each.deleted]
    return Revived(
        accounts=sorted(each.username for each in Member.objects.all() if each.pk not in before.members),
        owners=_keep_owners(before),
        places=[name for name, _umpire, was in places if was is None],
        umpires=[name for name, umpire, was in places if umpire and not was],
        campaigns=sorted(Campaign.objects.exclude(pk__in=standing).values_list("slug", flat=True)),
    )


def _keep_passwords(before: ReplacedSite) -> None:
    Member.objects.bulk_update(before.members.values(), ["password", "is_active", "last_login"], batch_size=100)


def _keep_owners(before: ReplacedSite) -> list[str]:
    """Keep the present owners. If none of them is in the backup, keep the backup's, and return their names."""
    if owners := [pk for pk, each in before.members.items() if each.is_superuser]:
        Member.objects.update(is_superuser=False)
        Member.objects.filter(pk__in=owners).update(is_superuser=True)
        return []
    return sorted(Member.objects.filter(is_superuser=True).values_list("username", flat=True))


def _keep_logins(before: ReplacedSite) -> None:
    # An account's sessions outlast it, and would work again if it came back.
    known = {None, *map(str, before.members)}
    sessions = (each for each in before.rows(Session) if each.get_decoded().get(SESSION_KEY) in known)
    tables.replace_rows(Session, sessions)

    tokens = [each for each in before.rows(Token) if each.member_id in before.members]
    created = {each.digest: each.created for each in tokens}
    tables.replace_rows(Token, tokens)
    for digest, then in created.items():
        Token.objects.filter(digest=digest).update(created=then)

    here = {None, *before.members}
    links = (each for each in before.rows(OneTimeLink) if each.member_id and {each.member_id, each.issuer_id} <= here)
    tables.replace_rows(OneTimeLink, links)


def _keep_addresses(before: ReplacedSite) -> None:
    """Keep the present invitations and calendars. A link to claim a place stands only if that place is still free."""
    free = set(Player.objects.filter(member=None).values_list("pk", "campaign", "number", "guest_name"))
    places = {
        each.pk for each in before.rows(Player) if (each.pk, each.campaign_id, each.number, each.guest_name) in free
    }
    invitations = (each for each in before.rows(Invitation) if each.player_id is None or each.player_id in places)
    tables.replace_rows(Invitation, (each for each in invitations if each.campaign_id in before.campaigns))
    tables.replace_rows(Feed, (each for each in before.rows(Feed) if each.campaign_id in before.campaigns))
    for was in before.campaigns.values():
        schedule.replace_feed_if_gone_private(was)
