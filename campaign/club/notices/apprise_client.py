"""Posting to a chat through Apprise. This runs only in the sender's process.

Apprise answers only yes or no, and offers its log for the reason. So the cause of a failure is read from the log, and a
failure whose lines are not understood is still a failure. A reply's headers are not logged, so none is read.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from apprise import LOGGER_NAME, AppriseAsset, URLBase

from campaign.club.notices.delivery import SOCKET_SECONDS, Outcome
from campaign.club.notices.services import PASTED_AS_GIVEN, SERVICES

FIXED = {"format": "text", "redirect": False, "include_image": False, "cto": SOCKET_SECONDS, "rto": SOCKET_SECONDS}
DISCORD_API = "https://discord.com/api/"
DISCORD_TEMPLATE = Path(__file__).with_name("discord_message.json")
"""This template tells Discord to allow no mentions, for which Apprise has no setting."""
USUAL_WAIT = 60
LONGEST_WAIT = 24 * 3600
STATUS = re.compile(r'https?://\S+ "[A-Z]+ \S+ \S+" (\d{3}) \S+')
"""urllib3's line for each reply. Apprise's own may give a service's error code in place of the status."""
RETRY_AFTER = re.compile(r'"retry_after(_ms)?"\s*:\s*(\d+(?:\.\d+)?)')
"""How Discord, Telegram and Matrix ask for a pause in a reply's body."""
# Slack's bots hear of these with a 200, and Telegram's with a 400.
GONE = re.compile(
    r"invalid_auth|token_(revoked|expired)|account_inactive|channel_not_found|not_in_channel|is_archived"
    r"|(chat|thread) not found"
)


class Unusable(Exception):
    """The address cannot be posted to."""

    def __init__(self, fault: str, detail: str = "") -> None:
        self.fault, self.detail = fault, detail


def check(url: str) -> Outcome:
    """Judge an address without calling it. For a good one, the outcome's detail is the service's key."""
    try:
        return Outcome(detail=_open(url)[0])
    except Unusable as error:
        return Outcome(error.fault, detail=error.detail)


def post(url: str, text: str) -> Outcome:
    try:
        _key, plugin = _open(url)
    except Unusable as error:
        return Outcome(error.fault, final=True)
    with _captured_log() as records:
        sent = plugin.notify(body=text)
    return Outcome() if sent else _failure([record.getMessage() for record in records])


def _open(url: str) -> tuple[str, Any]:
    """Return the key of the address's service, and Apprise's plugin set up for it."""
    key, settings = _parse(url)
    service = SERVICES[key]
    settings |= FIXED | dict(service.fixed) | ({"template": str(DISCORD_TEMPLATE)} if key == "discord" else {})
    asset = AppriseAsset(app_id="Map Room", app_desc="Map Room", image_url_mask="", image_url_logo="")
    try:
        plugin = _plugin_class(key)(**settings, asset=asset)
    except (TypeError, ValueError):
        raise Unusable("malformed", service.name) from None
    # With two targets, a retry for one would repeat the message to the other.
    if len(plugin) > 1 or (key == "tgram" and not plugin.targets) or (key == "matrix" and len(plugin.rooms) != 1):
        raise Unusable("targets", service.name)
    # A password means a login for each message, and a homeserver allows very few.
    if key == "matrix" and plugin.user:
        raise Unusable("password", service.name)
    return key, plugin


def _parse(url: str) -> tuple[str, dict[str, Any]]:
    scheme, url = url.partition("://")[0].lower(), _for_apprise(url)
    for key, service in SERVICES.items():
        if scheme in service.schemes:
            _check_options(url, service.options)
            with suppress(TypeError, ValueError):
                if settings := _plugin_class(key).parse_url(url):
                    return key, settings
            raise Unusable("malformed", service.name)
        if scheme == "https" and key in PASTED_AS_GIVEN and (settings := _plugin_class(key).parse_native_url(url)):
            _check_options(url, service.options)
            return key, settings
    raise Unusable("service")


def _for_apprise(url: str) -> str:
    """Respell what a service itself hands out, where Apprise knows it by another name."""
    url = re.sub(r"(?i)^https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/", DISCORD_API, url)
    if url.lower().startswith((DISCORD_API, "discord://")):
        url = re.sub(r"(?<=[?&])thread_id=", "thread=", url)
    return url.replace("/#", "/%23")


def _check_options(url: str, allowed: tuple[str, ...]) -> None:
    """Refuse any other option. Apprise reads the query, so that no spelling means more to a plugin than it did here."""
    # It reads no address that ends in a bare question mark.
    given = URLBase.parse_url(f"https://localhost/?&{url.partition('?')[2]}")  # type: ignore[no-untyped-call]
    if unknown := sorted(set(given["qsd"] if given else ["?"]) - {"", *allowed}):
        raise Unusable("option", unknown[0][:30])


def _plugin_class(key: str) -> Any:
    """Import this service's plugin alone. Apprise's own lookup would load all of them, and accept any."""
    module, _dot, name = SERVICES[key].plugin.partition(".")
    return getattr(import_module(f"apprise.plugins.{module}"), name)


@contextmanager
def _captured_log() -> Iterator[list[logging.LogRecord]]:
    """Collect what Apprise and urllib3 log. It quotes the address, so it must not leave this process."""
    handler = BufferingHandler(capacity=10_000)
    loggers = [logging.getLogger(name) for name in (LOGGER_NAME, "urllib3")]
    for logger in loggers:
        logger.setLevel(logging.DEBUG)
        logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)


def _failure(log: list[str]) -> Outcome:
    """Explain a failure by the last request in the log. Only a line's start is trusted, as others quote the post."""
    status, body, error = 0, "", ""
    for line in log:
        if reply := STATUS.fullmatch(line):
            status, body, error = int(reply[1]), "", ""
        elif line.startswith("Response Details"):
            body = line
        elif line.startswith("Socket Exception"):
            error = line
    if error:
        return Outcome("insecure" if "SSLError" in error else "silent" if "timed out" in error else "unreachable")
    return _refusal(status, body)


def _refusal(status: int, body: str) -> Outcome:
    # Some plugins take any status but their service's usual one for a failure, though the message has arrived.
    if status in (201, 202, 204):
        return Outcome()
    asked = [float(number) / (1000 if in_ms else 1) for in_ms, number in RETRY_AFTER.findall(body)]
    wait = min(max(asked, default=0), LONGEST_WAIT)
    if status == 429:
        return Outcome("busy", status, wait=wait or USUAL_WAIT)
    if status == 400 and "migrate_to_chat_id" in body:
        return Outcome("renumbered", status, final=True)
    if status in (401, 403, 404, 410) or (status in (200, 400) and GONE.search(body)):
        return Outcome("gone", status, final=True)
    if 300 <= status < 400:
        return Outcome("moved", status, final=True)
    return Outcome("refused", status, wait=wait)
