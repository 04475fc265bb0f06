"""Reads and writes a pack as one file, with its picture."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import chain
from typing import IO, Any

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.files import map_pictures, pictures
from campaign.files.text import UNICODE, WINDOWS, encoding_of
from campaign.infra import memory
from campaign.transfer.exports import envelope
from campaign.workshop.rules import authoring_of
from scenarios.core.authoring import Document
from scenarios.core.i18n import plain
from scenarios.core.maps import MOST_TOWNS, Picture
from scenarios.core.messages import Objection, Refusal

MOST_BYTES = 32 * 2**20
"""This is room for a 20 MB picture in base64, and for the rest of the pack however it is laid out."""
MOST_VALUES = 500_000
LAID_OUT_TO = 4
"""Down to this depth, the file has one value on each line."""
NO_DATA = re.compile(rb'(?:(?<="data":)|(?<="data": ))null')
"""Matches the picture's empty `data` and nothing else, since a quote within text is escaped."""
MARKS_OF_A_PACK = {"defender", "invaders", "towns", "awards", "scenario", "places", "ending"}


def refusal(text: str) -> Refusal:
    return Refusal(Objection("input", None, text))


class TooLarge(Refusal):
    def __init__(self) -> None:
        text = _("A pack can have %(towns)s towns and a 20 MB picture at most, in a file of up to %(most)d MB.")
        super().__init__(Objection("input", None, text % {"towns": f"{MOST_TOWNS:,}", "most": MOST_BYTES >> 20}))


def contents(file: IO[bytes]) -> bytes:
    """Return a file's bytes, or refuse too many bytes or values. Parsed JSON can be a hundred times as large."""
    memory.give_back()
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES or sum(map(data.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise TooLarge
    return data


def read(file: IO[bytes]) -> Any:
    """Return the parsed JSON of a file that looks like a pack. `take` validates it."""
    text = _text(file).strip("\ufeff\0\x1a \t\r\n")
    if not text:
        raise refusal(_("The file is empty."))
    if envelope.OPENING.match(text):
        raise refusal(_("This is an exported campaign, not a pack. Import it, and then copy its pack."))
    if not text.startswith("{"):
        damaged = _("The file is damaged: a pack begins with {. Take out what stands before that.")
        raise refusal(damaged if '"defender"' in text or '"ending"' in text else _not_a_pack())
    document = _parsed(text)
    if "format" not in document and not MARKS_OF_A_PACK & document.keys():
        raise refusal(_not_a_pack())
    return document


def _text(file: IO[bytes]) -> str:
    data = contents(file)
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise refusal(_("This is a zip file or a workbook. If there is a pack inside, unpack it first."))
    return data.decode(encoding_of(data, ("ascii", *UNICODE, *WINDOWS)), "replace")


def _not_a_pack() -> str:
    return _("This is not a pack from Map Room. A pack's name ends in .pack.json.")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_once)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or not text.endswith("}") or error.msg.startswith("Unterminated"):
            raise refusal(_("The file is damaged: it is cut short.")) from None
        words = {"line": error.lineno, "column": error.colno}
        raise refusal(
            _("The file is damaged: it cannot be read at line %(line)d, column %(column)d.") % words
        ) from None
    except (RecursionError, ValueError):
        raise refusal(_("The file is damaged: it is nested too deeply, or has an endless number.")) from None


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise refusal(_("The file is damaged: it has %(name)s twice in one place.") % {"name": ascii(name[:60])})
        found[name] = value
    return found


def take(given: Any, held: str = "") -> Document:
    """Return a sent pack as a draft's document, and store its picture, unless it only names the stored one, `held`."""
    document = authoring_of(given).complete(given)
    if (sent := document["backdrop"]["picture"]) and not (held and (sent["digest"], sent["data"]) == (held, None)):
        with picture_faults():
            document["backdrop"]["picture"] = map_pictures.unpacked(Picture.model_validate(sent)).model_dump()
    return document


@contextmanager
def picture_faults() -> Iterator[None]:
    def refused(cause: str) -> Refusal:
        return refusal(_("The map's picture cannot be used. %(cause)s") % {"cause": cause})

    try:
        yield
    except ValidationError:
        raise refused(_("Its size or its digest makes no sense.")) from None
    except pictures.PictureError as error:
        raise refused(error.text) from None
    except pictures.Interrupted:
        raise Refusal(Objection("state", None, _("The site was too busy to open the picture. Try again."))) from None
    except FileNotFoundError:
        raise Refusal(Objection("state", None, _("The map's picture is missing from this site's uploads."))) from None


def write(document: Document) -> bytes:
    """Return a pack's file. It is ASCII, which no code page can spoil, and one pack always gives the same bytes."""
    whole = authoring_of(document).complete(document)
    if picture := whole["backdrop"]["picture"]:
        picture["data"] = None
    return with_data(f"{_laid_out(whole, 0)}\n", picture)


def with_data(text: str, picture: Picture | Document | None) -> bytes:
    """Encode a pack's JSON and splice its picture in. That comes last, since each earlier step would copy it."""
    if not picture:
        return text.encode()
    before, after = NO_DATA.split(text.encode())
    whole = BytesIO()
    with picture_faults():
        whole.writelines(chain((before, b'"'), map_pictures.encoded(Picture.model_validate(picture)), (b'"', after)))
    return whole.getvalue()


def _laid_out(value: Any, depth: int) -> str:
    """Return JSON with each town, link or row on a line of its own, so that two files can be compared."""
    line = "\n" + " " * (depth + 1)
    if isinstance(value, dict) and value and depth < LAID_OUT_TO:
        parts = (f"{json.dumps(name)}: {_laid_out(each, depth + 1)}" for name, each in value.items())
        return "{" + line + f",{line}".join(parts) + line[:-1] + "}"
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return "[" + line + f",{line}".join(map(json.dumps, value)) + line[:-1] + "]"
    return json.dumps(value)


def download(document: Document) -> HttpResponse:
    response = HttpResponse(write(document), content_type="application/json")
    stem = slugify(document["id"] if "id" in document else plain(document["name"]))
    name = f"{stem[:60] or 'pack'}.pack.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    add_never_cache_headers(response)
    return response
