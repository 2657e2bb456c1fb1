"""Caches rendered HTML by the data that went into it. Most of a screen is the same after a step.

In a template, `{{ figure_card|cached(figure) }}` stands for `{{ figure_card(figure) }}`. So does
`{{ figure_card|part(figure) }}`, which also sends the card to a screen only when it has changed.
"""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from sys import getsizeof

import msgspec
from django.conf import settings
from django.utils import translation
from markupsafe import Markup
from msgspec import Struct

from combat.rendering.parts import Part, new_part

MAX_BYTES = 12_000_000
"""In each of two generations."""
_OVERHEAD_BYTES = 400
"""Of an entry, besides its HTML and its arguments."""

Render = Callable[..., str]

_encode = msgspec.msgpack.Encoder().encode


@dataclass(slots=True)
class _Rendering:
    language: str
    parts: list[Part] = field(default_factory=list)
    """Those whose stubs have gone into the HTML that is being rendered."""


class _Entry(Struct, frozen=True, gc=False):
    html: Markup
    parts: Sequence[Part]
    size: int


_rendering: ContextVar[_Rendering | None] = ContextVar("rendering", default=None)


@contextmanager
def caching(language: str) -> Iterator[None]:
    """Activate the language, and the cache. Outside of this, `cached` and `part` just render."""
    # While debugging, a template may have been edited.
    token = _rendering.set(None if settings.DEBUG else _Rendering(language))
    try:
        if translation.get_language() == language:
            yield
        else:
            with translation.override(language):
                yield
    finally:
        _rendering.reset(token)


def language() -> str:
    """The active language. Django's `get_language` takes longer than all the rest of a hit."""
    rendering = _rendering.get()
    return rendering.language if rendering else translation.get_language()


def cached(render: Render, /, *args: object, **kwargs: object) -> str:
    """`render(*args, **kwargs)`. It must depend on nothing but these and the language."""
    return _inserted(render, args, kwargs, is_part=False)


def part(render: Render, /, *args: object, **kwargs: object) -> str:
    """Like `cached`, for one HTML element whose id is unique on its page."""
    return _inserted(render, args, kwargs, is_part=True)


def root_part(render: Render, /, *args: object, keep: bool = True) -> Part:
    """Like `part`, for an element that is inside no other. Without `keep`, it is not cached."""
    rendering = _rendering.get()
    if rendering is None:
        return new_part(render(*args))
    if keep:
        return _entry(rendering, render, args, {}, is_part=True).parts[0]
    return new_part(*_rendered(rendering, render, args, {}))


def _inserted(
    render: Render, args: Sequence[object], kwargs: dict[str, object], *, is_part: bool
) -> str:
    rendering = _rendering.get()
    if rendering is None:
        return render(*args, **kwargs)
    entry = _entry(rendering, render, args, kwargs, is_part=is_part)
    rendering.parts += entry.parts
    return entry.html


def _entry(
    rendering: _Rendering,
    render: Render,
    args: Sequence[object],
    kwargs: dict[str, object],
    *,
    is_part: bool,
) -> _Entry:
    # Dicts and lists cannot be hashed, but their encoding can.
    encoded = _encode((args, kwargs, is_part, rendering.language))
    key = (render, encoded)
    entry = _cache.young.get(key)
    if entry is None:
        entry = _cache.old.get(key)
        if entry is None:
            html, parts = _rendered(rendering, render, args, kwargs)
            size = _OVERHEAD_BYTES + len(encoded) + getsizeof(html)
            if is_part:
                parts = [new_part(html, parts)]
                html = parts[0].stub
            entry = _Entry(Markup(html), tuple(parts), size)
        _cache.add(key, entry)
    return entry


def _rendered(
    rendering: _Rendering, render: Render, args: Sequence[object], kwargs: dict[str, object]
) -> tuple[str, list[Part]]:
    """The HTML, and the parts that it has stubs for."""
    outer = rendering.parts
    inner = rendering.parts = []
    try:
        return render(*args, **kwargs), inner
    finally:
        rendering.parts = outer


class _Generations:
    """When the young generation is full, it replaces the old one. What is used is young again.

    That bounds the memory as an LRU cache would, but counts bytes, and a hit needs no lock.
    """

    def __init__(self) -> None:
        self.young: dict[Hashable, _Entry] = {}
        self.old: dict[Hashable, _Entry] = {}
        self._size = 0
        self._lock = threading.Lock()

    def add(self, key: Hashable, entry: _Entry) -> None:
        with self._lock:
            self._size += entry.size
            if self._size > MAX_BYTES:
                self.old = self.young
                self.young = {}
                self._size = 0
            self.young[key] = entry


_cache = _Generations()
