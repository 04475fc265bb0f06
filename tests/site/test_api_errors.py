import pytest
from django.test import Client

from campaign.accounts.models import Member, Token

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.site.urls")]

ECHO = "/api/v1/echo/"


def problem(reply, status):
    assert (reply.status_code, reply["Content-Type"]) == (status, "application/problem+json")
    document = reply.json()
    assert document["status"] == status
    assert document["title"] and document["detail"]
    return document


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer mr_wrong", "Bearer a b", "Bearer é", "Basic eDp5"])
def test_no_or_bad_credentials_get_401(client, header):
    reply = client.get(ECHO, headers={"Authorization": header})
    problem(reply, 401)
    assert reply["WWW-Authenticate"].startswith("Bearer")


def test_a_token_acts_as_its_member_and_notes_its_use(api_for):
    assert api_for("pomorze").post(ECHO, {"points": 600}).json() == {"member": "pomorze"}
    assert Token.objects.get().last_used is not None


def test_a_read_only_token_cannot_write(api_for):
    api = api_for("pomorze", may_write=False)
    assert api.get(ECHO).status_code == 200
    assert "read-only" in problem(api.post(ECHO, {"points": 600}), 403)["detail"]


def test_a_deactivated_member_loses_his_tokens(api_for):
    api = api_for("pomorze")
    Member.objects.update(is_active=False)
    problem(api.get(ECHO), 401)


def test_the_browsers_login_reads_but_needs_a_csrf_token_to_write(member):
    client = Client(enforce_csrf_checks=True)
    client.force_login(member("pomorze"))
    assert client.get(ECHO).json() == {"member": "pomorze"}
    problem(client.post(ECHO, {"points": 600}, content_type="application/json"), 403)


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b"[]", b'{"points": NaN}', b"[" * 100_000], ids=lambda body: repr(body[:16])
)
def test_malformed_json_is_bad_input(api_for, body):
    problem(api_for("pomorze").post(ECHO, body, content_type="application/json"), 422)


def test_an_oversized_body_is_refused(api_for):
    problem(api_for("pomorze").post(ECHO, {"points": 600, "padding": "x" * 3_000_000}), 413)


def test_bad_input_names_the_field(api_for):
    document = problem(api_for("pomorze").post(ECHO, {"points": "many"}), 422)
    assert [error["field"] for error in document["errors"]] == ["points"]


def test_a_refusal_carries_its_extra_members(api_for):
    document = problem(api_for("pomorze").get("/api/v1/refuse/"), 409)
    assert (document["rule"], document["detail"]) == ("P1", "The bound is closed.")


def test_unknown_routes_methods_and_media_types_are_problems(api_for):
    api = api_for("pomorze")
    problem(api.post("/api/v1/nowhere/", {}), 404)
    problem(api.delete(ECHO), 405)
    problem(api.post(ECHO, "points", content_type="text/plain"), 415)


def test_a_write_without_the_final_slash_is_not_redirected_into_a_read(api_for):
    assert "slash" in problem(api_for("pomorze").post(ECHO.rstrip("/"), {"points": 600}), 404)["detail"]


def test_a_crash_is_a_problem_that_gives_nothing_away(api_for):
    api = api_for("pomorze")
    api.raise_request_exception = False
    assert "private" not in str(problem(api.get("/api/v1/crash/"), 500))
