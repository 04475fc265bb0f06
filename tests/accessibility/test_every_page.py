"""Axe on every page, at 320 px and on a desktop. A template that no checked page used fails the test.

When one is reported as never seen, lead a tour to it: add the action or the address that shows it.
"""

from dataclasses import replace

import pytest
from django.db import OperationalError
from django.template.autoreload import reset_loaders
from django.test import Client, RequestFactory
from django.test.signals import template_rendered
from playwright.sync_api import expect

from campaign.accounts import links
from campaign.accounts.models import Member
from campaign.club.offline import views as offline
from campaign.http import limit_replies
from campaign.infra import rate_limits
from campaign.site import errors
from campaign.workshop.models import Draft, Trial
from campaign.workshop.trials import running
from scenarios.conquest.packs import PRESETS
from scenarios.conquest.trial.plan import ConquestPlan
from scenarios.registry import SCENARIOS
from tests.accessibility.axe import violations_at_both_widths
from tests.accessibility.gallery import Gallery, templates_in
from tests.accessibility.tours import by_the_access_tables, play_through
from tests.http.table import server_tables, tables_of
from tests.http.world import World, undone
from tests.support.club import figures
from tests.transfer import games
from tests.web import test_board_endings as endings
from tests.web.test_every_scenario import seated

BOARD_GAMES = [name for name in SCENARIOS if not SCENARIOS[name].theatre]
ALIKE = ("nights/", "season/", "announcements/", "about/", "chat/", "export/", "delete/", "passwords/", "who-is-who/")
"""These pages of a campaign do not depend on its game, and Poland's tour opens them."""

AMENDING = {"workshop/apply.html"}
"""The workshop's templates that only a running conquest leads to."""


def check(gallery, audit, templates):
    exhibits = gallery.fewest()
    unseen = sorted(templates - {name for each in exhibits for name in each.templates})
    faults = [f"never seen: {name}" for name in unseen] + audit(exhibits)
    assert not faults, "\n".join(faults)


def test_the_site_poland_and_the_workshop(found, member, client_for, fixed_dice, audit, monkeypatch):
    # What is rendered only once would not be seen if an earlier test had rendered it.
    reset_loaders()
    offline._page.cache_clear()
    gallery, world = Gallery(), World(found, member)
    by_the_access_tables(gallery, world, [*server_tables(), *tables_of("poland-1939")])
    for client in (client_for("player"), client_for("owner"), Client()):
        gallery.wander(client, "/", without="/c/")
    rarer_states(gallery, world, client_for, monkeypatch)
    error_pages(gallery, world, client_for)
    rolled_for = found(name="Server dice")
    rolled_for.fight(score=(200, 0))
    rolled_for.close()
    gallery.look(client_for("german"), rolled_for.page + "dice/?bound=1")
    club, people = seated(found, "poland-1939", dice="table")
    play_through(gallery, club, {who: client_for(who) for who in people}, moves=60)
    check(gallery, audit, templates_in("") - templates_in("board_games", "conquest") - AMENDING)


