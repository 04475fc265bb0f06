"""What viewers are shown, and what a later release has lost of it."""

import gzip
import json
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).parent
LISTS_THAT_MAY_GROW = {"offers", "enum", "oneOf", "anyOf", "required", "parameters"}
"""Those of a campaign, and those of the OpenAPI document."""


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def checksum(folder):
    files = sorted(folder.iterdir())
    return sha256(b"".join(each.name.encode() + sha256(each.read_bytes()).digest() for each in files)).hexdigest()


def fetch(client, address):
    """The status, with all the pages of a listing, or a file's digest."""
    reply = client.get(address)
    if reply.status_code != 200:
        return {"status": reply.status_code}
    if "json" not in reply["Content-Type"]:
        return {"status": 200, "sha256": sha256(reply.getvalue()).hexdigest()}
    body = json.loads(reply.getvalue())
    if isinstance(body, dict) and body.get("next"):
        body = {"results": body["results"] + fetch(client, body["next"])["body"]["results"], "next": None}
    return {"status": 200, "body": body}


def lost(then, now, path=()):
    """Each place where `now` lacks or has changed something of `then`, with both values."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from lost(value, now[key], (*path, key)) if key in now else [((*path, key), value, "is missing")]
    elif isinstance(then, list) and isinstance(now, list) and path and path[-1] in LISTS_THAT_MAY_GROW:
        yield from ((path, each, "is missing") for each in then if all(any(lost(each, other)) for other in now))
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for at, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, (*path, at))
    elif (type(then), then) != (type(now), now):
        yield path, then, now
