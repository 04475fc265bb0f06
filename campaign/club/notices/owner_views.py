"""The pages on which the site's owner sets the addresses that the server calls. The API cannot set them."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.club.notices import chat, mail, outbox
from campaign.club.notices.forms import ChannelForm, MailServerForm, SiteAddressForm
from campaign.club.notices.models import Channel, MailServer, SiteAddress
from campaign.club.notices.services import SERVICES
from campaign.http import address
from campaign.http.access import owners_only
from campaign.models import Campaign, Player
from scenarios.core.presentation import whole_number

owners = owners_only(gettext_lazy("Only the site's owner can set where it sends mail and chat."))


def _show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"club/notices/{template}.html", context, status=422 if request.method == "POST" else 200)


@owners
def overview(request: HttpRequest) -> HttpResponse:
    site, here = outbox.site_url(), address.as_reached(request, "/").rstrip("/")
    suggested = site or ("" if address.is_loopback(here) else here)
    form = SiteAddressForm(request.POST if request.method == "POST" else None, initial={"site": suggested})
    if form.is_valid():
        SiteAddress.objects.update_or_create(pk=1, defaults={"url": form.cleaned_data["site"].rstrip("/")})
        messages.success(request, _("Saved."))
        return redirect("deliveries")
    channels = Channel.objects.all()
    server = MailServer.objects.first()
    return _show(request, "deliveries", form=form, site=site, fixed=settings.SITE_URL, server=server, channels=channels)


@owners
def mail_server(request: HttpRequest) -> HttpResponse:
    server = MailServer.objects.first()
    form = MailServerForm(server, request.POST if request.method == "POST" else None)
    if "remove" in request.POST:
        MailServer.objects.all().delete()
        messages.info(request, _("The mail server is removed. No mail will be sent."))
    elif "check" in request.POST and server:
        _check(request, server)
    elif form.is_valid():
        _check(request, MailServer.objects.update_or_create(pk=1, defaults=form.cleaned_data)[0])
    else:
        return _show(request, "mail_server", form=form, server=server)
    return redirect("deliveries")


def _check(request: HttpRequest, server: MailServer) -> None:
    if mail.check(server).fault:
        messages.error(request, _("The settings are kept, but the mail server did not accept them."))
    else:
        mail.retry()
        messages.success(request, _("The mail server answered, and accepts the sender."))


@owners
def channel(request: HttpRequest, number: int | None = None) -> HttpResponse:
    found = None if number is None else get_object_or_404(Channel, pk=number)
    form = ChannelForm(request.POST if request.method == "POST" else None, found)
    if found and "remove" in request.POST:
        found.delete()
        messages.info(request, _("The channel is removed."))
    elif found and ("allow" in request.POST or "stop" in request.POST):
        return _allow(request, found)
    elif found and "test" in request.POST:
        _test(request, found)
    elif form.is_valid() and _save(form):
        messages.success(request, _("Saved. Send a test to see that it works."))
    else:
        campaigns = _campaigns(found) if found else ()
        return _show(request, "channel", form=form, channel=found, campaigns=campaigns, services=SERVICES.values())
    return redirect("deliveries")


def _campaigns(found: Channel) -> QuerySet[Campaign]:
    """Return the campaigns that may post here and those that might want to, each with its `umpires`.

    A deleted campaign is listed while it is allowed, since it would post again if it were brought back.
    """
    umpires = Player.objects.filter(umpire=True, accepted=True, member__isnull=False).select_related("member")
    marked = Campaign.everything.defer("state").annotate(
        allowed=Exists(Channel.campaigns.through.objects.filter(channel=found, campaign=OuterRef("pk"))),
        posting=Exists(found.feeds.filter(campaign=OuterRef("pk"))),
    )
    running = Q(Exists(umpires.filter(campaign=OuterRef("pk"))), ended=False, deleted=None)
    listed = marked.filter(Q(allowed=True) | running)
    return listed.prefetch_related(Prefetch("players", umpires, to_attr="umpires")).order_by("-allowed", "-pk")


def _allow(request: HttpRequest, found: Channel) -> HttpResponse:
    allowed = "allow" in request.POST
    among = Campaign.objects if allowed else Campaign.everything
    campaign = get_object_or_404(among, pk=whole_number(request.POST["allow" if allowed else "stop"]) or 0)
    chat.allow(found, campaign, allowed=allowed)
    text = _("The umpire of %(name)s can now choose this channel.") if allowed else _("%(name)s may not post here.")
    messages.success(request, text % {"name": campaign.name})
    return redirect("channel", found.pk)


def _save(form: ChannelForm) -> bool:
    try:
        with transaction.atomic():
            outbox.retry(Channel.objects.filter(pk=form.save().pk))
    except IntegrityError:
        form.add_error("name", _("Give it a name that no other channel has."))
    return not form.errors


def _test(request: HttpRequest, found: Channel) -> None:
    outcome = chat.send_test(found)
    if outcome is None:
        messages.info(request, _("The channel is resting between messages, as its service asks. Try again shortly."))
    elif outcome.fault:
        messages.error(request, _("The test did not arrive. %(why)s") % {"why": outbox.trouble(outcome)})
    else:
        messages.success(request, _("The test is sent. Look for it in %(name)s.") % {"name": found.name})
