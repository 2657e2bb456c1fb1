"""Caches rendered HTML by the data that went into it. Most of a screen is the same after a step.

In a template, `{{ figure_card|cached(figure) }}` stands for `{{ figure_card(figure) }}`. So does
`{{ figure_card|part(figure) }}`, which also sends the card to a screen only when it has changed.

The cache holds its entries weakly. A part stays for as long as some screen shows it, so tables
cannot push each other's out. Besides those, the newest entries are kept up to `MAX_RECENT_BYTES`.

A template that is included, such as a board, has to import its macros. One that it defines itself
leaves a reference cycle each time, which tests/system/test_pushes.py reports.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import blake2b
from sys import getsizeof
from weakref import WeakValueDictionary

import msgspec
from cachetools import FIFOCache
from django.utils import translation
from markupsafe import Markup

from combat.rendering.parts import Part, new_part

MAX_RECENT_BYTES = 6_000_000
_OVERHEAD_BYTES = 700
"""Of an entry, besides its HTML."""

Render = Callable[..., str]
_Key = tuple[Render, bytes]

_encode = msgspec.msgpack.Encoder().encode


@dataclass(slots=True)
class _Rendering:
    language: str
    parts: list[Part] = field(default_factory=list)
    """Those whose stubs have gone into the HTML that is being rendered."""


def _size_of(entry: Part) -> int:
    # cachetools refuses an entry that is larger than the whole cache.
    return min(_OVERHEAD_BYTES + getsizeof(entry.outline), MAX_RECENT_BYTES)


_rendering: ContextVar[_Rendering | None] = ContextVar("rendering", default=None)
_entries: WeakValueDictionary[_Key, Part] = WeakValueDictionary()
_recent: FIFOCache[_Key, Part] = FIFOCache(MAX_RECENT_BYTES, getsizeof=_size_of)
"""Never read: it only keeps the newest entries alive."""
_recent_lock = threading.Lock()


@contextmanager
def caching(language: str) -> Iterator[None]:
    """Activate the language, and the cache. Outside of this, `cached` and `part` just render."""
    previous = _rendering.set(_Rendering(language))
    try:
        if translation.get_language() == language:
            yield
        else:
            with translation.override(language):
                yield
    finally:
        _rendering.reset(previous)


def language() -> str:
    """The active language. Django's `get_language` takes longer than all the rest of a hit."""
    rendering = _rendering.get()
    return rendering.language if rendering else translation.get_language()


def cached(render: Render, /, *args: object, **kwargs: object) -> str:
    """`render(*args, **kwargs)`. It must depend on nothing but these and the language."""
    rendering = _rendering.get()
    if rendering is None:
        return render(*args, **kwargs)
    entry = _entry(rendering, render, args, kwargs, is_element=False)
    rendering.parts += entry.children
    return entry.outline


def part(render: Render, /, *args: object, **kwargs: object) -> str:
    """Like `cached`, for one HTML element whose id is unique on its page."""
    rendering = _rendering.get()
    if rendering is None:
        return render(*args, **kwargs)
    entry = _entry(rendering, render, args, kwargs, is_element=True)
    rendering.parts.append(entry)
    return Markup(entry.stub)


def root_part(render: Render, /, *args: object, **kwargs: object) -> Part:
    """Like `part`, for an element that is inside no other. It needs `caching`."""
    rendering = _rendering.get()
    assert rendering
    return _entry(rendering, render, args, kwargs, is_element=True)


def clear() -> None:
    _entries.clear()


def _entry(
    rendering: _Rendering,
    render: Render,
    args: Sequence[object],
    kwargs: dict[str, object],
    *,
    is_element: bool,
) -> Part:
    # Dicts and lists cannot be hashed, but their encoding can.
    encoded = _encode((args, kwargs, is_element, rendering.language))
    key = (render, blake2b(encoded, digest_size=16).digest())
    entry = _entries.get(key)
    if entry is not None:
        return entry
    outer = rendering.parts
    inner = rendering.parts = []
    try:
        html = render(*args, **kwargs)
    finally:
        rendering.parts = outer
    entry = new_part(html, inner) if is_element else Part("", html, tuple(inner), "")
    _entries[key] = entry
    with _recent_lock:
        _recent[key] = entry
    return entry
