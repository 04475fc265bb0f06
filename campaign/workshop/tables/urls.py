from django.urls import path

from campaign.workshop.tables import views

_PAGES = dict.fromkeys(page for each in views.EDITORS.values() for page in each.pages)
_WITH_ROWS = dict.fromkeys(page for each in views.EDITORS.values() for page in each.with_rows)

urlpatterns = [
    *(path(f"{page}/", views.editor_page, {"page": page}, name=f"pack-{page}") for page in _PAGES),
    *(path(f"{page}/<str:key>/", views.editor_page, {"page": page}) for page in _WITH_ROWS),
]
