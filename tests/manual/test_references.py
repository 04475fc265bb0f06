"""Whatever the docs name is there."""

import re
from functools import cache

import pytest
from django.core.management import get_commands, load_command_class

from campaign.site.cli import own_commands
from tests.manual.pages import PAGES, ROOT, after, anchors, code, links

each_doc = pytest.mark.parametrize("doc", PAGES, ids=lambda doc: str(doc.relative_to(ROOT)))


@cache
def source(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.suffix in (".py", ".html", ".js"))


@each_doc
def test_links_and_their_anchors_lead_somewhere(doc):
    for link in links(doc):
        path, _hash, anchor = link.partition("#")
        target = doc.parent / path if path else doc
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in links(ROOT / "README.md")}
    assert [doc for doc in ROOT.glob("docs/**/*.md") if doc not in linked] == []


def test_the_code_points_to_pages_that_exist():
    named = set(
        re.findall(r"\bdocs/[\w/.-]+\.(?:md|json)", source("campaign", "scenarios", "static", "templates", "tests"))
    )
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


@each_doc
def test_commands_and_their_flags_exist(doc):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for line in code(doc):
        assert set(re.findall(r"^make ([\w-]+)", line)) <= set(targets), line
        for name, rest in re.findall(r"(?:^|bin/|\(|&& |web |or: )maproom ([a-z]+)([^|&]*)", line):
            assert name in get_commands(), line
            usage = load_command_class(get_commands()[name], name).create_parser("maproom", name).format_help()
            assert set(re.findall(r"--[\w-]+", rest)) <= set(re.findall(r"--[\w-]+", usage)), line


def test_every_command_and_setting_is_listed():
    listed = " ".join(code("docs/reference/settings.md"))
    settings = set(re.findall(r'"(MAPROOM_\w+|\w+_URL)"', (ROOT / "campaign/site/settings.py").read_text()))
    assert set(re.findall(r"MAPROOM_\w+|\w+_URL", listed)) == settings - {"STATIC_URL"}
    assert [name for name in own_commands() if f"maproom {name}" not in listed] == []


@each_doc
def test_named_files_exist(doc):
    paths = [
        each for each in code(doc) if re.fullmatch(r"(campaign|scenarios|static|templates|tests)/[a-z_/.-]+", each)
    ]
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    "doc",
    [doc for doc in PAGES if doc.stem not in ("CREDITS", "architecture", "performance")],
    ids=lambda doc: doc.stem,
)
def test_words_in_bold_are_on_a_page_of_the_product(doc):
    """Unless they end in a full stop or a comma, and so only lead a paragraph."""
    shown = source("campaign", "scenarios", "templates")
    labels = [words for words in after(doc, "strong_open") if words[-1] not in ".,"]
    assert [label for label in labels if f'"{label}"' not in shown and f"%}}{label}{{%" not in shown] == []
