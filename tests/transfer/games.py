"""Campaigns to carry about, and what their people see."""

import io
import json
import re
from random import Random

from django.test import Client
from PIL import Image

from campaign.accounts.models import Member
from campaign.club.announcements.models import Announcement
from campaign.club.nights.models import Night
from campaign.club.stories import photos
from campaign.club.stories.models import WriteUp
from campaign.game.reading import read
from campaign.models import Campaign, Invitation, new_code
from campaign.transfer.exports import contents, envelope, importing, writing
from tests.game.secrecy import RANDOM
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_player import fill
from tests.support.club import figures
from tests.web.routes import api_addresses, page_addresses

MARKER = "Zmija"
CAST = ["umpire", "german", "soviet", "pole"]


def jpeg(colour="olive", **options):
    file = io.BytesIO()
    Image.new("RGB", (64, 48), colour).save(file, "JPEG", **options)
    return file.getvalue()


def mid_game(club):
    """A closed bound, a correction, rolls in the open bound, a secret list, a season, a write-up and a photo."""
    first = club.fight(score=(200, 0))
    club.close()
    club.do("umpire", "amend", battle=first, reason="Miscounted", **figures(120, 0))
    club.fight("soviet", "ostrog", "luck", score=(200, 0))
    battle = club.book(start=None, town="kutno")
    units = [{"name": MARKER, "category": "hq", "points": 50}]
    club.do("german", "save_list", battle=battle, role="invader", group="german_infantry", units=units)
    campaign = club.campaign
    Campaign.objects.filter(pk=campaign.pk).update(time_zone="Europe/Warsaw", stamp=new_code())
    Night.objects.create(campaign=campaign, number=1, day="2039-09-01", time="19:30", minutes=180, place="Brześć")
    for who, path, body in [
        ("umpire", "deadline/", {"at": "2039-09-02T09:00", "every_days": 7}),
        ("umpire", "season/", {"pair_days": 3}),
        ("umpire", "about/", {"text": "# Жуков's rules"}),
        ("german", "nights/1/reply/", {"coming": True}),
    ]:
        assert club.api(who).put(club.url + path, body).status_code == 200
    club.post("umpire", "announcements/", text="*Subs* are due <3", pinned=True)
    place = campaign.players.get(member__username="german")
    WriteUp.objects.create(player=place, author=place.member, battle=first, text="**Жуков** was late <3")
    photos.prepare.do(photos.add(place, first, io.BytesIO(jpeg()), "The bridge").pk)
    return club


def _offers(club, member):
    """Return what the API would offer him, without the cost of the rest of its reply."""
    reading = read(club.slug, member)
    return reading.scenario.offers(reading.state, reading.viewer)


def play_at_random(club, people, moves, seed=1, before_each=lambda move, stuck: None):
    chance, profile = Random(seed), profile_of(club.campaign.scenario)
    members = [Member.objects.named(who).get() for who in people]
    for move in range(moves):
        club.drain()
        offers = [(member.username, offer) for member in members for offer in _offers(club, member)]
        offers = [(who, offer) for who, offer in offers if offer.action["type"] not in profile.endings]
        before_each(move, not offers)
        if not offers:
            break
        weights = [profile.eagerness.get(offer.action["type"], 1) for _who, offer in offers]
        [(who, offer)] = chance.choices(offers, weights)
        reply = club.api(who).post(club.url + "actions/", fill(offer, chance))
        assert reply.status_code == 200, reply.content
        if reply.json()["slip"] and chance.random() < 0.1:
            club.do(who, "take_back")
    club.work()


def exported(club):
    return "".join(writing.export(club.campaign.pk)).encode()


def imported(data, same_people=True, **options):
    with contents.opened(io.BytesIO(data)) as found:
        return importing.import_campaign(found, same_people=same_people, **options)


def records_of(data):
    return json.loads(data)["records"]


def made_up(records):
    """A file with a sound checksum, whatever is in it."""
    return "".join(envelope.wrap(records)).encode()


def first(records, kind, **like):
    return next(each for each in records if each["kind"] == kind and like.items() <= each.items())


def move_to(club, campaign):
    club.slug, club.url, club.page = campaign.slug, f"/api/v1/campaigns/{campaign.slug}/", f"/c/{campaign.slug}/"


def in_place_of(club, copy):
    """Gives the copy the original's address and ids, and takes the original away."""
    paths = {WriteUp: "player__campaign", Announcement: "campaign"}
    ids = {model: [each.pk for each in model.objects.filter(**{path: club.campaign})] for model, path in paths.items()}
    epoch = club.campaign.epoch
    club.campaign.delete()
    for model, path in paths.items():
        for row, pk in zip(model.objects.filter(**{path: copy}), ids[model], strict=True):
            model.objects.filter(pk=row.pk).update(id=pk)
    Campaign.objects.filter(pk=copy.pk).update(slug=club.slug, epoch=epoch, stamp=new_code())


def views(club, clients, *, pages=True):
    """Every reply to everyone, less what a copy must have of its own: its links, codes, cursors and live seals."""
    Invitation.objects.all().delete()
    Invitation.objects.create(campaign=club.campaign, code="same")
    own = rf'{RANDOM}|[0-9a-f]{{24,64}}|"secret_left_behind":\w+|/calendar/[\w-]+|"log_cursor":"[\d.]+"'
    own += r'|data-receipt="[^"]*"'
    addresses = [*api_addresses(club), *(page_addresses(club) if pages else [club.page])]
    found = {}
    for who, client in {None: Client(), **clients}.items():
        for address in addresses:
            if not re.search(r"/dice/$|\.(png|gif|webp|jpg)$", address):
                reply = client.get(address)
                found[who, address] = (reply.status_code, re.sub(own, "", reply.text))
    assert sum(status == 200 for status, _text in found.values()) > 10
    return found


def differences(before, after):
    """Each reply that differs, from a little before the place where it does."""
    found = {}
    for key in (each for each in before if before[each] != after[each]):
        one, other = before[key][1], after[key][1]
        at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 80)
        found[key] = [text[max(at - 80, 0) : at + 80] for text in (one, other)]
    return found
