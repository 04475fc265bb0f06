"""The kinds of text that a pack holds. None has a control character, so each is safe in SVG, mail and headers."""

import re
from typing import Annotated

from pydantic import Field

# Also the line and paragraph separators, the marks that reorder what follows them, and what XML forbids.
_HIDDEN = r"\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufffe\uffff"
LINE = rf"^[^{_HIDDEN}]*$"
VISIBLE = rf"^[^{_HIDDEN}]*[^{_HIDDEN} \u00a0\u00ad\u2000-\u200f\u202f\u205f-\u2064\u3000\ufeff][^{_HIDDEN}]*$"
JOINER = "[\u200c\u200d]"
EMOJI = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]"

Name = Annotated[str, Field(min_length=1, max_length=80, pattern=VISIBLE)]
Label = Annotated[str, Field(max_length=80, pattern=LINE)]
"""Like `Name`, but it may be blank."""
Words = Annotated[str, Field(min_length=1, max_length=500, pattern=VISIBLE)]
Text = Annotated[str, Field(max_length=500, pattern=LINE)]
"""Like `Words`, but it may be blank."""


def legible(text: str, instead: str = "�") -> str:
    """Replace each character that cannot be printed. `isprintable` alone would refuse joiners and the newer emoji."""
    return "".join(each if each.isprintable() or re.match(f"{JOINER}|{EMOJI}", each) else instead for each in text)
