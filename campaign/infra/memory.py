"""Has glibc give freed memory back to the system. With another C library, this does nothing.

By default it keeps what each thread has freed for that thread alone, so a few large uploads leave the server
150 MB larger for good. See mallopt(3).
"""

import ctypes
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_between_threads() -> None:
    """Give all threads one heap, and each block of over a megabyte pages of its own. Call it before they start."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)


def give_back() -> None:
    """Release the free pages in the middle of the heap, as before work that needs the room."""
    if _glibc:
        _glibc.malloc_trim(0)
