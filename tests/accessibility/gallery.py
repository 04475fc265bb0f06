"""Gathers pages as people are sent them, and picks the few that between them show everything."""

import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qs, urldefrag, urlencode, urljoin, urlsplit

from django.conf import settings
from django.test import Client
from django.urls import Resolver404, resolve

from campaign.web import pages
from tests.accessibility.markup import Markup
from tests.http.world import undone

TEMPLATES = settings.ASSETS / "templates"
# Links to files, some of which take long to make.
FILES = re.compile(r"^/api/(?!v1/docs/)|\.\w+$|/download/$")


@dataclass(frozen=True)
class Exhibit:
    name: str
    address: str
    html: str
    client: Client
    templates: frozenset
    shows: frozenset


@cache
def kind_of(address):
    """Addresses that differ only in which town or battle they name are of one kind."""
    parts = urlsplit(address)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return parts.path
    rest = match.kwargs.get("address", "").split("/") if match.func is pages.page else []
    item = rest[1:2] if rest[:1] == ["rulings"] else [match.kwargs.get("name"), match.kwargs.get("scenario")]
    return (match.route, *rest[:1], *item, len(rest), *rest[2:], *sorted(parse_qs(parts.query)))


def is_page(link, within):
    return link.startswith(within) and not FILES.search(urlsplit(link).path)


class Gallery:
    def __init__(self):
        self.exhibits, self._shown, self._tried = [], set(), set()

    def add(self, client, address, reply, how="GET", templates=None):
        """Keeps the reply if it is a page with anything new in it, and returns its markup."""
        if reply.streaming or not reply.content.lstrip().lower().startswith(b"<!doctype html"):
            return None
        markup = Markup(reply.text)
        templates = frozenset(templates or (each.name for each in reply.templates))
        shows = frozenset({*templates, *markup.shapes})
        if not shows <= self._shown:
            self._shown |= shows
            name = f"{how} {address} ({reply.status_code})"
            self.exhibits.append(Exhibit(name, address, reply.text, client, templates, shows))
        return markup

    def look(self, client, address):
        """The page, and what comes of sending each of its forms. Returns its links."""
        markup = self.add(client, address, client.get(address))
        if markup is None:
            return []
        for form in markup.forms:
            self._send(client, address, form)
        return [urldefrag(urljoin(address, link)).url for link in markup.links]

    def wander(self, client, *addresses, within="/", without=()):
        """Follows links, to one address of each kind."""
        waiting, seen = list(addresses), set(map(kind_of, addresses))
        while waiting:
            for link in self.look(client, waiting.pop(0)):
                if is_page(link, within) and not link.startswith(without) and kind_of(link) not in seen:
                    seen.add(kind_of(link))
                    waiting.append(link)

    def _send(self, client, address, form):
        """As it stands, and with nonsense, by each button. Whatever that does is undone."""
        target, fields = urljoin(address, form.action), dict(form.fields)
        key = (kind_of(target), fields.get("type"), fields.get("_do"))
        if form.method == "dialog" or key in self._tried or re.search("logout|sample|export", target):
            return
        self._tried.add(key)
        ways = [{}] + [dict.fromkeys(form.typed, each) for each in ("1", "-1") if form.typed]
        for button in [(), *([each] for each in dict(form.buttons).items())]:
            for typed in ways:
                sent = urlencode([*((name, typed.get(name, value)) for name, value in form.fields), *button])
                other = Client()
                other.cookies.load({name: each.value for name, each in client.cookies.items()})
                with undone():
                    if form.method == "post":
                        reply = other.post(target, sent, "application/x-www-form-urlencoded")
                    else:
                        reply = other.get(urlsplit(target).path, QUERY_STRING=sent)
                self.add(client, target, reply, f"{form.method.upper()} {key[1] or key[2] or 'a form'} to")

    def next_game(self):
        """Its forms may have the addresses and names of the last one's."""
        self._tried.clear()

    def fewest(self):
        left, chosen = set(self._shown), []
        while left:
            chosen.append(max(self.exhibits, key=lambda each: len(each.shows & left)))
            left -= chosen[-1].shows
        return chosen


def templates_in(*folders):
    return {file.relative_to(TEMPLATES).as_posix() for each in folders for file in (TEMPLATES / each).rglob("*.html")}
