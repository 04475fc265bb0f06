"""Names the rows of a pack's list in addresses and forms."""

import re
from collections import Counter
from collections.abc import Iterable

from scenarios.core.authoring import Document


def keys_of(rows: Iterable[Document]) -> list[str]:
    """Return a key for each row. It is made safe for a URL and unique, which an id may not be."""
    met, keys = Counter[str](), []
    for row in rows:
        key = re.sub(r"[^a-z0-9_-]", "_", row["id"][:60]) or "_"
        met[key] += 1
        keys.append(key if met[key] == 1 else f"{key}~{met[key]}")
    return keys
