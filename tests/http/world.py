"""A site with one of everything, on which any request can be tried as any role and then undone."""

import io
import json
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign.accounts import links
from campaign.accounts.models import Member, Token
from campaign.club.nights import schedule
from campaign.club.notices.models import Channel, Mailbox
from campaign.club.season import reply_links
from campaign.club.stories import photos
from campaign.game import create, invitations
from campaign.models import Campaign
from campaign.workshop import drafts, sources
from campaign.workshop.rules import AUTHORING
from campaign.workshop.trials import running
from scenarios.pin_campaign import packs
from scenarios.pin_campaign.trial.plan import Plan
from scenarios.registry import SCENARIOS
from tests.files.spreadsheets import samples
from tests.http.table import MEMBERS, ROLES
from tests.support.members import PASSWORD
from tests.transfer.games import MARKER, jpeg
from tests.workshop.samples import twelve_towns

# The sides of the player, the opponent and the bystander.
SIDES = {
    "poland-1939": ("german", "polish", "soviet"),
    "conquest": ("red", "blue", "green"),
    "barbarossa-1941": ("axis", "soviet", "soviet"),
    "groza-1941": ("soviet", "axis", "axis"),
    "hof-gap-1985": ("nato", "wp", "wp"),
    "leningrad-1941": ("a", "b", "b"),
}
SETTINGS = {
    "conquest": {"preset": "hex-empires", "house_rules": {"force_lists": True}},
    "leningrad-1941": {"house_rules": {"auction": False}},
}
# The player makes these entries.
OPENINGS = {
    "barbarossa-1941": [{"type": "end_turn"}, {"type": "describe_city", "name": "Orsha", "full": 1}],
    "groza-1941": [{"type": "score_chart", "side": "soviet", "name": "Bridges", "points": 1}],
    "hof-gap-1985": [{"type": "list_cities", "cities": {"Ansbach": ["H1015", "H1016"]}}],
    "leningrad-1941": [
        {"type": "choose_sides", "soviet": "a"},
        {"type": "note_airbase", "hex": "1B:1705", "owner": "soviet", "capacity": 6},
    ],
}
FILES = {"@photo": ("table.jpg", jpeg("navy")), "@sheet": ("list.csv", samples.text().encode())}


