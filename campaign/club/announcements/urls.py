from django.urls import path

from campaign.club.announcements import api, views

urlpatterns = [
    path("c/<slug:slug>/announcements/", views.announcements, name="announcements"),
    path("c/<slug:slug>/announcements/<int:id>/", views.announcement, name="announcement"),
    path("c/<slug:slug>/about/", views.about, name="about"),
    path("api/v1/campaigns/<slug:slug>/announcements/", api.announcements, name="api-announcements"),
    path("api/v1/campaigns/<slug:slug>/announcements/<int:id>/", api.announcement, name="api-announcement"),
    path("api/v1/campaigns/<slug:slug>/about/", api.about, name="api-about"),
]
