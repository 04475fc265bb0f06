"""Members and their clients, for tests inside the process."""

import pytest
from django.test import Client
from rest_framework.test import APIClient

from campaign.accounts.models import Member, Token

PASSWORD = "vistula crossing"


@pytest.fixture
def member(db):
    """The member with this username, created if need be."""

    def make(username, **fields):
        return Member.objects.named(username).first() or Member.objects.create_user(
            username, password=PASSWORD, **fields
        )

    return make


@pytest.fixture
def client_for(member):
    """A client that is logged in as this username."""

    def make(username):
        client = Client()
        client.force_login(member(username))
        return client

    return make


@pytest.fixture
def api_for(member):
    """A JSON client with a token of this username's."""

    def make(username, *, may_write=True):
        client = APIClient()
        secret = Token.issue(member(username), "test", may_write=may_write)
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
        return client

    return make
