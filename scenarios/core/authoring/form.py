"""Whether a document has the form of a pack: the right fields, each of the right type. Its values may be wrong."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_json, to_jsonable_python

from scenarios.core.authoring.finding import Document, Path
from scenarios.core.i18n import _
from scenarios.core.messages import Objection, Refusal

Reader = Callable[[Any, Path], Any]
LARGEST_NUMBER = 10**12
LONGEST_TEXT = 5000
"""This is far more than any field takes, so that a text which is merely too long can be kept and shortened."""
MOST_BYTES = 2 * 2**20
"""The limit on a pack's size, without its picture."""
PICTURE = ("backdrop", "picture", "data")


def format_of(pack_type: type[BaseModel]) -> int:
    """Return the newest version of a pack's format."""
    return int(max(get_args(pack_type.model_fields["format"].annotation)))


def complete_as(pack_type: type[BaseModel], document: Any) -> Document:
    """Return a copy with every field, in the format's order, so that a pack has one spelling. Refuse a wrong form."""
    newest = format_of(pack_type)
    if isinstance(document, dict) and isinstance(version := document.get("format"), int) and version > newest:
        raise _refuse((), _("This pack is from a newer Map Room. Upgrade this site to use it."))
    if isinstance(document, dict):
        document = {name: value for name, value in document.items() if name != "$schema"}
    completed: Document = _reader(pack_type)(document, ())
    if completed["under_picture"] is None:
        del completed["under_picture"]
    if len(to_json(completed, exclude={"backdrop": {"picture"}})) > MOST_BYTES:
        raise _refuse((), _("A pack can be {most} MB at most, apart from its picture.", most=MOST_BYTES // 2**20))
    return completed


def _refuse(path: Path, text: str) -> Refusal:
    return Refusal(Objection("input", None, text, ".".join(ascii(part).strip("'")[:60] for part in path) or None))


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _reader(parts[0])
    if origin in (Union, UnionType):
        given = _one_of([_bare(part) for part in parts if part is not NoneType])
        return (lambda value, path: None if value is None else given(value, path)) if NoneType in parts else given
    if origin is Literal:
        return _choice(parts)
    if origin is tuple:
        return _sequence(parts)
    if origin is dict:
        return _mapping(_reader(parts[0]), _reader(parts[1]))
    if issubclass(kind, BaseModel):
        return _record(kind)
    return {str: _text, int: _whole, float: _number, bool: _flag}[kind]


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _one_of(kinds: list[Any]) -> Reader:
    """Return the reader of a union: of one kind, of a number or text, or of records that their first field tags."""
    if len(kinds) == 1:
        return _reader(kinds[0])
    if set(kinds) == {int, str}:
        return lambda value, path: (_text if isinstance(value, str) else _whole)(value, path)
    tag = next(iter(kinds[0].model_fields))
    tagged = {name: _reader(kind) for kind in kinds for name in get_args(kind.model_fields[tag].annotation)}

    def read(value: Any, path: Path) -> Any:
        if not isinstance(value, dict):
            raise _refuse(path, _("This should be an object, in braces."))
        return tagged[_choice(tuple(tagged))(value.get(tag), (*path, tag))](value, path)

    return read


def _record(kind: type[BaseModel]) -> Reader:
    fields = {name: (_field_reader(field), field) for name, field in kind.model_fields.items()}

    def read(value: Any, path: Path) -> Document:
        if not isinstance(value, dict):
            raise _refuse(path, _("This should be an object, in braces."))
        if unknown := value.keys() - fields.keys():
            raise _refuse((*path, min(unknown)), _("There is no such field."))
        record = {}
        for name, (reader, field) in fields.items():
            if name not in value and field.is_required():
                raise _refuse((*path, name), _("This is needed."))
            given = value[name] if name in value else to_jsonable_python(field.get_default(call_default_factory=True))
            record[name] = reader(given, (*path, name))
        return record

    return read


def _field_reader(field: FieldInfo) -> Reader:
    """Return a field's reader, which refuses a list that is too long before it reads any of it."""
    kind: Any = field.annotation
    reader = _reader(kind)
    most = next((limit.max_length for limit in field.metadata if hasattr(limit, "max_length")), None)

    def read(value: Any, path: Path) -> Any:
        if isinstance(value, list | tuple | dict) and len(value) > (most or 0):
            words = {"count": len(value), "things": path[-1], "most": most}
            raise _refuse(path, _("That makes {count:,} {things}, and the most is {most:,}.", **words))
        return reader(value, path)

    return reader if most is None else read


def _sequence(parts: tuple[Any, ...]) -> Reader:
    readers, open_ended = [_reader(part) for part in parts if part is not ...], ... in parts

    def read(value: Any, path: Path) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise _refuse(path, _("This should be a list, in square brackets."))
        if not open_ended and len(value) != len(readers):
            raise _refuse(path, _("This should be a list of {count}.", count=len(readers)))
        return [readers[0 if open_ended else at](each, (*path, at)) for at, each in enumerate(value)]

    return read


def _mapping(key: Reader, item: Reader) -> Reader:
    def read(value: Any, path: Path) -> Document:
        if not isinstance(value, dict):
            raise _refuse(path, _("This should be an object, in braces."))
        # Only the maps have an order of their own.
        names = value if path == ("maps",) else sorted(value)
        return {key(name, (*path, name)): item(value[name], (*path, name)) for name in names}

    return read


def _choice(choices: tuple[Any, ...]) -> Reader:
    def read(value: Any, path: Path) -> Any:
        if isinstance(value, bool) or value not in choices:
            raise _refuse(path, _("This should be one of: {choices}.", choices=", ".join(map(str, choices))))
        return choices[choices.index(value)]

    return read


def _text(value: Any, path: Path) -> str:
    if not isinstance(value, str):
        raise _refuse(path, _("This should be text, in quotes."))
    if len(value) > LONGEST_TEXT and path != PICTURE:
        raise _refuse(path, _("This is far too long, at {count:,} characters.", count=len(value)))
    # Neither of these can be stored, even in a draft.
    if "\0" in value or not (value.isascii() or _is_unicode(value)):
        raise _refuse(path, _("Take out the control characters."))
    return value


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _number(value: Any, path: Path) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
        raise _refuse(path, _("This should be a number, of at most twelve digits."))
    # Adding zero turns -0.0, which not every editor keeps, into 0.0.
    return value + 0.0


def _whole(value: Any, path: Path) -> int:
    if not _number(value, path).is_integer():
        raise _refuse(path, _("This should be a whole number."))
    return int(value)


def _flag(value: Any, path: Path) -> bool:
    if not isinstance(value, bool):
        raise _refuse(path, _("This should be true or false."))
    return value