def rarer_states(gallery, world, client_for, monkeypatch):
    club, umpire, player = world.club, client_for("umpire"), client_for("player")
    gallery.look(umpire, club.page + "pairings/?present[]=bystander&present[]=opponent")
    gallery.look(umpire, club.page + "pairings/?present[]=bystander&present[]=opponent&present[]=player")
    club.api("umpire").put(club.url + "about/", {"text": "# Our rules\nPaint your tanks."})
    gallery.look(player, club.page + "about/")
    units = [{"name": "Rifles", "category": "foot_infantry", "points": 100}]
    revision = club.state("player")["battles"][0]["seats"]["invader"]["list"]["revision"]
    club.do("player", "save_list", battle=2, group="german_infantry", units=units, revision=revision)
    gallery.look(player, club.page + "battles/2/report/")
    doubtful = "My army\nName,Category,Points\nStaff,Stab,30\nGuns,Artillery,many\nTotal,,90"
    typed = {"unsaved.1.name": "Scouts", "unsaved.1.category": "foot_infantry"}
    pasted = player.post(upload := club.page + "battles/2/import/", {"_read": "1", "_pasted": doubtful, **typed})
    gallery.add(player, upload, pasted, "POST")
    towns = "/packs/{draft}/map/sheet/".format(**world.items)
    gallery.add(player, towns, player.post(towns, {"_pasted": "Name,X,Y\nCaen,10,20"}), "POST")
    club.do("player", "report", battle=2, **figures(200))
    club.do("opponent", "dispute", battle=2, reason="It was a tie")
    club.do("umpire", "change_house_rule", rule="points", value=1200, reason="More time")
    for address in ("battles/2/", "house-rules/", "desk/"):
        gallery.look(umpire, club.page + address)
    monkeypatch.setattr(running, "CAMPAIGNS", 2)
    while Trial.objects.filter(pk=world.items["trial"], status="playing").exists():
        running.play.do(world.items["trial"])
    for address in ("/packs/{playable}/trial/", "/packs/{playable}/trial/{trial}/"):
        gallery.look(player, address.format(**world.items))
    hexes = Draft.objects.get(pk=world.items["hexes"])
    tried = running.start(hexes, ConquestPlan(), {})
    while running.play.run_slice() is not None:
        pass
    player.post(f"{hexes.get_absolute_url()}extras/", {"_do": "add tables"})
    for address in ("trial/", f"trial/{tried.pk}/", "extras/table-random_events/"):
        gallery.look(player, hexes.get_absolute_url() + address)
    with undone():
        copy = games.imported(games.exported(club), False, umpire=world.members["umpire"], uploaded=True)
        gallery.look(umpire, f"/c/{copy.slug}/who-is-who/")
        club.post("umpire", "players/", username="spare", side="german")
        for address in ("/", club.page, club.page + "players/6/"):
            gallery.look(client_for("spare"), address)
        club.do("umpire", "end_campaign", bound=2)
        club.api("umpire").delete(f"/api/v1/campaigns/{copy.slug}/")
        gallery.look(umpire, "/")
    with undone():
        Member.objects.update(is_superuser=False)
        gallery.look(Client(), links.owner_path())


def error_pages(gallery, world, client_for):
    report, request = world.club.page + "battles/2/report/", RequestFactory().post("/", {"type": "report"})
    stranger, forgetful = Client(), Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    for address in ("/nowhere", "/join/nothing/"):
        gallery.look(stranger, address)
    gallery.look(client_for("player"), "/members/")
    gallery.add(stranger, "/", stranger.get("/", headers={"Host": "maproom.example.org"}))
    for client in (stranger, forgetful, Client(enforce_csrf_checks=True, headers={"Origin": "https://club.lan"})):
        gallery.add(client, report, client.post(report, {"type": "report"}), "POST")
    player, story = client_for("player"), world.club.page + "battles/1/story/"
    gallery.add(player, story, player.post(story, {"_epoch": "before"}), "POST")

    def failed(error):
        try:
            raise error
        except Exception:
            return errors.server_error(request)

    request.user = world.members["player"]
    for reply in (
        lambda: failed(ValueError()),
        lambda: failed(OperationalError()),
        lambda: limit_replies.too_large(request, "Too large.", log_in=True),
        lambda: limit_replies.too_fast(request, rate_limits.TooFast(rate_limits.WRITES, 30)),
    ):
        used = []
        template_rendered.connect(note := lambda template, used=used, **_rest: used.append(template.name))
        gallery.add(stranger, "/", reply(), templates=used)
        template_rendered.disconnect(note)


def test_the_board_games(found, member, client_for, fixed_dice, audit):
    gallery = Gallery()
    for name in BOARD_GAMES:
        with undone():
            by_the_access_tables(gallery, World(found, member, name), tables_of(name))
        club, people = seated(found, name)
        play_through(gallery, club, {who: client_for(who) for who in people}, moves=40, further=200, without=ALIKE)
        gallery.next_game()
    auction = found(scenario="leningrad-1941", cast={"umpire": "a", "rival": "b"})
    auction.do("rival", "bid", points=57)
    gallery.look(client_for("rival"), auction.page)
    ending_early(gallery, found, client_for)
    check(gallery, audit, templates_in("board_games"))


