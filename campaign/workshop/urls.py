from django.urls import include, path

from campaign.workshop import amending, views

urlpatterns = [
    path("", include("campaign.workshop.mapping.urls")),
    path("", include("campaign.workshop.pack_urls")),
    path("packs/<int:id>/", views.overview, name="pack"),
    path("packs/<int:id>/undo/", views.step, {"back": True}, name="pack-undo"),
    path("packs/<int:id>/redo/", views.step, {"back": False}, name="pack-redo"),
    path("packs/of/<slug:slug>/", amending.open_pack, name="pack-of-campaign"),
    path("packs/<int:id>/apply/", amending.apply, name="pack-apply"),
    path("packs/<int:id>/", include("campaign.workshop.tables.urls")),
    path("", include("campaign.workshop.trials.urls")),
]
