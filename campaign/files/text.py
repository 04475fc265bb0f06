"""Tells how an uploaded file's bytes stand for text. Nothing else in Map Room does."""

from collections.abc import Sequence

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WINDOWS = {f"cp{number}": f"Windows-{number}" for number in (1250, 1251, 1252, 1253, 1254, 1257)}
CODE_PAGES = WINDOWS | {"mac-roman": "Mac Roman", "cp850": "DOS 850", "cp852": "DOS 852"}
"""The other encodings that spreadsheets save, by Python's name and by the usual one."""


def encoding_of(data: bytes, among: Sequence[str] = ("ascii", *UNICODE, *CODE_PAGES)) -> str:
    """Return the encoding that suits these bytes best. Bytes that are no text at all get UTF-8."""
    # Imported here, so that a process which is sent no files never loads its models.
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"] or "utf-8"