def ending_early(gallery, found, client_for):
    umpire, counting, club = client_for("umpire"), endings.hof_gap(found), endings.groza(found)
    for address in (counting.page + "end/", club.page + "end/", endings.forms_to_add(umpire, club)["A rail move"]):
        gallery.look(umpire, address)
    club.do("soviet", "count_pool", divisions=1)
    club.do("soviet", "propose_ending")
    for path in ("", "end/", "end/?type=concede_game&side=soviet"):
        gallery.look(umpire, club.page + path)


def test_conquest(found, member, client_for, fixed_dice, audit):
    gallery = Gallery()
    with undone():
        world = World(found, member, "conquest")
        by_the_access_tables(gallery, world, tables_of("conquest"))
        for who in ("player", "umpire"):
            gallery.wander(client_for(who), page := world.club.page, within=page, without=addresses(page, ALIKE))
    for preset in PRESETS:
        sides = [side["id"] for side in PRESETS[preset].pack(PRESETS[preset].usual_sides).get("sides", [])]
        cast = dict(zip(("guards", "lancers"), sides or [None, None], strict=False))
        club = found(scenario="conquest", preset=preset, cast=cast)
        one_round(gallery, club, {who: client_for(who) for who in ("umpire", *cast)})
    check(gallery, audit, templates_in("conquest") | AMENDING)


def one_round(gallery, club, clients):
    """Open the pages that differ from one preset to another, at each step of a battle and of the close."""

    def look(who, *paths):
        for address in addresses(club.page, paths):
            gallery.add(clients[who], address, reply := clients[who].get(address))
            assert reply.status_code == 200, address

    look("guards", "", "book/", "played/", "rules/")
    look("umpire", "pairings/?present[]=guards&present[]=lancers")
    club.do("guards", "book", attacker="guards", defender="lancers")
    look("guards", "", "battles/1/report/", "battles/1/briefing/")
    club.do("guards", "report", battle=1, winner="attacker")
    look("lancers", "", "battles/1/", "battles/1/report/")
    club.do("lancers", "confirm", battle=1)
    club.work()
    look("umpire", "close/", "wall/")
    club.close()
    club.work()
    look("guards", "", "standings/", "gazette/1/", "people/2/")
    club.do("umpire", "end_campaign", bound=2)
    look("guards", "", "chronicle/")


def addresses(page, paths):
    return tuple(page + each for each in paths)


def test_the_api_reference_with_an_operation_open(live_server, open_page):
    page = open_page(f"{live_server.url}/api/v1/docs/")
    # Swagger UI draws every schema again at each step, which takes long on a busy machine.
    page.set_default_timeout(120_000)
    page.locator(".opblock-get [data-path='/api/v1/campaigns/']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.get_by_text("Server response").wait_for()
    faults = violations_at_both_widths(page)
    assert not faults, "\n".join(faults)


def test_the_map_with_a_towns_card_open(club, visit):
    page = visit(club, "german", phone=False)
    page.locator("a[data-town=warszawa]").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Warszawa")
    assert violations_at_both_widths(page) == []


def test_the_check_can_fail(db, audit):
    gallery = Gallery()
    gallery.look(Client(), "/login/")
    sound = gallery.exhibits[0]
    assert audit([sound]) == []
    planted = '<input><p><font color="#ddd">Pale</font></p><hr width="500"><svg width="9" height="9" role="img"></svg>'
    planted += '<div><input type="radio" aria-label="A"><input type="radio" aria-label="B"></div>'
    faults = audit([replace(sound, html=sound.html.replace("</main>", planted + "</main>"))])
    found = {fault.partition(" px, ")[2].partition(":")[0] for fault in faults}
    assert found == {"label", "color-contrast", "reflow", "svg-img-alt", "target-size"}
    # A fault is found beside a sound element of its kind, and in what only a desktop shows.
    planted = "<style>@media (width < 400px) { .wide { display: none } } .wide + .wide { color: #ddd }</style>"
    planted += '<p class="wide">Sound</p><p class="wide">Pale</p><p class="wide"><a href="/"></a></p>'
    faults = audit([replace(sound, html=sound.html.replace("</main>", planted + "</main>"))])
    assert {fault.partition(" at ")[2].partition(":")[0] for fault in faults} == {
        "1346 px, color-contrast",
        "1346 px, link-name",
    }
    with pytest.raises(AssertionError, match=r"never seen: 404\.html"):
        check(gallery, lambda exhibits: [], {"accounts/login.html", "404.html"})
