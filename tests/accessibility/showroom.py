"""A server on loopback that shows one exhibit at a time. A browser caches its static files, and axe with them."""

import re
import threading
from functools import cache
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client

AXE = "/static/axe.js"
PICTURE = re.compile(r'<im(?:g|age)\b[^>]* (?:src|href)="(/[^"]+)"')


def _as_reply(response):
    return response.status_code, response.get("Content-Type"), response.getvalue()


@cache
def _static(address):
    if address == AXE:
        return 200, "text/javascript; charset=utf-8", AXE_SCRIPT.encode()
    return _as_reply(Client().get(address))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, is_static = self.headers["Sec-Fetch-Dest"], self.path.startswith("/static/")
        if kind == "document":
            reply = self.server.page
        elif is_static:
            reply = _static(self.path)
        elif not (reply := self.server.pictures.get(self.path)):
            # The game has moved on since, and a live page would follow it.
            return
        status, content_type, body = reply
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "max-age=3600" if is_static else "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Showroom(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.page, self.pictures = None, {}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def show(self, exhibit):
        """Return the exhibit's URL. Its pictures are fetched here, since only the test's thread sees its database."""
        self.page = 200, "text/html; charset=utf-8", exhibit.html.encode()
        addresses = {unescape(each) for each in PICTURE.findall(exhibit.html) if not each.startswith("/static/")}
        self.pictures = {each: _as_reply(exhibit.client.get(each)) for each in addresses}
        # With a fragment, the browser might only scroll the last exhibit.
        return urljoin(f"http://127.0.0.1:{self.server_port}", exhibit.address.partition("#")[0])

    def stop(self):
        self.shutdown()
        self.server_close()
