from django.urls import include, path

from campaign.web import pages, records

urlpatterns = [
    # First, since most requests are for these, and Django tries the routes one by one.
    path("c/<slug:slug>/", pages.page, name="campaign"),
    path("c/<slug:slug>/tag/", records.tag, name="tag"),
    path("", include("campaign.web.accounts.urls")),
    path("api/v1/", include("campaign.api.urls")),
    path("", include("campaign.club.announcements.urls")),
    path("", include("campaign.club.nights.urls")),
    path("", include("campaign.club.notices.urls")),
    path("", include("campaign.club.offline.urls")),
    path("", include("campaign.club.season.urls")),
    path("", include("campaign.club.stories.urls")),
    path("", include("campaign.transfer.urls")),
    path("", include("campaign.workshop.urls")),
    # Last, since it takes any address under a campaign for one of the scenario's pages.
    path("", include("campaign.web.urls")),
]

handler400 = "campaign.site.errors.bad_request"
handler403 = "campaign.site.errors.forbidden"
handler404 = "campaign.site.errors.not_found"
handler500 = "campaign.site.errors.server_error"
