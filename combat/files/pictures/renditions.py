"""What is made of a picture, and why one is refused. The server imports this without Pillow."""

from combat import limits
from combat.errors import TooLarge
from rules.basics.text import Refusal, Text

FIELD = "picture"
"""The name of the file input in every form that takes a picture."""

PORTRAIT_SIDE = 192
WIDTHS = (480, 960, 1920)

Renditions = dict[int, bytes]
"""WebP files, by the width that each is served for. A small picture lacks the larger ones."""


def damaged() -> Refusal:
    reason = Text("This picture is damaged or incomplete. Save or download it again.")
    return Refusal(reason, field=FIELD)


def too_large() -> TooLarge:
    reason = Text(
        "This picture is too large. A JPEG has at most {jpeg} megapixels, and others {other}.",
        jpeg=limits.MAX_JPEG_MEGAPIXELS,
        other=limits.MAX_MEGAPIXELS,
    )
    return TooLarge(reason, field=FIELD)
