import pytest

from campaign.workshop.models import Draft
from tests.workshop.mapping.conftest import Maker
from tests.workshop.sheets import Tab


class Author(Maker):
    """Someone at the pages of his own conquest."""

    def __init__(self, client, address):
        super().__init__(client, Draft.objects.get(pk=address.split("/")[2]))
        self.root = address

    def open(self, page):
        return Tab(self.client, f"{self.root}{page}/")

    def answer(self, page, typed=None, press=None):
        following = self.open(page).send(typed, press)
        assert following.status == 200, following.text
        return following

    def row(self, name, id):
        return next(row for row in self.document[name] if row["id"] == id)


@pytest.fixture
def author(client_for):
    def start(source):
        client = client_for("umpire")
        return Author(client, client.post("/packs/", {"source": source if ":" in source else f"preset:{source}"}).url)

    return start
