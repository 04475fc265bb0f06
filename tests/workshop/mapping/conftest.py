import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.workshop import drafts
from scenarios.pin_campaign import packs
from tests.support.sheet_previews import preview_form


class Maker:
    """Someone at the map pages of his own pack."""

    def __init__(self, client, draft):
        self.client, self.draft, self.url = client, draft, f"{draft.get_absolute_url()}map/"

    @property
    def document(self):
        self.draft.refresh_from_db()
        return self.draft.document

    def links(self, key="main"):
        return {"".join(link) for link in self.document["maps"][key]["links"]}

    def send(self, edit, query="", **more):
        return self.client.post(f"{self.url}sync/{query}", {"edit": edit, **more}, content_type="application/json")

    def do(self, type, query="", **fields):
        reply = self.send({"type": type, **fields}, query)
        assert reply.status_code == 200, reply.json()["said"]
        return reply.json()["drawing"]

    def place(self, **towns):
        for town, place in towns.items():
            self.do("place", town=town, name=town.title(), place=place)

    def upload(self, data):
        return self.client.post(f"{self.url}picture/", {"picture": SimpleUploadedFile("map.png", data)})

    def preview(self, text):
        return self.client.post(f"{self.url}sheet/", {"towns": SimpleUploadedFile("t.csv", text.encode())})

    def accept(self, preview, **answers):
        return self.client.post(f"{self.url}sheet/", preview_form(preview, answers))

    def list(self, text, **answers):
        return self.accept(self.preview(text), **answers)


@pytest.fixture
def make(member, client_for):
    return lambda document: Maker(client_for("umpire"), drafts.create(member("umpire"), document))


@pytest.fixture
def maker(make):
    return make(packs.blank())
