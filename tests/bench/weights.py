"""What the map page weighs in a browser, and what the server weighs in memory."""

import json
import threading
from contextlib import contextmanager, suppress
from io import BytesIO
from urllib.parse import urlencode

import psutil
from openpyxl import Workbook
from playwright.sync_api import sync_playwright
from urllib3 import encode_multipart_formdata

from tests.support import services
from tests.support.processes import wait_until


def first_visit(url, member):
    """The bytes that came over the wire, headers included: the page's own, and everything's."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=services.chromium()) as browser:
        context = browser.new_context()
        context.add_cookies([{"name": "sessionid", "value": member.session, "url": url}])
        page, fetched = context.new_page(), []
        page.on("requestfinished", lambda request: fetched.append(request))
        opened = page.goto(url + member.page, wait_until="networkidle")
        return _weight(opened.request), sum(map(_weight, fetched))


def _weight(request):
    sizes = request.sizes()
    return sizes["responseBodySize"] + sizes["responseHeadersSize"]


def use_every_library(club):
    """The server loads these when it first needs them, and a season on a shipped map needs them all."""
    umpire, book, workbook = club.umpire, Workbook(), BytesIO()
    new = {"name": "Full", "scenario": "poland-1939", "house_rules": {"map": "full"}}
    umpire.post("/api/v1/campaigns/", json.dumps(new).encode())
    umpire.open(f"{umpire.url}pairings/?{urlencode({'present': list(club.named)}, doseq=True)}")
    umpire.open(f"{umpire.page}gazette/1/")
    umpire.open("/api/v1/schema/")
    for row in (["Unit", "Category", "Points"], ["Headquarters", "hq", 50]):
        book.active.append(row)
    book.save(workbook)
    form, content_type = encode_multipart_formdata({"file": ("list.xlsx", workbook.getvalue())})
    umpire.post("/api/v1/force-lists/read/", form, content_type)


@contextmanager
def in_the_middle_of_a_delivery(club, hook):
    """The service is slow to answer, so the process that calls it is still there."""
    hook.dripping = True
    club.enter(club.book())
    wait_until(lambda: hook.requests, "a dispatch")
    yield
    hook.dripping = False


class Memory:
    """The peak of a process and its children together. A page that they share is counted once."""

    def __init__(self, pid):
        self.peak, self._process, self._done = 0, psutil.Process(pid), threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def take_peak(self):
        """In MB, since it was last taken."""
        peak, self.peak = max(self.peak, self._now()), 0
        return peak / 1e6

    def _now(self):
        total = self._process.memory_full_info().pss
        for child in self._process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += child.memory_full_info().pss
        return total

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        self._thread.join()

    def _watch(self):
        while not self._done.wait(0.5):
            self.peak = max(self.peak, self._now())
