"""Runs work in a short-lived process, which can be ended at a deadline and takes its memory with it."""

import os
import subprocess
import sys
from collections.abc import Mapping

from campaign.infra import memory


class Interrupted(Exception):
    """The process could not start, ran out of time, crashed or was stopped. What it was given may be blameless."""


class TimedOut(Interrupted):
    pass


def run(
    module: str,
    *arguments: str,
    seconds: float,
    given: str = "",
    environment: Mapping[str, str] = os.environ,
    statuses: tuple[int, ...] = (0,),
) -> subprocess.CompletedProcess[str]:
    """Call the `main` of a module, with `given` on standard input. Any exit but `statuses` is `Interrupted`."""
    own = {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "PYTHONIOENCODING": "utf-8",
        # numpy would set memory aside for each core, which counts against the limit of `confine`.
        "OPENBLAS_NUM_THREADS": "1",
    }
    # Unless the modules are frozen, the collector goes through them again and again, and once more on the way out.
    start = f"from {module} import main; import gc; gc.freeze(); main()"
    memory.give_back()
    try:
        done = subprocess.run(
            # -P keeps the working folder, which may be the data folder, from being searched for modules.
            [sys.executable, "-P", "-c", start, *arguments],
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
            env={**environment, **own},
            # Ctrl-C at the server's terminal must not look like a failure of the work. Windows ignores this.
            start_new_session=True,
        )
    except subprocess.TimeoutExpired:
        raise TimedOut(f"It timed out after {seconds} seconds.") from None
    except OSError as error:
        raise Interrupted(str(error)) from None
    if done.returncode not in statuses:
        raise Interrupted(f"Status {done.returncode}: {done.stderr[-2000:]}")
    return done


def confine(*, processor_seconds: int, megabytes: int) -> None:
    """Limit this process for good, where the system can. The limit on time also ends one whose server has gone."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: processor_seconds, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            limits[resource.RLIMIT_DATA] = megabytes * 2**20
        for kind, most in limits.items():
            # A host may have set a lower limit, and asking for more than that is an error.
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)
