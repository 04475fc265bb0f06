"""Reading a force list from a spreadsheet."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import BaseModel
from rest_framework.decorators import api_view, authentication_classes, parser_classes, permission_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from campaign.api.base import described, reply
from campaign.api.problems import Problem
from campaign.sheets import MOST_BYTES, Row, SheetError, read_units
from campaign.sheets.errors import too_many_bytes

# Room for the boundaries and headers around a file of the largest size.
ENVELOPE = 16 * 1024
UPLOAD = {
    "type": "object",
    "properties": {"file": {"type": "string", "format": "binary", "description": "CSV or xlsx."}},
    "required": ["file"],
}


class SheetUnits(BaseModel):
    units: list[Row]
    total: int


@described(
    "POST",
    "read_force_list",
    "Read the units in a spreadsheet",
    {200: SheetUnits},
    request={"multipart/form-data": UPLOAD},
    description="Stores nothing and needs no login. Over 1 MB or 500 units is 413. A 422 names each bad cell.",
)
@api_view(["POST"])
# With none, a read-only token is not refused for posting, and a browser needs no CSRF token.
@authentication_classes([])
@permission_classes([AllowAny])
@parser_classes([MultiPartParser])
def read(request: Request) -> HttpResponse:
    try:
        units = read_units(_upload(request))
    except SheetError as error:
        errors = [{"field": "file", "detail": each} for each in error.problems]
        raise Problem(413 if error.too_large else 422, str(error), errors=errors) from None
    return reply(SheetUnits(units=units, total=sum(unit.points for unit in units)))


def _upload(request: Request) -> bytes:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MOST_BYTES + ENVELOPE:
        raise too_many_bytes()
    files = request.FILES.getlist("file") if request.content_type.lower().startswith("multipart/form-data") else []
    if len(files) != 1:
        raise SheetError(_("Send one spreadsheet as the multipart field “file”."))
    data: bytes = files[0].read(MOST_BYTES + 1)
    return data
