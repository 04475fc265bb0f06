from django.urls import path, re_path

from campaign.web import (
    calculators,
    credits,
    deleting,
    health,
    home,
    joining,
    pages,
    places,
    players,
    records,
    starting,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("credits/", credits.credits, name="credits"),
    path("sample/", starting.sample_campaign, name="sample"),
    path("sample/<slug:id>/", starting.sample_campaign, name="sample"),
    path("new/", starting.choose, name="new-campaign"),
    path("new/<slug:id>/", starting.new_campaign, name="new-campaign"),
    path("new/<slug:id>/map.svg", starting.picture, name="game-picture"),
    path("packs/<int:id>/start/", starting.start_from_pack, name="pack-start"),
    path("calculators/", calculators.calculators, name="calculators"),
    path("calculators/<slug:scenario>/<slug:name>/", calculators.calculator, name="calculator"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("maps/<slug:digest>.svg", records.backdrop, name="backdrop"),
    path("c/<slug:slug>/map.jpg", records.picture, name="map-picture"),
    path("c/<slug:slug>/overlay/", records.overlay, name="overlay"),
    path("c/<slug:slug>/dispatches/", records.dispatches, name="dispatches"),
    path("c/<slug:slug>/dice/", records.dice, name="dice"),
    path("c/<slug:slug>/calculators/<slug:name>/", calculators.of_campaign, name="campaign-calculator"),
    path("c/<slug:slug>/retry/", pages.retry, name="retry"),
    path("c/<slug:slug>/delete/", deleting.delete, name="delete-campaign"),
    path("deleted/<slug:slug>/bring-back/", deleting.bring_back, name="bring-back"),
    path("c/<slug:slug>/players/", players.players, name="players"),
    path("c/<slug:slug>/players/<int:number>/", places.player, name="player"),
    # The same page under a name of its own, by which a file may be larger than a form.
    re_path(r"^c/(?P<slug>[-\w]+)/(?P<address>[-a-z0-9_/]{1,120})/upload/$", pages.page, name="page-upload"),
    re_path(r"^c/(?P<slug>[-\w]+)/(?P<address>[-a-z0-9_/]{1,120})/$", pages.page, name="page"),
]
