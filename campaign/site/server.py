"""Serves the site with Waitress, in this process, until it is told to stop."""

import gc
import os
import select
import signal
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaign.infra import database, memory
from campaign.site import sockets
from campaign.site.workers import Workers

# Far more than Python can run at once, so that pages open while others wait for a lock or a picture.
# Each keeps a database connection, and PostgreSQL allows 100.
THREADS = 12
# Windows has only select(), which takes 512 sockets.
CONNECTIONS = 1000 if hasattr(select, "poll") else 500
# A connection may need three. A Mac allows 256 unless asked, and systemd 1,024.
OPEN_FILES = 4096


def serve(listener: socket.socket) -> NoReturn:
    """Answer requests until Ctrl-C or SIGTERM, give those in hand five seconds, and end the process."""
    _allow_open_files()
    memory.share_between_threads()
    application = _without_bodies_for_head(get_wsgi_application())
    import_module(settings.ROOT_URLCONF)
    # Otherwise each full collection goes through every loaded module, and holds up all requests for 150 ms.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        if not settings.REDIS_URL:
            Workers().start()
        _run_waitress(application, listener)
    database.keep_writers_out()
    # An orderly exit would release that lock while the worker's threads still ran.
    os._exit(0)


def _run_waitress(application: WSGIApplication, listener: socket.socket) -> None:
    waitress.serve(
        application,
        sockets=[sockets.Listener(listener, application)],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=sockets.PATIENCE,
        cleanup_interval=1,
        recv_bytes=64 * 1024,
        max_request_header_size=sockets.HEAD_BYTES,
        # Past this much unsent, a thread would wait for a slow reader.
        outbuf_high_watermark=sys.maxsize,
        # The settings and `client_ip` say which proxies to believe. Waitress can name only one.
        clear_untrusted_proxy_headers=False,
        log_socket_errors=False,
        server_name="localhost",
    )


def _without_bodies_for_head(application: WSGIApplication) -> WSGIApplication:
    """Drop the body of a reply to HEAD, which Django and Waitress each leave to the other."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reply = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return reply
        reply.close()  # type: ignore[attr-defined]
        return []

    return answer


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))