class World:
    def __init__(self, found, member, scenario="poland-1939"):
        cast = dict(zip(("player", "opponent", "bystander"), SIDES[scenario], strict=True))
        self.club = club = found(
            name="Jesień", scenario=scenario, cast=cast, dice="table", **SETTINGS.get(scenario, {})
        )
        member("owner", is_superuser=True)
        self.members = {name: member(name) for name in (*MEMBERS, "spare")}
        self.items = {name: each.pk for name, each in self.members.items()} | {
            "page": club.page.rstrip("/"),
            "api": club.url.rstrip("/"),
            "slug": club.slug,
            "side": cast["player"],
            "password": PASSWORD,
            "invitation": invitations.link(club.campaign.pk).code,
        }
        if scenario in OPENINGS:
            self.items |= self._open_game(scenario)
        else:
            self.items |= self._conquer() if scenario == "conquest" else self._fight() | self._furnish()
        self.client, self._cookies, self.tokens = Client(), defaultdict(dict), {}
        for name in MEMBERS:
            self._log_in(name)
        self.tokens["read-only"] = self._token("umpire", may_write=False)
        assert {"stranger", *self.tokens} == set(ROLES)

    def _open_game(self, scenario):
        for action in OPENINGS[scenario]:
            self.club.do("player", **action)
        return {"entry": self.club.everything("umpire", "entries/")[-1]["id"]}

    def _conquer(self):
        club, seats = self.club, {"attacker": "player", "defender": "opponent"}
        table = {"id": "weather", "name": "Weather", "when": "umpire", "dice": "d6"}
        pack = club.get("umpire", "pack/").json() | {"tables": [table | {"rows": [{"up_to": 6, "text": "Rain"}]}]}
        club.do("umpire", "change_pack", pack=pack, reason="Autumn")
        club.do("umpire", "roll_table", table="weather", player="player")
        club.do("player", "enter_roll", value=3)
        club.do("umpire", "already_played", **seats, winner="attacker", confirm=True)
        club.work()
        club.do("umpire", "adjust", counter="gold", side="red", by=100, reason="Loot")
        club.do("player", "book", **seats)
        club.do("player", "save_list", battle=2, units=[{"name": MARKER, "points": 50}])
        club.do("player", "challenge", defender="opponent")
        state = club.do("umpire", "grant_bonus", side="red", points=50, reason="Painted")
        changes = drafts.of_campaign(self.members["umpire"], club.campaign.pk, AUTHORING["conquest"].complete(pack))
        drafts.change(changes, 1, "Rename", lambda document: document.update(name="Spring"))
        return {
            "changes": changes.pk,
            "pack": json.dumps(pack | {"name": "Winter"}),
            "roll": club.everything("umpire", "rolls/")[0]["key"],
            "bonus": state["sides"][0]["bonuses"][0]["id"],
            "place": next(place["id"] for place in state["places"] if not place["holder"]),
        }

    def _fight(self):
        club, units = self.club, [{"name": MARKER, "category": "hq", "points": 50}]
        club.fight("player", pole="opponent", score=(100, 0))
        club.do("player", "enter_roll", value=47)
        club.close()
        battle = club.book("player", None, "kutno", "opponent")
        state = club.do("player", "save_list", battle=battle, group="german_infantry", units=units)
        place = club.campaign.players.get(number=2)
        photo = photos.add(place, 1, io.BytesIO(jpeg()), "The bridge")
        photos.prepare.do(photo.pk)
        return {
            "photo": photo.code,
            "write_up": club.api("player").put(club.url + "battles/1/write-up/", {"text": "Crossed"}).json()["id"],
            "roll": club.everything("umpire", "rolls/")[0]["key"],
            "award": next(award["id"] for command in state["commands"] for award in command["awards"]),
            "map": club.campaign.map_id,
        }

    def _furnish(self):
        club, player, groza = self.club, self.members["player"], SCENARIOS["groza-1941"]
        club.post("umpire", "players/", name="Modlin", side="polish")
        club.post("umpire", "nights/", day="2039-09-01", time="19:30", time_zone="Europe/Warsaw")
        club.api("umpire").put(club.url + "deadline/", {"after_nights": "09:00"})
        Member.objects.filter(pk=player.pk).update(invited_to=club.campaign.pk)
        # It stands in for the sample, which takes seconds to play.
        create.create_campaign(groza, "Sample", "Umpire", public=True, slug=Campaign.SAMPLE_SLUG)
        channel = Channel.objects.create(name="Club", service="discord", url="")
        channel.campaigns.add(club.campaign)
        return {
            "other": create.create_campaign(SCENARIOS["poland-1939"], "Other", self.members["member"]).slug,
            "feed": schedule.feed_of(club.campaign).code,
            "reply": reply_links.path(player, club.campaign.nights.get()).split("/")[2],
            "announcement": club.post("umpire", "announcements/", text="Subs are due").json()["id"],
            "link": links.password_path(self.members["spare"]).split("/")[2],
            "unsubscribe": Mailbox.objects.create(member=self.members["spare"]).token,
            "channel": channel.pk,
            "token": player.tokens.get().pk,
            "draft": drafts.create(player, packs.blank(), "").pk,
            "hexes": drafts.create(player, sources.copy_of(player, "preset:hex-empires")).pk,
            "playable": (playable := drafts.create(player, twelve_towns(), "")).pk,
            "trial": running.start(playable, Plan(), {}).pk,
        }

    def _log_in(self, name):
        self.client.cookies.clear()
        self.client.force_login(self.members[name])
        self._cookies[name], self.tokens[name] = deepcopy(self.client.cookies), self._token(name, may_write=True)

    def _token(self, name, may_write):
        secret = Token.issue(self.members[name], "access", may_write=may_write)
        Token.find(secret).note_use()
        return secret

    def publish(self):
        create.change_settings(self.club.campaign.pk, self.club.campaign.name, public=True)

    def send(self, row, role, forged=False):
        """With a token in the API, and a login on the pages. A forged request has the login, but no CSRF token."""
        by_token = role in self.tokens and (row.api or role == "read-only") and not forged
        self.client.cookies.clear()
        self.client.cookies.update({} if by_token else deepcopy(self._cookies[role]))
        self.client.handler.enforce_csrf_checks = forged
        headers = {"Authorization": f"Bearer {self.tokens[role]}"} if by_token else {}
        return self.client.generic(row.method, row.address, *_encoded(row), headers=headers)


def has_files(row):
    return [name for name, value in row.body.items() if str(value) in FILES]


def _encoded(row):
    if row.method == "GET":
        return ()
    if row.api and not has_files(row):
        return json.dumps(row.body), "application/json"
    files = {name: SimpleUploadedFile(*FILES[row.body[name]]) for name in has_files(row)}
    return encode_multipart(BOUNDARY, row.body | files), MULTIPART_CONTENT


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def everything_stored():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models(include_auto_created=True)}
