"""What the server and the picture worker send each other. It keeps Pillow out of the server."""

from typing import Literal

from msgspec import Struct

PORTRAIT_SIDE = 192
WIDTHS = (480, 960, 1920)

Renditions = dict[int, bytes]
"""WebP files, by the width that each is served for. A small picture lacks the larger ones."""

Fault = Literal["unknown", "broken", "animated", "huge"]


class Job(Struct, frozen=True):
    data: bytes
    is_portrait: bool = False
