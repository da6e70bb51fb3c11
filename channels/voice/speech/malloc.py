"""Fits glibc's allocator to models that take and drop large buffers in many threads. Elsewhere this does nothing."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def share_one_heap() -> None:
    """By default each thread keeps the most that it ever used, and buffers of any size come to stay."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, 4 * 2**20), (_TRIM_THRESHOLD, 16 * 2**20)):
            ctypes.CDLL(None).mallopt(option, value)


def give_back() -> None:
    """Return free pages to the system, also those between blocks that are in use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
