"""Renders a person's Markdown as safe HTML, or as plain text."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
}
HEADINGS_ABOVE = 3
"""A write-up's headings are lowered by this many levels, to stay below the page's own."""
MOST_CELLS = 5000
MOST_ADDRESS_CHARACTERS = 50_000


@lru_cache(maxsize=128)
def as_html(text: str, headings_above: int = HEADINGS_ABOVE) -> SafeString:
    import nh3

    parser, tokens = _parsed(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + headings_above, 6)}"
    clean = nh3.clean(
        parser.renderer.render(tokens, parser.options, {}),
        tags=TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow noopener noreferrer ugc",
    )
    return SafeString(clean)


def as_lines(text: str) -> list[str]:
    """Return the words without their marks, for mail and chat. A link is followed by its address."""
    lines, bullet = [], ""
    for token in _parsed(text)[1]:
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type in ("inline", "fence", "code_block"):
            lines += (bullet + ("".join(_words(token.children)) if token.children else token.content)).splitlines()
            bullet = ""
    return [line for line in lines if line.strip()]


def _words(tokens: Sequence["Token"]) -> Iterator[str]:
    address = ""
    for token in tokens:
        if token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield address
        elif token.type == "image":
            yield f"{token.content} ({token.attrs['src']})"
        else:
            yield "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _parsed(text: str) -> tuple["MarkdownIt", list["Token"]]:
    """Parse Markdown, without tables or reference links if those would expand a few lines into megabytes."""
    lines = text.splitlines()
    tables = len(lines) * max((line.count("|") + 1 for line in lines), default=0) <= MOST_CELLS
    parser = _parser(tables=tables, named_links=True)
    tokens = parser.parse(text)
    inline = (child for token in tokens for child in token.children or ())
    if sum(len(str(value)) for child in inline for value in child.attrs.values()) > MOST_ADDRESS_CHARACTERS:
        parser = _parser(tables=tables, named_links=False)
        tokens = parser.parse(text)
    return parser, tokens


@cache
def _parser(*, tables: bool, named_links: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Someone typing on a phone means a new line by a new line, and means <3 as text.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.disable([rule for rule, wanted in (("table", tables), ("reference", named_links)) if not wanted])
    parser.add_render_rule("image", _image_as_link)
    return parser


def _image_as_link(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Render an image as a link, since fetching it would tell its host who reads the page."""
    image = tokens[index]
    address = image.attrs["src"]
    words = image.content or address
    depth = sum(token.nesting for token in tokens[:index] if token.tag == "a")
    return escape(words) if depth else format_html('<a href="{}">{}</a>', address, words)
