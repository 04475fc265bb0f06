"""The page that an invitation opens: make an account if need be, then take a side or claim a kept place."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import Member
from campaign.game import invitations, roster
from campaign.game.reading import read_invited
from campaign.http import limit_replies
from campaign.http.account_forms import SignUpForm
from campaign.http.forms import add_refusal
from campaign.http.resume_after_login import log_in_if_resent
from campaign.infra import rate_limits
from campaign.models import Invitation
from campaign.web.roster_forms import SideForm
from scenarios.core.messages import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = invitations.find(code)
    second_tap = not request.user.is_authenticated and log_in_if_resent(request)
    if invitation is None and second_tap:
        return redirect("home")
    if invitation is None:
        return render(request, "no_invitation.html", status=404)
    reading = read_invited(invitation.campaign)
    sides, member = reading.sides, request.user if isinstance(request.user, Member) else None
    playing = [each for each in reading.roster if each.number in reading.playing]
    own = next((each for each in playing if member and each.member_id == member.pk), None)
    if own and own.accepted and not invitation.player:
        return redirect(invitation.campaign)
    place = invitation.player or own or (roster.former_place_of(playing, member) if member else None)
    data = request.POST if request.method == "POST" else None
    form = forms.Form(data) if place else SideForm(data, sides)
    account = None if member else SignUpForm(data)
    if all([form.is_valid(), account is None or account.is_valid()]):
        try:
            if account:
                rate_limits.spend(rate_limits.SIGN_UPS, invitation.code)
            joined = _join(invitation, form, member, account)
        except rate_limits.TooFast as error:
            limit_replies.note(request, error)
            form.add_error(None, str(error))
        except Refusal as refusal:
            add_refusal(form, refusal)
        else:
            if joined is None and log_in_if_resent(request):
                return redirect("home")
            if joined:
                if not member:
                    login(request, joined)
                messages.success(request, _("Welcome to %(name)s.") % {"name": invitation.campaign.name})
                return redirect(invitation.campaign)
    context = {"invitation": invitation, "place": place, "pack": reading.state.pack, "form": form, "account": account}
    context["kept"] = [each.guest_name for each in playing if each.guest_name]
    return render(request, "join.html", context, status=200 if data is None else 422)


@transaction.atomic
def _join(invitation: Invitation, form: forms.Form, member: Member | None, account: SignUpForm | None) -> Member | None:
    """Create any new account and follow the invitation. A refusal undoes both, so the form can be sent again."""
    member = account.save(invited_to=invitation.campaign_id) if account else member
    if member:
        invitations.follow(invitation, member, **form.cleaned_data)
    return member
