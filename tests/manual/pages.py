"""The docs, as Markdown is read."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/**/README.md")])


@cache
def tokens(page):
    """Every token, nested ones too, in reading order."""
    blocks = MarkdownIt().enable("table").parse((ROOT / page).read_text(encoding="utf-8"))
    return [each for block in blocks for each in (block, *(block.children or ()))]


def after(page, opening):
    """The text of each heading, or of each stretch in bold."""
    found = tokens(page)
    return [found[place + 1].content for place, token in enumerate(found) if token.type == opening]


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in after(page, "heading_open")}


def links(page):
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    return [target for target in targets if target and "://" not in target]


def examples(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def code(page):
    """Each span of code, and each line of a shell example."""
    spans = [token.content for token in tokens(page) if token.type == "code_inline"]
    return spans + [line for example in examples(page, "sh") for line in example.splitlines()]
