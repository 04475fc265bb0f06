"""The pictures that maps are drawn on. Each is a JPEG file named by its content, and a pack holds only the name."""

import io
import os
import re
import tempfile
import threading
from base64 import b64encode
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from campaign.files import pictures
from scenarios.core.maps import Picture

SHARP, SMALL = 4096, 1800
"""The longer side of each copy. Pages start with the small one, and downloads contain it."""
A_YEAR = 365 * 24 * 3600
JFIF = re.compile(rb"\xff\xd8\xff\xe0\x00\x10JFIF\x00.{7}\x00\x00", re.DOTALL)
MARKER = re.compile(rb"\xff[^\x00]")
PIXELS_ONLY = {0xDB, 0xC2, 0xC4, 0xDA}
"""The markers of a progressive JPEG's tables, frame and scans."""

# One at a time, since each may take a gigabyte.
_decoding = threading.Lock()


def file_of(picture: Picture, *, sharp: bool = False) -> Path:
    return Path(settings.MEDIA_ROOT) / "maps" / f"{picture.digest}{'' if sharp else '-small'}.jpg"


def keep(sent: IO[bytes]) -> Picture:
    """Store a sharp and a small copy of a picture. Raises `pictures.PictureError` or `pictures.Interrupted`."""
    pictures.check(sent)
    data, folder = sent.read(), Path(settings.MEDIA_ROOT) / "maps"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        source, sharp, small = (Path(scratch, name) for name in ("sent", "sharp.jpg", "small.jpg"))
        source.write_bytes(data)
        with _decoding:
            (width, height), _ = pictures.shrink(source, [pictures.Copy(sharp, SHARP), pictures.Copy(small, SMALL)])
        # Encoding our own copy again would blur it and change its name each time that a pack changed hands.
        if _as_we_write(data):
            sharp = source
        picture = Picture(
            digest=sha256(data if sharp is source else sharp.read_bytes()).hexdigest(), width=width, height=height
        )
        for copy in (small, sharp):
            # The database is about to name them, so they must outlast a power cut as it does.
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
        small.replace(file_of(picture))
        sharp.replace(file_of(picture, sharp=True))
    return picture


def _as_we_write(data: bytes) -> bool:
    """Return whether it is a small enough JPEG with nothing in it but pixels: no metadata, comment or tail."""
    head = JFIF.match(data)
    at, fits = head.end() if head else len(data), False
    while (marker := MARKER.search(data, at)) and (kind := marker[0][1]) in PIXELS_ONLY:
        start = marker.end()
        if kind == 0xC2:
            fits = (
                max(int.from_bytes(data[start + 3 : start + 5]), int.from_bytes(data[start + 5 : start + 7])) <= SHARP
            )
        at = start + int.from_bytes(data[start : start + 2])
        if kind != 0xDA and data[at : at + 1] != b"\xff":
            return False
    return fits and marker is not None and data[marker.start() :] == b"\xff\xd9"


def packed(picture: Picture) -> Picture:
    """Return the picture with its data inside, for a file that leaves the site."""
    return picture.but(data=b"".join(encoded(picture)).decode())


def encoded(picture: Picture) -> Iterator[bytes]:
    """Yield the picture's Base64 in pieces. Each is of whole groups of three bytes, so they can be joined."""
    with file_of(picture, sharp=True).open("rb") as file:
        while piece := file.read(3 * 2**14):
            yield b64encode(piece)


def unpacked(picture: Picture) -> Picture:
    """Store a packed picture, as `keep` does. One with no data is refused, as it could name someone else's."""
    try:
        # b64decode would first copy the text.
        data = a2b_base64(picture.data or "")
    except ValueError:
        data = b""
    if not data:
        raise pictures.PictureError("damaged")
    # Its width and height stay, because the towns are placed by them.
    named = picture.but(digest=sha256(data).hexdigest(), data=None)
    try:
        # Its date keeps it from being cleared away before a pack names it.
        os.utime(file_of(named, sharp=True))
    except FileNotFoundError:
        return named.but(digest=keep(io.BytesIO(data)).digest)
    return named


def inline(picture: Picture | None) -> str:
    """Return a data URL of the small copy, for a file that must stand alone."""
    with suppress(FileNotFoundError):
        if picture:
            return "data:image/jpeg;base64," + b64encode(file_of(picture).read_bytes()).decode()
    return ""


def version(picture: Picture) -> str:
    return picture.digest[:12]


def reply(request: HttpRequest, picture: Picture | None) -> HttpResponse:
    """Serve a map's picture. The caller has checked who is asking."""
    if picture is None or not (file := file_of(picture, sharp="sharp" in request.GET)).exists():
        raise Http404
    response = HttpResponse(file.read_bytes(), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=A_YEAR if request.GET.get("v") == version(picture) else 0)
    return response
