"""The SRD's creatures from version 2 of Open5e's API, a page at a time.

It asks for pages by their numbers, and follows neither a `next` link nor a redirect. So no reply
can send the server to another address.
"""

import asyncio
from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from django.conf import settings

from combat import limits
from rules.basics.text import Refusal, Text

PAGE_SIZE = 50
"""Open5e's own default, so it has no reason to cap it."""

_DOCUMENTS = {"5.2": "srd-2024", "5.1": "srd-2014"}
# A list of the fields that we want would have to follow every change of the reader.
_UNUSED_FIELDS = "creaturesets,crossreferences,environments,illustration"
_HEADERS = {"User-Agent": "Kampftisch", "Accept": "application/json"}

T = TypeVar("T")


class Page(NamedTuple):
    """`creatures` is a JSON list. `total` is their number on all pages together."""

    creatures: str
    total: int


class _Reply(msgspec.Struct):
    count: Annotated[int, msgspec.Meta(ge=0)]
    next: str | None
    results: list[msgspec.Raw]


class _Document(msgspec.Struct):
    key: str


class _Creature(msgspec.Struct):
    """Without these, the reader would make a figure of default values."""

    key: str
    name: str
    armor_class: int
    hit_points: int
    document: _Document


def fetch(edition: str, number: int, announced: int) -> Page:
    """`announced` is the total of the pages before, or 0.

    It is for a worker process, whose memory is capped: a small reply may unpack to any size.
    """
    reply = _decoded(asyncio.run(_download(edition, number)), _Reply)
    if not reply.count:
        raise Refusal(Text("Open5e lists no monsters for this SRD."))
    most = limits.MAX_OPEN5E_PAGES * PAGE_SIZE
    if reply.count > most:
        raise Refusal(Text("Open5e lists more than {limit} monsters for this SRD.", limit=most))
    left = reply.count - (number - 1) * PAGE_SIZE
    if len(reply.results) != min(left, PAGE_SIZE) or bool(reply.next) != (left > PAGE_SIZE):
        raise _miscounted()
    if announced and reply.count != announced:
        raise _miscounted()
    try:
        return Page(msgspec.json.encode(reply.results).decode(), reply.count)
    except UnicodeDecodeError:
        raise _not_understood() from None


def joined(edition: str, pages: Iterable[bytes], total: int) -> bytes:
    """One JSON list of the pages' creatures, if each of the `total` is there exactly once."""
    creatures = []
    for page in pages:
        creatures += _decoded(page, list[msgspec.Raw])
    as_json = msgspec.json.encode(creatures)
    checked = _decoded(as_json, list[_Creature])
    # Open5e ignores a filter that it does not know, and its other books have other licences.
    if any(creature.document.key != _DOCUMENTS[edition] for creature in checked):
        raise Refusal(Text("Open5e has sent monsters that are not from this SRD."))
    keys = {creature.key for creature in checked}
    if len(keys) != total or len(checked) != total:
        raise _miscounted()
    return as_json


async def _download(edition: str, number: int) -> bytes:
    """Asynchronous for its deadline: the timeouts of httpx start anew with each byte."""
    # Few tables need this import, and no other should wait for it.
    import httpx

    address = f"{settings.OPEN5E_URL}/v2/creatures/"
    query = {
        "document__key": _DOCUMENTS[edition],
        "exclude": _UNUSED_FIELDS,
        "limit": str(PAGE_SIZE),
        "page": str(number),
    }
    body = bytearray()
    try:
        async with (
            # Plain HTTP stays on this network, whatever proxy the environment names.
            httpx.AsyncClient(headers=_HEADERS, timeout=None, mounts={"http://": None}) as client,
            asyncio.timeout(limits.MAX_OPEN5E_PAGE_SECONDS),
            client.stream("GET", address, params=query, follow_redirects=False) as response,
        ):
            _require_success(response.status_code)
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > limits.MAX_OPEN5E_PAGE_BYTES:
                    raise Refusal(Text("Open5e has sent far more than a page of monsters."))
    except TimeoutError:
        seconds = limits.MAX_OPEN5E_PAGE_SECONDS
        reason = Text("Open5e has not answered within {limit} seconds.", limit=seconds)
        raise Refusal(reason) from None
    except (httpx.ConnectError, httpx.ProxyError, httpx.UnsupportedProtocol, httpx.InvalidURL):
        raise Refusal(Text("Open5e cannot be reached. The server may be offline.")) from None
    except httpx.DecodingError:
        raise _not_understood() from None
    except httpx.HTTPError:
        raise Refusal(Text("The connection to Open5e has broken off.")) from None
    return bytes(body)


def _require_success(status: int) -> None:
    if status == 429:
        raise Refusal(Text("Open5e has had too many requests. Try again later."))
    if status != 200:
        raise Refusal(Text("Open5e has answered with the HTTP status {status}.", status=status))


def _decoded(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise _not_understood() from None


def _not_understood() -> Refusal:
    return Refusal(Text("Open5e has sent something other than a list of monsters."))


def _miscounted() -> Refusal:
    return Refusal(Text("Open5e has not sent as many monsters as it has announced."))
