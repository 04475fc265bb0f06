"""A pack changed at random is either refused with a finding, or can be played to the end and shown."""

import os
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from campaign.workshop import drafts
from campaign.workshop.outlines.pins import tabs
from scenarios.core.messages import Refusal
from scenarios.pin_campaign import packs
from scenarios.pin_campaign.checks import complete, examine
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.profiles import Run, profile_of
from tests.scenarios.random_campaign import RandomCampaign
from tests.transfer.games import play_at_random
from tests.web.crawl import crawl, markup_in
from tests.workshop.samples import twelve_towns

pytestmark = pytest.mark.slow
ROUNDS = int(os.environ.get("MAPROOM_TEST_SEEDS", "2"))
HOSTILE = "{0}{die.x}%s%(a)d<i onx='\"&{{x}}{%"
TEXTS = ("", " ", HOSTILE, "雪", "x" * 80, "hq", "items", "red", "blue", "t0", "elite", "A", "#000000", "a\nb")
CHOICES = ("kept", "loan", "until_played", "next_battle", "city", "town", "victory", "always", "infantry", "circle")
NUMBERS = (-1, 0, 1, 2, 5, 6, 99, 100, 101, 10_000, 100_000)
WORDS = {"name", "text", "text_against", "people", "adjective", "piece", "pieces", "tile", "summary", "credit"}
WORDS |= {"ruling", "permit", "counted", "unit", "offensive", "formations", "scouts", "infantry", "artillery", "tanks"}


def places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from places(each)


def with_every_effect():
    """Poland's sides and tables, on the small map."""
    pack, small = packs.read("poland_1939"), twelve_towns()
    small["towns"][0]["frontier"], small["towns"][11]["frontier"] = "german", "soviet"
    return complete(pack | {part: small[part] for part in ("towns", "maps", "backdrop")})


def mutate(pack, chance):
    # Each part is as likely as another, or the towns and categories would take nearly every change.
    part = chance.choice([name for name, value in pack.items() if value and isinstance(value, dict | list)])
    holder, key = chance.choice([(pack, part), *places(pack[part])])
    value = holder[key]
    if isinstance(holder, list) and chance.random() < 0.3:
        chance.choice([lambda: holder.pop(key), lambda: holder.append(deepcopy(value)), holder.reverse])()
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, dict | list):
        holder[key] = chance.choice([type(value)(), None])
    else:
        like = NUMBERS if isinstance(value, int | float) else (*TEXTS, *CHOICES)
        holder[key] = chance.choice((*NUMBERS, *CHOICES) if value is None else (*like, None))


def mutants(seed, changes):
    """Makes each change that leaves the pack fit to play. Returns it, and the last that was not fit."""
    chance = Random(seed)
    fit, unfit = with_every_effect() if seed % 2 else twelve_towns(chance.randint(1, 4)), None
    for _change in range(changes):
        mutate(pack := deepcopy(fit), chance)
        try:
            pack = complete(pack)
        except Refusal:
            continue
        findings = examine(pack)
        assert all(each.text.isprintable() and each.path[0] in pack for each in findings)
        fit, unfit = (fit, pack) if any(each.is_error for each in findings) else (pack, unfit)
    return fit, unfit


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_a_pack_that_passes_is_played_to_the_end(seed):
    pack, unfit = mutants(seed, 100)
    with pytest.raises(Refusal):
        SCENARIOS["poland-1939"].admit_pack(unfit)
    scenario = replace(SCENARIOS["poland-1939"], shipped_pack=lambda: pack)
    run = Run(seed, players=len(pack["invaders"]) + 2, table_dice=seed % 3 == 0)
    campaign = RandomCampaign(scenario, profile_of(scenario.id), run)
    table = campaign.play(150)
    invariants.check_viewers(table, table.events, campaign.chance)
    for _move in range(2000):
        if not table.state.ended:
            table.send(*campaign.next_move(ending=True))
            table.drain()
    assert table.state.ended
    invariants.check_state(table)
    invariants.check_ledger(table)
    invariants.check_viewers(table, table.events, campaign.chance)


def with_hostile_words(pack):
    for number, (holder, key) in enumerate(list(places(pack))):
        if key in WORDS and isinstance(holder[key], str):
            holder[key] = f"{number}{HOSTILE}" + "{die}" * bool(holder.get("die") and key.startswith("text"))
    return pack


def check_words(replies):
    assert [path for path, text in markup_in(replies).items() if "<i onx" in text] == []


def check_pages(client, addresses):
    replies = {address: client.get(address) for address in addresses}
    assert {address: reply.status_code for address, reply in replies.items() if reply.status_code != 200} == {}
    check_words(replies)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_its_pages_open_and_its_words_stay_text(seed, found, member, client_for):
    pack, unfit = mutants(seed, 100)
    sides = [side["id"] for side in (pack["defender"], *pack["invaders"])]
    club = found(pack=with_hostile_words(pack), cast={f"p{at}": side for at, side in enumerate(sides)})
    play_at_random(club, ["umpire", *(f"p{at}" for at in range(len(sides)))], 50, seed)
    umpire, player, state = client_for("umpire"), client_for("p1"), club.state()
    own = [
        f"{club.page}towns/{pack['towns'][1]['id']}/",
        *(f"{club.page}commands/{c['id']}/" for c in state["commands"]),
    ]
    queries = [f"?group={group['id']}" for group in pack["lists"]["groups"][:3]]
    check_pages(player, [*own, *(f"{club.page}calculators/force-list/{query}" for query in queries)])
    for battle in state["battles"]:
        if battle["status"] == "booked":
            lists = [f"{club.page}battles/{battle['id']}/list/{query}" for query in queries]
            check_pages(client_for(battle["invader"]), lists)
    check_words(crawl(club, player, "player", missing="towns/."))
    club.do("umpire", "end_campaign", bound=club.campaign.bound)
    check_words(crawl(club, umpire, "umpire", missing="towns/."))
    for each in (pack, with_hostile_words(unfit)):
        root = drafts.create(member("umpire"), each).get_absolute_url()
        check_pages(umpire, ["/packs/", "/new/", root, *(f"{root}{page}/" for page in (*tabs({}), "delete") if page)])
        start = umpire.get(f"{root}start/")
        assert start.status_code == (200 if each is pack else 302)
        check_words({"start": start})
