"""Measures the server on each database, prints one table, and exits 1 if a goal is missed."""

import sys
from argparse import ArgumentParser
from contextlib import ExitStack

from tests.bench import parts
from tests.bench.sites import Site
from tests.support import services

USUAL_PARTS = [name for name in parts.PARTS if name != "thousand"]


def measure(database, options):
    """Yield the figures of the chosen parts. They share one server, so its memory is what a season would leave."""
    chosen = [part for name, part in parts.PARTS.items() if name in options.parts]
    with ExitStack() as cleanup:
        site = Site(cleanup, postgres=database == "PostgreSQL")
        site.seed({slug: size for part in chosen for slug, size in part.campaigns(options).items()})
        site.start(web_processes=2 if "thousand" in options.parts else 1)
        for part in chosen:
            print(f"{database}: {part.title}", file=sys.stderr)
            yield from part.figures(site, options)


def read_options():
    parser = ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(USUAL_PARTS)}; or thousand")
    parser.add_argument("--only", choices=["SQLite", "PostgreSQL"])
    parser.add_argument("--usual", type=int, default=12, help="bounds in a usual campaign")
    parser.add_argument("--long", type=int, default=120, help="bounds in a long one")
    parser.add_argument("--turns", type=int, default=24, help="changes to time; fewer previews and more reads follow")
    parser.add_argument("--clubs", type=int, help="campaigns of ten in the crowd: 30, or 100 for the thousand")
    parser.add_argument("--seconds", type=int, default=60, help="how long the crowd polls")
    options = parser.parse_args()
    options.parts = options.parts or USUAL_PARTS
    if unknown := set(options.parts) - set(parts.PARTS):
        parser.error(f"There is no part called {min(unknown)}. Choose from {', '.join(parts.PARTS)}.")
    if "thousand" in options.parts:
        if len(options.parts) > 1 or options.only == "SQLite":
            parser.error("The thousand run by themselves, on PostgreSQL.")
        options.only = "PostgreSQL"
    options.clubs = options.clubs or (100 if "thousand" in options.parts else 30)
    return options


def main():
    options = read_options()
    if "map" in options.parts and not services.chromium():
        return "The part “map” weighs a page in Chromium, which is not on the PATH. Install it, or name other parts."
    if "thousand" in options.parts and (reason := services.why_missing("postgres") or services.why_missing("redis")):
        return f"The thousand need PostgreSQL and Redis: {reason}."
    if options.only != "SQLite" and (reason := services.why_missing("postgres")):
        return f"The benchmark cannot run on PostgreSQL: {reason}. Add --only SQLite to leave it out."
    databases = [options.only] if options.only else ["SQLite", "PostgreSQL"]
    columns = {database: list(measure(database, options)) for database in databases}
    print("| | Goal | " + " | ".join(columns) + " |\n|" + "---|" * (len(columns) + 2))
    for row in zip(*columns.values(), strict=True):
        goal = "" if row[0].goal is None else f"{row[0].goal:g} {row[0].unit}".strip()
        print(f"| {row[0].name} | {goal} | " + " | ".join(map(str, row)) + " |")
    return any(figure.missed for column in columns.values() for figure in column)


sys.exit(main())
