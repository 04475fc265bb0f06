from django.urls import path

from campaign.api import reference

urlpatterns = [
    path("schema/", reference.schema, name="api-schema"),
    path("docs/", reference.docs, name="api-docs"),
]
