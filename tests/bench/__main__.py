"""Measures the embedded server on each database, prints one table, and exits 1 if a goal is missed."""

import json
import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from pathlib import Path

from tests.bench import conquests, measures, weights
from tests.bench.members import Club
from tests.club.notices.mocks import Hook
from tests.support import services
from tests.support.processes import Process, free_port, is_listening

ROOT = Path(__file__).parents[2]
DJANGO = [sys.executable, "-m", "django"]
MOST_MEGABYTES = 300


def measure(database, options, cleanup):
    folder, port = Path(cleanup.enter_context(tempfile.TemporaryDirectory())), free_port()
    env = {name: value for name, value in os.environ.items() if name not in services.SITE_VARIABLES}
    env |= {"MAPROOM_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "tests.bench.settings", "PYTHONPATH": str(ROOT)}
    if database == "PostgreSQL":
        env["DATABASE_URL"] = cleanup.enter_context(services.private_database())
    hook = cleanup.enter_context(closing(Hook()))
    seeded = _seed(options, env, hook)
    server = Process([*DJANGO, "serve", "--port", str(port)], folder / "serve.log", env)
    cleanup.callback(server.stop)
    server.wait_for(lambda: is_listening(port))
    clubs = {slug: Club(port, slug, people) for slug, people in seeded["clubs"].items()}
    usual, long, posting = clubs["usual"], clubs["long"], clubs["posting"]
    crowd = [club for slug, club in clubs.items() if slug.startswith("club-")]
    with weights.Memory(server.pid) as memory:
        if options.crowd:
            yield from measures.watching(crowd, options.seconds)
            yield measures.Figure("The server's memory, at its peak", memory.take_peak(), "MB", MOST_MEGABYTES)
            return
        if options.conquest:
            yield from conquests.figures(clubs, options.long / options.usual)
            return
        weights.use_every_library(usual)
        yield from measures.reading(usual, long)
        yield from measures.queries(seeded["queries"])
        yield from measures.visiting(f"http://127.0.0.1:{port}", usual)
        yield from measures.playing(usual, long)
        if crowd:
            yield from measures.watching(crowd, options.seconds)
        yield measures.Figure("The server's memory, at its peak so far", memory.take_peak(), "MB", MOST_MEGABYTES)
        yield from measures.amending(usual, long, options.long / options.usual)
        yield measures.Figure("Its peak during those previews", memory.take_peak(), "MB", MOST_MEGABYTES)
        with weights.in_the_middle_of_a_delivery(posting, hook):
            yield measures.Figure("Its peak while it posts to a chat service", memory.take_peak(), "MB", MOST_MEGABYTES)
        yield from conquests.figures(clubs, options.long / options.usual)
        yield measures.Figure("Its peak during those conquests", memory.take_peak(), "MB", MOST_MEGABYTES)


def _seed(options, env, hook):
    long = 1 if options.crowd or options.conquest else options.long
    sizes = {"usual": (12, options.usual), "long": (12, long), "posting": (4, 1)}
    sizes |= {f"club-{number}": (10, options.usual) for number in range(0 if options.conquest else options.clubs)}
    sizes |= {} if options.crowd else conquests.sizes(options.usual, options.long)
    subprocess.run([*DJANGO, "migrate"], env=env, check=True, stdout=subprocess.DEVNULL)
    command = [sys.executable, "-m", "tests.bench.seeding", json.dumps(sizes), f"json://{hook.address}/"]
    return json.loads(subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout)


def main():
    parser = ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--only", choices=["SQLite", "PostgreSQL"])
    parser.add_argument("--usual", type=int, default=12, help="bounds in the usual campaign")
    parser.add_argument("--long", type=int, default=120, help="bounds in the long one")
    parser.add_argument("--clubs", type=int, default=30, help="campaigns in the crowd, of ten members each")
    parser.add_argument("--seconds", type=int, default=60, help="how long the crowd polls")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--crowd", action="store_true", help="measure only the crowd")
    part.add_argument("--conquest", action="store_true", help="measure only the conquests")
    options = parser.parse_args()
    if not (options.crowd or options.conquest) and not services.chromium():
        return "The benchmark weighs a page in Chromium, which is not on the PATH. Install it, or run only --crowd."
    if options.only != "SQLite" and (reason := services.why_missing("postgres")):
        return f"The benchmark cannot run on PostgreSQL: {reason}. Add --only SQLite to leave it out."
    columns = {}
    for database in [options.only] if options.only else ["SQLite", "PostgreSQL"]:
        print(f"Measuring on {database}", file=sys.stderr)
        with ExitStack() as cleanup:
            columns[database] = list(measure(database, options, cleanup))
    print("| | Goal | " + " | ".join(columns) + " |\n|" + "---|" * (len(columns) + 2))
    for row in zip(*columns.values(), strict=True):
        goal = "" if row[0].goal is None else f"{row[0].goal:g} {row[0].unit}".strip()
        print(f"| {row[0].name} | {goal} | " + " | ".join(map(str, row)) + " |")
    return any(figure.missed for column in columns.values() for figure in column)


sys.exit(main())
