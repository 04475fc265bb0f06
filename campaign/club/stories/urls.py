from django.urls import include, path

from campaign.club.stories import api, chronicles, downloads, gazettes, pages

_pages = [
    path("gazette/", gazettes.index, name="gazettes"),
    path("gazette/<int:bound>/", gazettes.gazette, name="gazette"),
    path("chronicle/", chronicles.page, name="chronicle"),
    path("downloads/", downloads.page, name="downloads"),
    path("battles/<int:battle>/story/", pages.story, name="story"),
    path("photos/<slug:code>.jpg", pages.photo, name="picture"),
    path("photos/<slug:code>/small.jpg", pages.photo, {"small": True}, name="thumbnail"),
]
_api = [
    path("gazette/<int:bound>/", api.gazette, name="api-gazette"),
    path("chronicle/", api.chronicle, name="api-chronicle"),
    path("people/<int:number>/", api.career, name="api-career"),
    path("battles/<int:id>/story/", api.story, name="api-story"),
    path("battles/<int:id>/write-up/", api.own_write_up, name="api-own-write-up"),
    path("battles/<int:id>/photos/", api.photos, name="api-photos"),
    path("write-ups/<int:id>/", api.write_up, name="api-write-up"),
    path("photos/<slug:code>/", api.photo, name="api-photo"),
    path("photos/<slug:code>.jpg", api.picture, name="api-picture"),
    path("photos/<slug:code>/small.jpg", api.thumbnail, name="api-thumbnail"),
    path("map.png", downloads.png, name="api-map-png"),
    path("replay.gif", downloads.gif, name="api-replay"),
    path("standings.csv", downloads.standings, name="api-standings-csv"),
    path("battles.csv", downloads.battles, name="api-battles-csv"),
]
urlpatterns = [path("c/<slug:slug>/", include(_pages)), path("api/v1/campaigns/<slug:slug>/", include(_api))]
