"""Remembers rendered HTML by what went into it. Most of a screen is the same after a step."""

import threading
from collections.abc import Callable, Hashable

import msgspec

MAX_SIZE = 8_000_000
"""Characters of HTML and bytes of keys, in each of two generations."""

_encode = msgspec.msgpack.Encoder().encode


class Memory:
    """A full young generation replaces the old one. Whatever is used is young again."""

    def __init__(self) -> None:
        self._young: dict[Hashable, str] = {}
        self._old: dict[Hashable, str] = {}
        self._size = 0
        self._lock = threading.Lock()

    def __call__(self, draw: Callable[..., str], *facts: object) -> str:
        """`draw(*facts)`, which must depend on nothing else. Facts are plain data."""
        encoded = _encode(facts)
        key = draw, encoded
        html = self._young.get(key)
        if html is None:
            html = self._old.get(key) or draw(*facts)
            with self._lock:
                self._size += len(encoded) + len(html)
                if self._size > MAX_SIZE:
                    self._young, self._old, self._size = {}, self._young, 0
                self._young[key] = html
        return html


remembered = Memory()
