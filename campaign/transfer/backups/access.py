"""Keeps a restore from changing who can get in. What was revoked stays dead, and its replacement works."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from campaign.accounts.models import Member, OneTimeLink, Token
from campaign.club.nights import schedule
from campaign.club.nights.models import Feed
from campaign.models import Campaign, Invitation, Player
from campaign.transfer.backups import tables
from campaign.transfer.backups.displaced import Returning
from campaign.transfer.backups.present import ReplacedSite


@dataclass(frozen=True)
class Revived:
    """The names of what a restore brought back all the same, for whoever ran it to look through."""

    accounts: list[str]
    owners: list[str]
    places: list[str]
    umpires: list[str]
    campaigns: list[str]
    still_private: list[str]
    """The campaigns that are public in the backup, and were not made so again."""


def keep_as_it_was(before: ReplacedSite, returning: Returning) -> Revived:
    members, campaigns = before.members | returning.by_id(Member), returning.by_id(Campaign) | before.campaigns
    Member.objects.bulk_update(members.values(), ["password", "is_active", "last_login"], batch_size=100)
    _keep_logins(before, returning, members)
    private = Campaign.everything.filter(public=True, pk__in=[pk for pk, each in campaigns.items() if not each.public])
    still_private = dict(private.values_list("pk", "slug"))
    private.update(public=False)
    _keep_addresses(before, returning, campaigns.keys() - still_private.keys())
    stayed = (each for each in before.rows(Player) if each.member_id in before.members)
    stayed = (each for each in stayed if each.campaign_id in before.campaigns)
    had = {(each.campaign_id, each.member_id): each.umpire for each in (*stayed, *returning.rows(Player))}
    places = [
        (f"{each.member} ({each.campaign.slug})", each.umpire, had.get((each.campaign_id, each.member_id)))
        for each in Player.objects.select_related("member", "campaign").defer("campaign__state")
        if each.member_id in members and each.campaign_id in campaigns
    ]
    standing = [pk for pk, each in campaigns.items() if not each.deleted]
    return Revived(
        accounts=sorted(each.username for each in Member.objects.all() if each.pk not in members),
        owners=_keep_owners(members),
        places=[name for name, _umpire, was in places if was is None],
        umpires=[name for name, umpire, was in places if umpire and not was],
        campaigns=sorted(Campaign.objects.exclude(pk__in=standing).values_list("slug", flat=True)),
        still_private=sorted(still_private.values()),
    )


def _keep_owners(members: Mapping[int, Member]) -> list[str]:
    """Keep the present owners. If none of them is in the backup, keep the backup's, and return their names."""
    if owners := [pk for pk, each in members.items() if each.is_superuser]:
        Member.objects.update(is_superuser=False)
        Member.objects.filter(pk__in=owners).update(is_superuser=True)
        return []
    return sorted(Member.objects.filter(is_superuser=True).values_list("username", flat=True))


def _keep_logins(before: ReplacedSite, returning: Returning, members: Collection[int]) -> None:
    # An account's sessions outlast it, and would work again if it came back.
    tables.replace_rows(Session, _sessions_of(before.members, before.rows(Session)))
    tables.add_rows(Session, _sessions_of(members, returning.rows(Session)))

    tokens = [each for each in before.rows(Token) if each.member_id in before.members]
    displaced = [each for each in returning.rows(Token) if each.member_id in members]
    created = {each.digest: each.created for each in tokens + displaced}
    tables.replace_rows(Token, tokens)
    tables.add_rows(Token, displaced)
    for digest, then in created.items():
        Token.objects.filter(digest=digest).update(created=then)

    here = {None, *before.members}
    links = (each for each in before.rows(OneTimeLink) if each.member_id and {each.member_id, each.issuer_id} <= here)
    tables.replace_rows(OneTimeLink, links)
    # Any other member may have set a password since, which ends his links.
    untouched, issuers = returning.by_id(Member), {None, *members}
    links = (each for each in returning.rows(OneTimeLink) if each.member_id in untouched and each.issuer_id in issuers)
    tables.add_rows(OneTimeLink, links)


def _sessions_of(members: Collection[int], sessions: list[Session]) -> list[Session]:
    known = {None, *map(str, members)}
    return [each for each in sessions if each.get_decoded().get(SESSION_KEY) in known]


def _keep_addresses(before: ReplacedSite, returning: Returning, as_in_backup: Collection[int]) -> None:
    """Keep the present invitations and calendars. A link to claim a place stands only if that place is still free."""
    free = set(Player.objects.filter(member=None).values_list("pk", "campaign", "number", "guest_name"))
    places = {
        each.pk for each in before.rows(Player) if (each.pk, each.campaign_id, each.number, each.guest_name) in free
    }
    invitations = [each for each in before.rows(Invitation) if each.player_id is None or each.player_id in places]
    tables.replace_rows(Invitation, (each for each in invitations if each.campaign_id in before.campaigns))
    tables.replace_rows(Feed, (each for each in before.rows(Feed) if each.campaign_id in before.campaigns))
    for was in before.campaigns.values():
        schedule.replace_feed_if_gone_private(was)

    taken = set(Invitation.objects.values_list("campaign", "player"))
    invitations = [each for each in returning.rows(Invitation) if (each.campaign_id, each.player_id) not in taken]
    tables.add_rows(Invitation, (each for each in invitations if each.campaign_id in as_in_backup))
    tables.add_rows(Feed, (each for each in returning.rows(Feed) if each.campaign_id in as_in_backup))
