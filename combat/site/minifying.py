"""Our styles and scripts lose their comments and spacing on the way out.

A style sheet also takes in those that it imports. That keeps a phone's first load small, and needs
no build step. While debugging, no address is immutable, and the files go out as they are written.
"""

import gzip
import re
from collections.abc import Callable
from functools import lru_cache

import rcssmin
import rjsmin
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.deprecation import MiddlewareMixin

from combat.site import folders

MINIFIERS: dict[str, Callable[[bytes], bytes]] = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}

_IMPORT = re.compile(rb'^@import "(\w+\.css)";$', re.MULTILINE)


class MinifyMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        suffix = request.path.rpartition(".")[2]
        is_whole_file = request.method == "GET" and response.status_code == 200
        is_ours = "immutable" in response.get("Cache-Control", "") and suffix in MINIFIERS
        if not (is_whole_file and is_ours and isinstance(response, StreamingHttpResponse)):
            return response
        packs = bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))
        is_minified = request.path.endswith(".min.js")
        content = _served(response.getvalue(), None if is_minified else suffix, packs)
        response.close()
        headers = {
            "Content-Type": response["Content-Type"].partition(";")[0],
            "Content-Length": str(len(content)),
            "Cache-Control": "max-age=31536000, immutable",
            "Vary": "Accept-Encoding",
        }
        if packs:
            headers["Content-Encoding"] = "gzip"
        return HttpResponse(content, headers=headers)


@lru_cache(maxsize=256)
def _served(source: bytes, minify_as: str | None, packed: bool) -> bytes:
    if minify_as == "css":
        source = _IMPORT.sub(_imported, source)
    if minify_as:
        source = MINIFIERS[minify_as](source)
    return gzip.compress(source) if packed else source


def _imported(line: re.Match[bytes]) -> bytes:
    return (folders.STATIC / "css" / line[1].decode()).read_bytes()
