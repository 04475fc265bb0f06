"""Every page of every preset of conquest, in that preset's own words."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from scenarios.conquest.packs import PRESETS
from tests.scenarios.conquest.clubs import start
from tests.transfer.games import play_at_random
from tests.web.crawl import crawl, markup_in

POLANDS = (
    r"\b(?:pins?|bounds?|stances?|spearheads?|jump(?:s|ed)?.off|awards?|invaders?|commands?"
    r"|(?<!south )poles?|polish|poland|german|soviet|1939)\b"
)
READ_ALOUD = r'(?:aria-label|title|alt|placeholder|data-(?:say|text|word)[\w-]*)="([^"]*)"'


def words_of(markup):
    markup = re.sub(r"(?s)<(script|style).*?</\1>", "", markup)
    return " ".join([strip_tags(markup.replace("<", " <")), *re.findall(READ_ALOUD, markup)])


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_page_opens_and_has_no_word_of_polands(found, client_for, fixed_dice, preset):
    extras = {"dice": "table", "house_rules": {"force_lists": True}} if preset == "territory-cards" else {}
    club, cast = start(found, preset, players=3, public=True, **extras)
    first, second, _third = cast
    club.do("umpire", "already_played", attacker=first, defender=second, winner="attacker", confirm=True)
    club.close()
    play_at_random(club, ["umpire", *cast], 20)
    made = len(club.everything("umpire", "battles/"))
    lacks = rf"battles/[{min(made + 1, 9)}-9]/" + ("" if preset == "two-sided-front" else r"|sides/|places/\w")
    for role, client in {"umpire": client_for("umpire"), "player": client_for(first), "stranger": Client()}.items():
        pages = markup_in(crawl(club, client, role, lacks))
        said = {path: re.findall(f"(?i)(.{{,20}}{POLANDS})", words_of(page)) for path, page in pages.items()}
        assert {path: words for path, words in said.items() if words} == {}, role
