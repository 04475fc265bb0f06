"""What must hold of a campaign at any moment of a mixed season. Each function yields the faults that it finds."""

import re
from contextlib import contextmanager, nullcontext

from django.db import transaction

from campaign.game import ledger
from scenarios.core.messages import Refusal
from tests.game.browsing import Page
from tests.game.season_mixing import SECRET
from tests.scenarios.conquest.pack_edits import NEW_ID
from tests.scenarios.random_player import fill
from tests.web.routes import api_addresses

RAW = rf"\bNone\b|\b{NEW_ID}|\b[a-z]+_[a-z_]+\b|\w--\d|\bp\d+\b|\{{\w*\}}|%\(\w+\)|\b\d+-(german|soviet|polish)\b"
NO_LIMIT = r"“None”|(Winning score:|Last \w+:|\(P27\)|As it stands:) None|\bNone [a-z]"
"""The word is meant: it stands for a house rule that is left empty, or begins a sentence."""
SLOW = r"\.(png|gif|webp|jpg)\b"
NOT_SENT = r"/(chat|export|delete|passwords|trial)/"
"""These forms reach beyond the database, so that sending one could not be undone."""


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def offers_refused(mixer, who):
    """Take one offer of each type, with the work that it leaves, and undo it."""
    reading = mixer.reading(who.username)
    offers = list(reading.scenario.offers(reading.state, reading.viewer))
    for offer in {x.action["type"]: x for x in mixer.chance.sample(offers, len(offers))}.values():
        sent = fill(offer, mixer.chance)
        try:
            with undone():
                ledger.submit(mixer.id, who.pk, sent)
                ledger.drain(mixer.id)
        except Refusal as refusal:
            yield f"{who} is offered {sent}, and told {refusal}"


def stuck(mixer):
    if not (campaign := mixer.club.campaign).ended:
        try:
            with undone():
                ledger.submit(
                    mixer.id, mixer.umpire.pk, {"type": "close_bound", "bound": campaign.bound, "waive": True}
                )
        except Refusal as refusal:
            yield f"The umpire cannot close: {refusal}"


def _kept_from(mixer, who):
    """Return the marks of the lists that this viewer may not see now."""
    reading = mixer.reading(who.username if who else mixer.umpire.username)
    if who and reading.viewer.umpire:
        return set()
    seats = {
        (battle.id, role)
        for battle in reading.state.tonight
        if battle.unconfirmed
        for role in battle.ROLES
        if not who or reading.viewer.player not in reading.state.players_at(battle, role)
    }
    return {mark for mark, seat in mixer.secrets.items() if seat in seats}


def _faults_in(reply, secrets):
    if reply.status_code >= 500:
        yield f"gives a {reply.status_code}"
    elif not reply.streaming and re.search("text|json|svg", reply.get("Content-Type", "")):
        if told := secrets.intersection(re.findall(SECRET, reply.text)):
            yield f"gives away {told}"
        # The dice page gives each roll's key, which is made of ids, so that anyone can check the roll.
        words = "" if reply.request["PATH_INFO"].endswith("/dice/") else re.sub(NO_LIMIT, "", Page(reply).words)
        if raw := re.search(RAW, words):
            yield f"shows “{raw[0]}” in “{words[max(raw.start() - 60, 0) : raw.end() + 40]}”"


def _shape(address):
    return re.sub(r"^/c/[^/]+|\d+|=[^&]*|(?<=places/).+|(?<=towns/).+|(?<=sides/).+|(?<=commands/).+", "", address)


def pages_wrong(mixer, who, client, root, most, around_forms=undone):
    """Follow the links under `root`, those of the least seen shape first, and send a form of each page."""
    secrets, waiting, seen = _kept_from(mixer, who), {root: "the start"}, set()
    while waiting and len(seen) < most:
        address = min(waiting, key=lambda each: (mixer.opened[_shape(each)], mixer.chance.random()))
        source, reply = waiting.pop(address), client.get(address)
        seen.add(address)
        mixer.opened[_shape(address)] += 1
        # A form that is not undone may have removed what an earlier page linked to.
        if reply.status_code >= 400 and around_forms is undone:
            yield f"{address} gives {who} a {reply.status_code}, and is linked from {source}"
        yield from (f"{address}, to {who}, {fault}" for fault in _faults_in(reply, secrets))
        page = Page(reply)
        waiting |= {x: address for x in page.links if x.startswith(root) and x not in seen and not re.search(SLOW, x)}
        with around_forms():
            yield from _forms_wrong(mixer, client, root, page, secrets)


def _forms_wrong(mixer, client, root, page, secrets):
    """Send one of a page's forms, and then one of the answer's, which may be a preview's."""
    for _step in range(2):
        if forms := [x for x in page.forms if x.address.startswith(root) and not re.search(NOT_SENT, x.address)]:
            form = mixer.chance.choice(forms)
            sent = form.filled(mixer.chance)
            reply = (client.post if form.posts else client.get)(form.address, sent)
            yield from (f"{form.address} {fault}, when sent {sent}" for fault in _faults_in(reply, secrets))
            page = Page(reply)


def editor_wrong(mixer, umpire, client, most):
    """Edit the running campaign's pack in the workshop, and apply it or leave the draft to grow stale."""
    draft = client.post(f"/packs/of/{mixer.club.slug}/").url
    yield from pages_wrong(mixer, umpire, client, draft, most, around_forms=nullcontext)
    if mixer.chance.random() < 0.7:
        head = mixer.club.campaign.head
        yield from pages_wrong(mixer, umpire, client, f"{draft}apply/", 1, around_forms=nullcontext)
        mixer.done["applied"] += mixer.club.campaign.head - head


def routes_wrong(mixer, who, client):
    club, secrets = mixer.club, _kept_from(mixer, who)
    reading = mixer.reading(mixer.umpire.username)
    battle, bound = mixer.chance.randint(1, reading.state.next_battle), mixer.chance.randint(1, reading.campaign.bound)
    for address in api_addresses(club):
        if not re.search(SLOW, address):
            address = address.replace("battles/1/", f"battles/{battle}/").replace("gazette/1/", f"gazette/{bound}/")
            reply = client.get(address, mixer.chance.choice([{}, {"bound": bound}]))
            yield from (f"{address}, to {who}, {fault}" for fault in _faults_in(reply, secrets))
