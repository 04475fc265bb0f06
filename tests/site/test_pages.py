import gzip

import pytest
from django.conf import settings
from django.templatetags.static import static
from django.test import Client
from playwright.sync_api import expect

GZIP = {"Accept-Encoding": "gzip"}


def test_pages_are_compressed_and_allow_no_inline_code(client):
    reply = client.get("/login/", headers=GZIP)
    assert b"Log in" in gzip.decompress(reply.content)
    assert reply["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in reply["Content-Security-Policy"]


@pytest.mark.django_db
class TestStaticFiles:
    def test_the_current_version_is_compressed_and_kept(self, client):
        reply = client.get(static("css/site.css"), headers=GZIP)
        assert gzip.decompress(reply.getvalue()) == (settings.ASSETS / "static/css/site.css").read_bytes()
        assert "immutable" in reply["Cache-Control"]

    @pytest.mark.parametrize("query", ["", "?v=old"])
    def test_any_other_is_revalidated(self, client, query):
        path = f"/static/css/site.css{query}"
        first = client.get(path, headers=GZIP)
        assert first.getvalue()
        assert "max-age=0" in first["Cache-Control"]
        assert client.get(path, headers=GZIP | {"If-None-Match": first["ETag"]}).status_code == 304

    def test_fonts_are_not_compressed_again(self, client):
        assert client.get("/static/fonts/barlow-400.woff2", headers=GZIP).getvalue().startswith(b"wOF2")


@pytest.mark.parametrize("host", ["localhost:8000", "192.168.1.20:8000", "[::1]", "laptop", "laptop.local"])
def test_a_laptop_answers_on_its_own_network(client, host):
    assert client.get("/login/", headers={"Host": host}).status_code == 200


def test_a_public_name_needs_maproom_url(client):
    reply = client.get("/login/", headers={"Host": "club.example.org"})
    assert reply.status_code == 400
    assert "MAPROOM_URL" in reply.text


@pytest.mark.urls("tests.site.urls")
@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/nowhere/", 404, "may be mistyped"),
        ("/forbidden/", 403, "Only the umpire closes a bound."),
        ("/crash/", 500, "log has the details"),
    ],
)
def test_error_pages_explain(path, status, words):
    reply = Client(raise_request_exception=False).get(path)
    assert reply.status_code == status
    assert words in reply.text
    assert "private detail" not in reply.text


def test_a_stale_form_says_what_to_do():
    reply = Client(enforce_csrf_checks=True).post("/login/")
    assert reply.status_code == 403
    assert "reload the page" in reply.text


def test_the_schema_is_openapi_3_1_and_needs_no_login(client):
    assert client.get("/api/v1/schema/").json()["openapi"] == "3.1.0"


def test_the_api_reference_works_under_the_policy(site, open_page):
    page = open_page(f"{site().url}/api/v1/docs/")
    expect(page.get_by_role("heading", name="Map Room")).to_contain_text("OAS 3.1")
