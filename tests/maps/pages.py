"""A page with a map on it, under the site's content security policy, answered without a server."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from campaign.http.middleware import POLICY
from campaign.maps import Layout, backdrop_svg, map_html, map_parts
from tests.maps import samples

PHONE = (375, 440)
DESKTOP = (1000, 900)


def open_map(page, name, box, situation=None, focus=None, **options):
    layout = name if isinstance(name, Layout) else samples.layout(name)
    parts = map_parts(
        layout,
        situation or samples.campaign(name),
        backdrop_url="/backdrop.svg",
        town_url=lambda town: f"/towns/{town}/",
        **options,
    )
    widget = map_html(parts, options.get("choices") or focus)
    radios = "".join(f'<input type="radio" name="town" value="{town}">' for town in options.get("choices", ()))
    replies = {
        "/": (
            "text/html; charset=utf-8",
            '<!doctype html><meta name="viewport" content="width=device-width">'
            f'<link rel="stylesheet" href="{settings.STATIC_URL}css/site.css">'
            f'<link rel="stylesheet" href="/page.css">{render_to_string("maps/assets.html")}'
            f'<form><div id="box">{widget}</div>{radios}</form>',
        ),
        "/page.css": ("text/css", f"body {{ margin: 0 }} form {{ height: 3000px }} #box {{ height: {box[1]}px }}"),
        "/backdrop.svg": ("image/svg+xml", backdrop_svg(layout)),
    }

    def answer(route):
        path = urlsplit(route.request.url).path
        if path.startswith(settings.STATIC_URL):
            route.fulfill(path=finders.find(path.removeprefix(settings.STATIC_URL)))
        else:
            kind, body = replies.get(path, ("text/html", "Elsewhere"))
            route.fulfill(content_type=kind, body=body, headers={"Content-Security-Policy": POLICY})

    page.set_viewport_size({"width": box[0], "height": box[1] + 200})
    page.route("**/*", answer)
    page.goto("http://localhost/")
    page.evaluate("document.fonts.ready.then(() => true)")
    return page
