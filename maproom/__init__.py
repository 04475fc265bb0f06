"""Map Room's public Python API: the rules of every scenario, with no server, database or settings.

The names in `__all__` are all of it. What they take and give is plain JSON data, in the shapes of the REST API.
Every other module, here and in `campaign` and `scenarios`, is internal and may change in any release.
"""

from maproom._errors import ExportError, Refusal
from maproom._exports import read_export
from maproom._game import Game
from maproom._rules import calculate, new_game

__all__ = ["ExportError", "Game", "Refusal", "calculate", "new_game", "read_export"]
