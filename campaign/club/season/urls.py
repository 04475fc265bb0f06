from django.urls import path

from campaign.club.season import api, views

urlpatterns = [
    path("c/<slug:slug>/season/", views.season, name="season"),
    path("c/<slug:slug>/nights/<int:number>/reply/", views.night_reply, name="night-reply"),
    path("reply/<str:key>/", views.reply_link, name="reply-link"),
    path("api/v1/campaigns/<slug:slug>/deadline/", api.deadline, name="api-deadline"),
    path("api/v1/campaigns/<slug:slug>/season/", api.season, name="api-season"),
    path("api/v1/campaigns/<slug:slug>/nights/<int:id>/reply/", api.night_reply, name="api-night-reply"),
]
