"""Getting someone logged in without losing the form that he has just sent."""

from django.contrib.auth import authenticate, login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.accounts.forms import LoginForm

PREFIX = "_login"


def log_in_first(request: HttpRequest) -> HttpResponse | None:
    """A login form that carries what was posted. None once he is in, when the view can take that post."""
    form = LoginForm(request, request.POST if f"{PREFIX}-username" in request.POST else None, prefix=PREFIX)
    if form.is_valid():
        login(request, form.get_user())
        return None
    return render(request, "accounts/log_in_first.html", {"form": form, "carried": carried(request)}, status=403)


def carried(request: HttpRequest) -> list[tuple[str, str]]:
    kept = (name for name in request.POST if not name.startswith((PREFIX, "csrfmiddlewaretoken")))
    return [(name, value) for name in kept for value in request.POST.getlist(name)]


def is_second_tap(request: HttpRequest) -> bool:
    """Logs him in if this sign-up form has made his account already, and he never saw the reply."""
    typed = {name: request.POST.get(name, "") for name in ("username", "password")}
    member = (
        authenticate(request, username=typed["username"].strip(), password=typed["password"])
        if all(typed.values())
        else None
    )
    if member:
        login(request, member)
    return member is not None
