"""Members with a connection each, as a browser or a REST client keeps one."""

import gzip
import http.client
import json
import re
import time
from dataclasses import dataclass

from urllib3 import encode_multipart_formdata

from tests.support.processes import PATIENCE

LIVE = re.compile(rb'<meta name="live" content="(\w+)"[^>]* data-receipt="([^"]+)"')


@dataclass
class Reply:
    status: int
    seconds: float
    etag: str | None
    sent: bytes
    zipped: bool

    @property
    def body(self):
        return gzip.decompress(self.sent) if self.zipped else self.sent

    def json(self):
        return json.loads(self.body)


class Member:
    def __init__(self, port, slug, name, session, token):
        self.name, self.session, self.token = name, session, token
        self.page, self.url = f"/c/{slug}/", f"/api/v1/campaigns/{slug}/"
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5 * PATIENCE)

    def open(self, path):
        return self._ask("GET", path, {"Cookie": f"sessionid={self.session}"})

    def watch(self):
        """Open the map page, and note what its script would ask with."""
        reply = self.open(self.page)
        self._tag, self._receipt = LIVE.search(reply.body).groups()
        return reply

    def poll(self):
        return self._ask("GET", f"{self.page}tag/", {"Cookie": f"sessionid={self.session}", "X-Receipt": self._receipt})

    def has_news(self):
        return self.poll().body != self._tag

    def get(self, path, etag=None):
        headers = {"Authorization": f"Bearer {self.token}"} | ({"If-None-Match": etag} if etag else {})
        return self._ask("GET", path, headers)

    def state(self, etag=None):
        return self.get(self.url, etag)

    def act(self, type, *, preview=False, **fields):
        address = f"{self.url}actions/{'?preview=true' if preview else ''}"
        return self.post(address, json.dumps({"type": type, **fields}).encode())

    def post(self, path, body, content_type="application/json"):
        return self._ask("POST", path, {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}, body)

    def upload(self, path, name, data):
        return self.post(path, *encode_multipart_formdata({"file": (name, data)}))

    def _ask(self, method, path, headers, body=None):
        try:
            return self._try(method, path, headers, body)
        except (http.client.RemoteDisconnected, BrokenPipeError):
            # The server closes a connection that has been idle, and a browser then opens another.
            self.connection.close()
            return self._try(method, path, headers, body)

    def _try(self, method, path, headers, body):
        start = time.perf_counter()
        self.connection.request(method, path, body, headers | {"Accept-Encoding": "gzip"})
        response = self.connection.getresponse()
        sent = response.read()
        zipped = response.headers["Content-Encoding"] == "gzip"
        reply = Reply(response.status, time.perf_counter() - start, response.headers["ETag"], sent, zipped)
        assert reply.status in (200, 201, 304), f"{method} {path}: {reply.status} {reply.body[:300]}"
        return reply
