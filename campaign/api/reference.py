"""The OpenAPI document, and the page for browsing it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

# JSON comes first, so that it is what a client gets unless it asks for YAML.
schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer])


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html")
