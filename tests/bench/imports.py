"""Uploads: an import against the command, and the largest pack."""

import json
import resource
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from random import Random
from statistics import median

import psutil
from PIL import Image

from scenarios.registry import SCENARIOS
from tests.bench.measures import Figure
from tests.bench.trials import grid

PIXELS = 4096
TURNS = 3


def figures(site, usual, long, options):
    for name, club in (("usual", usual), ("long", long)):
        file = site.folder / f"{club.slug}.json"
        file.write_bytes(site.run("export", club.slug))
        command, upload = map(median, zip(*(_both_ways(site, club, file) for _turn in range(TURNS)), strict=True))
        both = f"{upload:.1f} s against {command:.1f} s"
        yield Figure(f"a {name} campaign's uploaded import, against the command", upload / command, "×", 1.5, both)


def _both_ways(site, club, file):
    """Return the processor seconds of importing a file by the command, and then as an upload."""
    start = _commands_seconds()
    site.run("import", str(file))
    command, start = _commands_seconds() - start, _servers_seconds(site)
    club.umpire.upload("/api/v1/imports/", file.name, file.read_bytes())
    return command, _servers_seconds(site) - start


def _commands_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _servers_seconds(site):
    """Return the processor time of the server and of its finished children, such as the check of an upload."""
    used = psutil.Process(site.servers[0].pid).cpu_times()
    return used.user + used.system + used.children_user + used.children_system


def largest_pack(site, options):
    """Upload, download and start the largest pack."""
    umpire, file = site.clubs["poland"].umpire, json.dumps(_largest_pack()).encode()
    pack = umpire.upload("/api/v1/packs/", "largest.pack.json", file).json()["id"]
    umpire.get(f"/api/v1/packs/{pack}/file/")
    umpire.open(f"/c/{_start(umpire, pack)}/")
    yield Figure("The largest pack's file", len(file) / 1e6, "MB")


def largest_packs_campaign(site, options):
    """Export a campaign of the largest pack, and upload that."""
    umpire = site.clubs["poland"].umpire
    pack = umpire.upload("/api/v1/packs/", "largest.pack.json", json.dumps(_largest_pack()).encode()).json()["id"]
    export = umpire.post(f"/api/v1/campaigns/{_start(umpire, pack)}/export/", b"").body
    umpire.upload("/api/v1/imports/", "largest.maproom.json", export)
    yield Figure("The export of its campaign", len(export) / 1e6, "MB")


def _start(umpire, pack):
    new = {"name": "Largest pack", "saved_pack": pack}
    return umpire.post("/api/v1/campaigns/", json.dumps(new).encode()).json()["slug"]


def _largest_pack():
    """Return Poland's tables with 2,000 towns, on a picture of noise, which no encoder can shrink."""
    jpeg = BytesIO()
    Image.frombytes("RGB", (PIXELS, PIXELS), Random(1).randbytes(3 * PIXELS**2)).save(jpeg, "JPEG", quality=95)
    data = jpeg.getvalue()
    picture = {"digest": sha256(data).hexdigest(), "width": PIXELS, "height": PIXELS, "data": b64encode(data).decode()}
    pack = grid(SCENARIOS["poland-1939"].shipped_pack())
    for town in pack["towns"]:
        town["x"], town["y"] = 50 + 400 * town.pop("lon"), 50 + 500 * town.pop("lat")
    return pack | {"backdrop": {"picture": picture}}
