"""Names the routes whose limits are not the ordinary ones."""

from django.utils.translation import gettext_noop

from campaign.club.stories.uploads import MOST_AT_ONCE
from campaign.files import pictures
from campaign.files.unpacking import MOST_FILE_BYTES
from campaign.http.guard.bodies import MB, Size
from campaign.infra import rate_limits
from campaign.transfer.exports import uploads
from campaign.workshop import files

# Each has a megabyte to spare for the rest of its form, and its view judges the files themselves.
_PHOTOS = Size(MOST_AT_ONCE * pictures.MOST_BYTES + MB, gettext_noop("Send fewer photos at a time."))
_MAP = Size(pictures.MOST_BYTES + MB, gettext_noop("A map's picture can be 20 MB at most. Send a smaller copy."))
_IMPORT = Size(uploads.MOST_BYTES + MB, gettext_noop("The site's owner can take any size with “maproom import”."))
_PACK = Size(files.MOST_BYTES + MB, gettext_noop("A pack can have 2,000 towns and a 20 MB picture at most."))
_SHEET = Size(MOST_FILE_BYTES + MB, gettext_noop("Save the spreadsheet without its pictures."))

LARGER_AFTER_LOGIN = {
    **dict.fromkeys(("story", "api-photos"), _PHOTOS),
    **dict.fromkeys(("import-campaign", "api-import"), _IMPORT),
    **dict.fromkeys(("pack-upload", "api-saved-packs", "api-saved-pack", "api-campaigns"), _PACK),
    **dict.fromkeys(("page-upload", "pack-map-sheet", "api-read-force-list"), _SHEET),
    "pack-map-upload": _MAP,
}

_CALCULATORS = ("calculator", "campaign-calculator", "api-calculator", "api-campaign-calculator")
COSTLY_TO_READ = {
    **dict.fromkeys(_CALCULATORS, rate_limits.CALCULATIONS),
    **dict.fromkeys(("api-map-png", "api-standings-csv", "api-battles-csv"), rate_limits.FILES),
    **dict.fromkeys(("pack-download", "api-pack-file", "api-campaign-pack"), rate_limits.FILES),
}
COSTLY_TO_WRITE = {
    **dict.fromkeys(_CALCULATORS, rate_limits.CALCULATIONS),
    **dict.fromkeys(
        ("api-read-force-list", "page-upload", "story", "api-photos", "pack-map-upload", "pack-map-sheet"),
        rate_limits.FILES,
    ),
    **dict.fromkeys(("packs", "pack-upload", "api-saved-packs", "api-saved-pack"), rate_limits.FILES),
    **dict.fromkeys(("new-campaign", "pack-start", "import-campaign", "export-campaign"), rate_limits.CAMPAIGNS),
    **dict.fromkeys(("api-campaigns", "api-import", "api-export"), rate_limits.CAMPAIGNS),
    "sample": rate_limits.SAMPLES,
}

# The ways in. If strangers shared an allowance for these, one of them could keep out the whole hall.
DOORS = {"login", "join", "set-password"}
# These never ask who is there: one must answer without the database, and the others are the same for everyone.
UNCOUNTED = {"healthz", "backdrop", "offline", "ping", "service-worker"}
