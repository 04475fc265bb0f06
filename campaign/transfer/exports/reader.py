"""Reading and validating an export's records one by one. It needs no Django, since the public API uses it too."""

from collections import defaultdict
from collections.abc import Callable
from typing import IO, Any

from pydantic import ValidationError

from campaign.infra.formats import LEDGER_FORMAT
from campaign.transfer.exports import envelope, records
from campaign.transfer.exports.envelope import ExportError, damaged
from campaign.transfer.exports.packed import Packed
from scenarios.core.i18n import _  # noqa: PLC2701
from scenarios.registry import SCENARIOS

# The rules trust their own events, so one that was made up fails as a slip in code would.
NONSENSE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError, StopIteration)


def read(file: IO[bytes], keep_photo: Callable[[records.PhotoRecord, int], Any], encoding: str = "") -> dict[str, Any]:
    """Return the records by kind. What `keep_photo` returns takes each photo's place, so none piles up in memory."""
    kinds: dict[str, Any] = defaultdict(list, entry=Packed())
    faults: list[str] = []
    # Read to the end whatever is found, since a bad checksum is the truer account of a bad record.
    for position, document in enumerate(envelope.unwrap(file, encoding), 1):
        try:
            if not faults:
                record = records.RECORD.validate_python(document)
                kept = keep_photo(record, position) if isinstance(record, records.PhotoRecord) else record
                kinds[record.kind].append(kept)
        except ValueError as error:
            fault = _first_fault(error) if isinstance(error, ValidationError) else str(error)
            faults.append(_("record {number} is not valid ({fault})", number=position, fault=fault))
    if faults or len(kinds["campaign"]) != 1:
        raise damaged(faults[0] if faults else _("it must hold exactly one campaign"))
    _check_release(kinds["campaign"][0])
    return kinds


def not_understood(what: str, error: ValidationError) -> ExportError:
    fault = _first_fault(error)
    return ExportError(
        _("{what} cannot be read ({fault}). The file is damaged, or from a newer Map Room.", what=what, fault=fault)
    )


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg'][:200]}".removeprefix(": ")


def _check_release(campaign: records.CampaignRecord) -> None:
    if campaign.ledger_format > LEDGER_FORMAT:
        raise ExportError(_("The campaign's ledger is from a newer Map Room. Upgrade this site to import it."))
    if campaign.scenario not in SCENARIOS:
        raise ExportError(
            _("This site has no scenario “{name}”. It may be in a newer Map Room.", name=campaign.scenario)
        )
