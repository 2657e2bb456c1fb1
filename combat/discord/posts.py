"""A message for the channel, and how text is made to fit into one and to stay text."""

import re
from collections.abc import Iterable

from msgspec import Struct

MAX_LENGTH = 2000
_MAX_TEXT = 900
"""Even if each character takes two places, such a line fits into a message."""

# Discord shows any punctuation after a backslash as it is. A colon may begin an emoji or a link,
# and a dot may be part of an invitation, which needs no scheme. The last two open a list.
_MARKS = re.compile(r"[\\*_~`|<>\[\]@#]|:(?=\S)|\.(?=[A-Za-z])|^[-+]")
_NUMBERED = re.compile(r"^([0-9]+)\.")


class Post(Struct, frozen=True, omit_defaults=True):
    """`pings` are the only users whom it may mention."""

    content: str
    pings: tuple[str, ...] = ()


def escaped(text: str) -> str:
    """One line that can neither format nor mention."""
    line = " ".join(text.split())
    if len(line) > _MAX_TEXT:
        line = line[: _MAX_TEXT - 1] + "…"
    return _NUMBERED.sub(r"\1\\.", _MARKS.sub(r"\\\g<0>", line))


def of_lines(lines: Iterable[str]) -> list[Post]:
    return merged(Post(line) for line in lines)


def merged(posts: Iterable[Post]) -> list[Post]:
    """The same lines in the same order, in as few messages as will hold them."""
    messages: list[Post] = []
    for post in posts:
        if messages and _length(f"{messages[-1].content}\n{post.content}") <= MAX_LENGTH:
            last = messages.pop()
            pings = tuple(dict.fromkeys(last.pings + post.pings))
            messages.append(Post(f"{last.content}\n{post.content}", pings))
        else:
            messages.append(post)
    return messages


def _length(content: str) -> int:
    """Discord does not say what a character is, so an emoji counts as two."""
    return len(content.encode("utf-16-le", "replace")) // 2
