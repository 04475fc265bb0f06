"""Where the site is, for links that are printed or passed on."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

ADDRESS_FILE = "last_address"
# A server can listen on "every address", but a browser cannot go there.
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def remember(host: str, port: int) -> None:
    host = LOOPBACK_FOR.get(host, host)
    authority = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    (settings.DATA_DIR / ADDRESS_FILE).write_text(f"http://{authority}")


def absolute(path: str) -> str:
    remembered = settings.DATA_DIR / ADDRESS_FILE
    base = settings.SITE_URL or (remembered.read_text() if remembered.exists() else "http://127.0.0.1:8000")
    return base + path


def as_reached(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def is_loopback(link: str) -> bool:
    """Such a link is no use on anyone else's phone."""
    return urlsplit(link).hostname in ("localhost", *LOOPBACK_FOR.values())
