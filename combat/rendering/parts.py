"""A live screen as a tree of elements with ids, and the swaps that turn one tree into another."""

import re
from collections.abc import Container, Iterator, Sequence
from hashlib import blake2b

from msgspec import Struct

_DIGEST_BYTES = 6
# What users write is escaped, so it can look like neither of these.
_OPENING_TAG = re.compile(r'<\w+\s(?:[^>]*?\s)?id="([^"]+)"')
_STUB = re.compile(r'<[ig] data-same="([^"]+)"></[ig]>')


class Part(Struct, frozen=True, weakref=True):
    """An element that can be swapped by itself. Its `outline` has a stub for each of its children.

    The `digest` covers the children too.
    """

    id: str
    outline: str
    children: Sequence["Part"]
    digest: str

    @property
    def stub(self) -> str:
        """It tells a page to keep the element that it has under this id."""
        tag = "g" if _is_drawn(self.outline) else "i"
        return f'<{tag} data-same="{self.id}"></{tag}>'

    def html(self, held: Container[str] = ()) -> str:
        """Written out, except for the parts whose ids are `held`."""
        lacking = {child.id: child for child in self.children if child.id not in held}
        if not lacking:
            return self.outline

        def fill_in(stub: re.Match[str]) -> str:
            child = lacking.get(stub[1])
            return child.html(held) if child else stub[0]

        return _STUB.sub(fill_in, self.outline)

    def __html__(self) -> str:
        """Lets a template write `{{ regions.board }}`."""
        return self.html()


def new_part(outline: str, children: Sequence[Part] = ()) -> Part:
    # A plain string: markup would escape whatever is added to it.
    outline = str.strip(outline)
    tag = _OPENING_TAG.match(outline)
    if tag is None:
        raise ValueError(f"A part has to be one element with an id: {outline[:80]!r}")
    contents = outline + "".join([child.digest for child in children])
    digest = blake2b(contents.encode(), digest_size=_DIGEST_BYTES).hexdigest()
    return Part(tag[1], outline, tuple(children), digest)


def swaps_between(old: Part, new: Part) -> str:
    """Each element that has changed, for static/js/live.js. A new one comes with its parent."""
    held = {part.id: part.outline for part in _from_the_top(old)}
    swaps = []
    for part in _from_the_top(new):
        if part.id in held and part.outline != held[part.id]:
            element = part.html(held)
            swaps.append(f"<svg>{element}</svg>" if _is_drawn(element) else element)
    return "".join(swaps)


def _from_the_top(root: Part) -> Iterator[Part]:
    """Parents come first, so that a page has moved an element to its place before it changes it."""
    queue = [root]
    for part in queue:
        yield part
        queue += part.children


def _is_drawn(element: str) -> bool:
    """A browser reads a group of a drawing only inside an `<svg>`, and no HTML there."""
    return element.startswith(("<g ", "<g\n"))
