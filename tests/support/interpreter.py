"""Tunes CPython for Django's deep calls and short-lived objects, in the tests' process and in its forks."""

import gc
import threading


def with_room(function):
    """Wrap a function in one very large frame, which leaves a megabyte free on the interpreter's stack.

    CPython otherwise grows that stack by 16 kB at a time, and frees each piece on the way back. Calls as deep as
    Django's then map and unmap memory thousands of times a second.
    """

    def run(*args, **options):
        return function(*args, **options)

    run.__code__ = run.__code__.replace(co_stacksize=2**17)
    return run


def tune():
    """Give each thread room on its stack, and have the garbage collector look seldom at whatever has survived it."""
    threading.Thread.run = with_room(threading.Thread.run)
    gc.set_threshold(10_000, 100)
