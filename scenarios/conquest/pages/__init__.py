"""The pages of a conquest. The templates are in templates/conquest/."""

from scenarios.conquest.state import State
from scenarios.core.presentation import Page

PAGES: dict[str, Page[State]] = {}
