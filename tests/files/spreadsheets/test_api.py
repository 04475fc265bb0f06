import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign.accounts.models import Token
from campaign.files.unpacking import MOST_BYTES
from tests.files.spreadsheets.samples import HEADER, ROWS, UNITS, text, workbook

URL = "/api/v1/force-lists/read/"


def upload(data, **more):
    return Client(enforce_csrf_checks=True).post(URL, {"file": SimpleUploadedFile("list.csv", data)}, **more)


@pytest.mark.parametrize("data", [text(separator=";").encode("cp1250"), workbook([HEADER, *ROWS])], ids=["csv", "xlsx"])
def test_a_list_is_read_with_no_login_and_no_database(data):
    reply = upload(data).json()
    assert [(unit["name"], unit["category"], unit["points"]) for unit in reply["units"]] == UNITS
    assert reply["total"] == 1210


def test_a_read_only_token_is_no_obstacle(member):
    secret = Token.issue(member("pomorze"), "reader", may_write=False)
    assert upload(text().encode(), headers={"Authorization": f"Bearer {secret}"}).status_code == 200


def test_a_bad_cell_is_a_problem_document():
    response = upload(text([HEADER, *ROWS[:2], ["Guns", "", "abc"]]).encode())
    assert (response.status_code, response["Content-Type"]) == (422, "application/problem+json")
    assert "Row 4" in response.json()["detail"]


def test_a_request_with_no_file_is_told_where_to_put_it(client):
    for response in (client.post(URL), client.post(URL, {}, content_type="application/json")):
        assert response.status_code == 422
        assert "“file”" in response.json()["detail"]


def test_too_large_by_the_file_or_by_the_declared_length():
    assert upload(b"a" * (MOST_BYTES + 1)).status_code == 413
    assert upload(text().encode(), CONTENT_LENGTH=str(50 * MOST_BYTES)).status_code == 413


@pytest.mark.django_db
def test_the_route_is_described(client):
    operation = client.get("/api/v1/schema/").json()["paths"][URL]["post"]
    assert operation["requestBody"]["content"]["multipart/form-data"]["schema"]["required"] == ["file"]


def answered(data, **fields):
    return Client().post(URL, {"file": SimpleUploadedFile("list.csv", data.encode()), **fields})


def test_a_question_is_a_refusal_that_names_the_field_which_answers_it():
    rows = "Name,Qty,Price\nRifles,3,100\nTanks,2,45"
    (error,) = answered(rows).json()["errors"]
    assert (error["field"], "total=390 (Use 390 points, from B (Qty) × C (Price))" in error["detail"]) == (
        "total",
        True,
    )
    assert answered(rows, total="390").json()["total"] == answered(rows, **{"column.C": "each"}).json()["total"] == 390
    assert answered(rows, total="1").status_code == answered(rows, **{"column.C": "cost"}).status_code == 422


def test_the_reply_says_what_the_preview_shows_and_takes_its_choices():
    rows = "Name,Type,Stands,Points\nRifles,Foot,3,100\nTanks,Armour,2,45\nTotal,,,145"
    reply = answered(rows, **{"cell.2.A": "Guards", "category.foot": "infantry"}).json()
    assert [(unit["name"], unit["category"]) for unit in reply["units"]] == [
        ("Guards", "infantry"),
        ("Tanks", "armour"),
    ]
    assert [each["meaning"] for each in reply["columns"]] == ["name", "category", "ignore", "points"]
    assert answered("My army\n" + rows).json()["skipped"][0]["reason"] == "It is above the headings"
    assert reply["skipped"] == [{"row": 4, "cells": ["Total", "", "", "145"], "reason": "It is a total"}]
    assert (reply["stated_total"], "C (Stands)" in reply["notes"][0], reply["guessed_encoding"]) == (145, True, None)
    assert upload(text().encode("cp1250")).json()["guessed_encoding"] == "cp1250"
