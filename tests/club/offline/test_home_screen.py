"""Map Room can be added to a phone's home screen."""

import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image

from tests.support import services


@pytest.fixture
def chromium():
    """The headless shell knows nothing of installing."""
    return services.find(services.WHOLE_CHROMIUM)


def objections(page):
    found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    return [each["errorId"] for each in found]


@pytest.mark.parametrize("kind", ["secure"])
def test_chromium_would_install_it(club, phone, profile):
    page = phone.log_in("german", club.page)
    assert objections(page) == []
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    assert "no-manifest" in objections(phone.open("/healthz"))


def test_each_icon_is_what_it_is_said_to_be(client):
    address = "/static/app/manifest.json"
    icons = json.loads(b"".join(client.get(address)))["icons"]
    assert "/static/app/apple-touch-icon.png" in client.get("/offline/").text
    for icon in [*icons, {"src": "apple-touch-icon.png", "sizes": "180x180", "purpose": "apple"}]:
        picture = Image.open(BytesIO(b"".join(client.get(urljoin(address, icon["src"]))))).convert("RGBA")
        assert "{}x{}".format(*picture.size) == icon["sizes"]
        # A phone cuts these two to its own shape, and would show black or white through a clear corner.
        assert (picture.getpixel((0, 0))[3] == 255) == ("purpose" in icon)
    assert "maskable" in [icon.get("purpose") for icon in icons]


@pytest.mark.parametrize("kind", ["secure"])
def test_a_first_visit_to_the_map_with_all_that_is_fetched_ahead_is_under_200_kb(club, phone, client_for):
    report = f"{club.page}battles/{club.book()}/report/"
    cookie = {"name": "sessionid", "value": client_for("german").cookies["sessionid"].value, "url": phone.origin}
    phone.context.add_cookies([cookie])
    page = phone.open(club.page)
    phone.has_fetched(report)
    page.evaluate("document.fonts.ready.then(() => {})")
    assert 100_000 < phone.signal.bytes_down < 200_000
