"""Telling a script what became of a form that it had kept."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token

from campaign.site.middleware import Handler

TYPIST = "X-Typed-By"
REFUSALS = (403, 404, 409, 413, 422)


def acknowledge_kept_forms(get_response: Handler) -> Handler:
    """Only this reply lets the phone forget a result, so a hall's Wi-Fi login page cannot pass for success."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or TYPIST not in request.headers:
            return get_response(request)
        # Somebody else may have logged in since, and it would be entered as his.
        if request.headers[TYPIST] != str(request.user.pk):
            return JsonResponse({"outcome": "log_in"})
        response = get_response(request)
        if response.status_code == 403 and not getattr(request, "csrf_processing_done", False):
            # Renews the cookie, in case that is why it never reached its page.
            get_token(request)
            return JsonResponse({"outcome": "again"})
        if response.status_code == 302:
            return JsonResponse({"outcome": "taken", "next": response["Location"]})
        return JsonResponse({"outcome": "refused"}) if response.status_code in REFUSALS else response

    return middleware
