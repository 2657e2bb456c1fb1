"""Our styles and scripts, each kind joined into one response: two requests in place of ten."""

import hashlib
import re
from functools import cache
from typing import NamedTuple

from django.conf import settings

from combat.folders import STATIC

_BUNDLES = {
    "app.css": (
        "text/css; charset=utf-8",
        ("css/*.css", "boards/*.css", "../rules/*/assets/*.css"),
    ),
    "app.js": ("text/javascript; charset=utf-8", ("js/*.js",)),
}
_COMMENT_LINES = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)\*/)?[ \t]*\n|^[ \t]+", re.MULTILINE)


class Bundle(NamedTuple):
    content_type: str
    content: bytes
    digest: str


@cache
def bundle(name: str) -> Bundle:
    content_type, patterns = _BUNDLES[name]
    paths = [path for pattern in patterns for path in sorted(STATIC.glob(pattern))]
    joined = "".join(path.read_text(encoding="utf-8") for path in paths)
    content = _COMMENT_LINES.sub("", joined).encode()
    return Bundle(content_type, content, hashlib.sha256(content).hexdigest()[:10])


def address(name: str) -> str:
    if settings.DEBUG:
        bundle.cache_clear()
    return f"/assets/{name}?{bundle(name).digest}"
