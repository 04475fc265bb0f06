"""Where the site is, for links that are printed with no request to take the address from."""

from django.conf import settings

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
