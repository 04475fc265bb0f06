"""Parses a request's JSON within limits."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.parsers import JSONParser

from campaign.http.guard import bodies
from campaign.http.problems import Problem


class JSONBodyParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            parsed = super().parse(stream, media_type, parser_context)
            self.check(parsed)
        except UnicodeEncodeError:
            raise exceptions.ParseError(_("The JSON has half of a surrogate pair, which is not text.")) from None
        except RecursionError:
            raise _too_deep() from None
        return parsed

    def most_values(self, parsed: Any) -> int:
        return bodies.MOST_VALUES

    def check(self, parsed: Any) -> None:
        _check_size(parsed, self.most_values(parsed))
        json.dumps(parsed, ensure_ascii=False).encode()


class ActionParser(JSONBodyParser):
    """Parses an action. One that holds a whole `pack` may have more values than others."""

    def most_values(self, parsed: Any) -> int:
        return bodies.MOST_VALUES_WITH_PACK if isinstance(parsed, dict) and "pack" in parsed else bodies.MOST_VALUES


def _check_size(parsed: Any, most: int) -> None:
    """Refuse JSON that is too deep or has too many values, for each of which pydantic would write an error."""
    depth, values = bodies.measure(parsed)
    if depth > bodies.DEEPEST:
        raise _too_deep()
    if values > most:
        raise Problem(413, _("The JSON can hold %(most)d values at most.") % {"most": most})


def _too_deep() -> Exception:
    return exceptions.ParseError(_("The JSON can be nested %(most)d deep at most.") % {"most": bodies.DEEPEST})
