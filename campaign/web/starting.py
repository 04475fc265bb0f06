"""The pages that choose a game, show its sample, and start a campaign of it."""

from contextlib import suppress
from functools import cache
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import maps
from campaign.game import create, map_cache, sample
from campaign.http.access import member_of
from campaign.http.forms import CampaignForm, HouseRulesForm
from campaign.models import Campaign
from campaign.workshop import drafts, sources
from campaign.workshop.frame import draft_view
from campaign.workshop.models import Draft
from scenarios.core.messages import Refusal
from scenarios.core.people import Viewer
from scenarios.engine import shipped
from scenarios.engine.shipped import Shipped
from scenarios.registry import SCENARIOS

GAMES = {game.id: game for game in shipped.games(SCENARIOS.values())}
FIRST = next(iter(GAMES))
A_DAY = 24 * 3600


def _game(id: str) -> Shipped:
    """Return the game of that id. The id of a scenario that has presets stands for its first."""
    if id not in GAMES and id not in SCENARIOS:
        raise Http404
    return GAMES.get(id) or shipped.game(SCENARIOS[id])


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    """Show every game that can be started. A form that names none starts the first."""
    if request.method == "POST":
        return new_campaign(request, FIRST)
    games = [(game, game.pack(), _picture_url(game)) for game in GAMES.values()]
    context = {
        "tabletop": [each for each in games if each[0].scenario.theatre],
        "board_games": [each for each in games if not each[0].scenario.theatre],
        "saved": drafts.saved_by(request.user.pk),
    }
    return render(request, "starting/choose.html", context)


@cache
def _opening(game: Shipped) -> Any:
    """Return the game's first state, under the usual house rules."""
    pack = game.pack()
    return game.scenario.begin(pack, game.scenario.house_rules(pack)(), table_dice=False)


def _picture_url(game: Shipped) -> str:
    has_map = game.scenario.board(_opening(game)) is not None
    return reverse("game-picture", args=[game.id]) if has_map else static(f"games/{game.id}.svg")


@require_safe
def picture(request: HttpRequest, id: str) -> HttpResponse:
    response = HttpResponse(_thumbnail(_game(id)), content_type="image/svg+xml")
    patch_cache_control(response, public=True, max_age=A_DAY)
    return response


@cache
def _thumbnail(game: Shipped) -> str:
    scenario, state = game.scenario, _opening(game)
    if scenario.theatre is None or (stored := map_cache.map_of(scenario, state)) is None:
        raise Http404
    return maps.thumbnail(map_cache.layout(stored.pk), scenario.theatre.situation(state, Viewer()))


@require_POST
def sample_campaign(request: HttpRequest, id: str = FIRST) -> HttpResponse:
    """Redirect to a game's sample campaign, which is played once, for the first visitor who asks."""
    game = _game(id)
    if game.scenario.sample is None:
        raise Http404
    slug = Campaign.SAMPLE_SLUG if game.id == FIRST else Campaign.SAMPLE_PREFIX + game.id
    if not Campaign.objects.filter(slug=slug).exists():
        # Two first visitors race for one address, and the loser is shown the winner's.
        with suppress(IntegrityError), transaction.atomic():
            sample.play(game=game, players=8, bounds=3 if game.preset else 5, seed=10, tonight=True, slug=slug)
    return redirect("campaign", slug)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_campaign(request: HttpRequest, id: str) -> HttpResponse:
    game = _game(id)
    return _set_up(request, game, game.pack())


@require_http_methods(["GET", "HEAD", "POST"])
@draft_view
def start_from_pack(request: HttpRequest, draft: Draft) -> HttpResponse:
    try:
        pack = sources.playable_draft(SCENARIOS[draft.scenario], draft)
    except Refusal:
        messages.error(request, _("This pack cannot be played until what is wrong with it has been put right."))
        return redirect(draft)
    return _set_up(request, Shipped(SCENARIOS[draft.scenario]), pack, draft)


def _set_up(request: HttpRequest, game: Shipped, pack: Any, draft: Draft | None = None) -> HttpResponse:
    """Show and take the form that starts a campaign. `draft` is the saved pack that `pack` was made from, if any."""
    data = request.POST or None
    form, rules = _form(game, data), HouseRulesForm(game.scenario.house_rules(pack), data)
    if all([form.is_valid(), rules.is_valid()]):
        campaign = create.create_campaign(
            game.scenario,
            form.cleaned_data["name"],
            member_of(request),
            pack=game.pack(form.cleaned_data["sides"]) if game.sides else pack,
            house_rules=rules.cleaned_data,
            dice_kind=form.cleaned_data.get("dice", "server"),
            public=form.cleaned_data["public"],
            key=request.POST.get("_key", ""),
        )
        return redirect("players", campaign.slug)
    context = {"pack": pack, "draft": draft, "form": form, "rules": rules, "preset": game.preset}
    return render(request, "starting/set_up.html", context, status=422 if data else 200)


def _form(game: Shipped, data: Any) -> CampaignForm:
    form = CampaignForm(data)
    if not game.scenario.rolls_dice:
        del form.fields["dice"]
    if game.sides:
        form.fields["sides"] = forms.TypedChoiceField(
            label=_("Number of sides"),
            choices=[(each, each) for each in game.sides],
            coerce=int,
            empty_value=None,
            required=False,
            initial=game.usual_sides,
            help_text=_("Any number of players can share a side."),
        )
        form.order_fields(["name", "sides"])
    return form
