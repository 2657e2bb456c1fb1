"""Caches rendered HTML by the data that went into it. Most of a screen is the same after a step.

In a template, `{{ figure_card|cached(figure) }}` stands for `{{ figure_card(figure) }}`.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import msgspec
from django.conf import settings
from django.utils import translation

MAX_SIZE = 8_000_000
"""Characters of HTML and bytes of keys, in each of two generations."""

# Django's `get_language` would take longer than all the rest of a hit.
_language: ContextVar[str | None] = ContextVar("language", default=None)

_encode = msgspec.msgpack.Encoder().encode


@contextmanager
def caching(language: str) -> Iterator[None]:
    """Activate the language, and the cache. Outside of this, `cached` just renders."""
    # While debugging, a template may have been edited.
    token = _language.set(None if settings.DEBUG else language)
    try:
        if translation.get_language() == language:
            yield
        else:
            with translation.override(language):
                yield
    finally:
        _language.reset(token)


def cached(render: Callable[..., str], /, *args: object, **kwargs: object) -> str:
    """`render(*args, **kwargs)`. It must depend on nothing but these and the language."""
    language = _language.get()
    if language is None:
        return render(*args, **kwargs)
    # Dicts and lists cannot be hashed, but their encoding can.
    encoded = _encode((args, kwargs))
    key = (render, language, encoded)
    html = _cache.young.get(key)
    if html is None:
        html = _cache.old.get(key) or render(*args, **kwargs)
        _cache.add(key, html, size=len(encoded) + len(html))
    return html


class _Generations:
    """When the young generation is full, it replaces the old one. What is used is young again.

    That bounds the memory as an LRU cache would, but counts bytes, and a hit needs no lock.
    """

    def __init__(self) -> None:
        self.young: dict[Hashable, str] = {}
        self.old: dict[Hashable, str] = {}
        self._size = 0
        self._lock = threading.Lock()

    def add(self, key: Hashable, html: str, size: int) -> None:
        with self._lock:
            self._size += size
            if self._size > MAX_SIZE:
                self.old = self.young
                self.young = {}
                self._size = 0
            self.young[key] = html


_cache = _Generations()
