"""What the map page weighs in a browser, and what the server weighs in memory."""

import json
import threading
from contextlib import suppress
from io import BytesIO

import psutil
from openpyxl import Workbook
from playwright.sync_api import sync_playwright

from tests.support import services
from tests.support.processes import wait_until

DECODER = "campaign.files.pictures"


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
    club.propose()
    umpire.open(f"{umpire.page}gazette/1/")
    umpire.open("/api/v1/schema/")
    for row in (["Unit", "Category", "Points"], ["Headquarters", "hq", 50]):
        book.active.append(row)
    book.save(workbook)
    umpire.upload("/api/v1/force-lists/read/", "list.xlsx", workbook.getvalue())


def start_a_slow_delivery(club, hook):
    """Return while the service is still answering, so that the process which calls it is still there."""
    hook.dripping = True
    club.enter(club.book())
    wait_until(lambda: hook.requests, "a dispatch")


class Memory:
    """The peak bytes of a process and its children, but for a picture's decoder. A shared page is counted once."""

    def __init__(self, pid, every):
        self.peak, self._process, self._every, self._done = 0, psutil.Process(pid), every, threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        self._thread.join()
        self._read()

    def _watch(self):
        while not self._done.wait(self._every):
            self._read()

    def _read(self):
        total, own = self._process.memory_full_info().pss, self._process.cmdline()
        for child in self._process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                # Until a child has started its program, it is the server's own memory under another id.
                if (command := child.cmdline()) != own and DECODER not in " ".join(command):
                    total += child.memory_full_info().pss
        self.peak = max(self.peak, total)
