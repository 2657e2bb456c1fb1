"""Caches rendered HTML by the data that went into it. Most of a screen is the same after a step."""

import threading
from collections.abc import Callable, Hashable

import msgspec
from django.conf import settings
from django.utils.translation import get_language

MAX_SIZE = 8_000_000
"""Characters of HTML and bytes of keys, in each of two generations."""

_encode = msgspec.msgpack.Encoder().encode


class HtmlCache:
    """When the young generation is full, it replaces the old one. What is used is young again.

    That bounds the memory as an LRU cache would, but counts bytes, and a hit needs no lock.
    """

    def __init__(self) -> None:
        self._young: dict[Hashable, str] = {}
        self._old: dict[Hashable, str] = {}
        self._size = 0
        self._lock = threading.Lock()

    def __call__(self, macro: Callable[..., str], *arguments: object) -> str:
        """`macro(*arguments)`. It must depend on nothing but these and the language."""
        if settings.DEBUG:
            # Its template may have been edited.
            return macro(*arguments)
        # Dicts and lists cannot be hashed, but their encoding can.
        encoded = _encode(arguments)
        key = (macro, get_language(), encoded)
        html = self._young.get(key)
        if html is not None:
            return html
        html = self._old.get(key) or macro(*arguments)
        with self._lock:
            self._size += len(encoded) + len(html)
            if self._size > MAX_SIZE:
                self._old = self._young
                self._young = {}
                self._size = 0
            self._young[key] = html
        return html


cached = HtmlCache()
