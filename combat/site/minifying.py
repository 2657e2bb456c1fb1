"""Our styles and scripts lose their comments and spacing on the way out.

That takes a tenth off a phone's first load, and needs no build step. While debugging, no address
is immutable, and so the files go out as they are written.
"""

import gzip
from collections.abc import Callable
from functools import lru_cache

import rcssmin
import rjsmin
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.deprecation import MiddlewareMixin

MINIFIERS: dict[str, Callable[[bytes], bytes]] = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}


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
        content = _minified(response.getvalue(), suffix, packs)
        response.close()
        headers = {name: response[name] for name in ("Content-Type", "Cache-Control")}
        headers |= {"Content-Length": str(len(content)), "Vary": "Accept-Encoding"}
        if packs:
            headers["Content-Encoding"] = "gzip"
        return HttpResponse(content, headers=headers)


@lru_cache(maxsize=256)
def _minified(source: bytes, suffix: str, packed: bool) -> bytes:
    minified = MINIFIERS[suffix](source)
    return gzip.compress(minified) if packed else minified
