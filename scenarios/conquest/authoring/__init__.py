"""What the workshop needs to make a conquest's pack, and to change that of a running campaign."""

from functools import partial
from pathlib import Path

from scenarios.conquest.authoring import amending, examining
from scenarios.core import data_files
from scenarios.core.authoring import Amending, Authoring

AUTHORING = Authoring(
    title="Map Room conquest pack",
    blank=lambda: data_files.toml(Path(__file__).parents[1] / "packs" / "blank.toml"),
    complete=examining.complete,
    examine=examining.examine,
    amending=Amending(amending.base, partial(examining.examine, running=True), amending.actions),
)
