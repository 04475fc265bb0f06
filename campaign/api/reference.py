"""The OpenAPI document, and the page for browsing it."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from campaign.http.rest.base import reply, route

DOCUMENT = Path(__file__).with_name("openapi.json")
"""The OpenAPI document. `make schema` writes it, since generating it takes seconds and anyone may ask for it."""


@extend_schema(exclude=True)
@route("GET")
def schema(request: Request) -> HttpResponse:
    return reply(DOCUMENT.read_bytes())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html")
