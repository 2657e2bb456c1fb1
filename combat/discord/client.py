"""One request to Discord's "Execute Webhook", and what its answer means."""

import logging
import math
import time
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from combat import limits
from combat.discord.addresses import checked_address
from combat.discord.posts import Post
from rules.basics.text import Refusal

if TYPE_CHECKING:
    import httpx

_SUPPRESS_EMBEDS = 1 << 2
_HEADERS = {"User-Agent": "DiscordBot (Kampftisch, 1)", "Content-Type": "application/json"}
_MAX_BODY = 64 * 1024
_UNSTATED_WAIT_SECONDS = 5.0
_SHORTEST_WAIT_SECONDS = 0.1

logger = logging.getLogger(__name__)

_paused_hosts: dict[str, float] = {}
"""A global limit holds for this machine's address, and so for all its tables."""


class Reply(NamedTuple):
    """`wait` is the number of seconds before the next request, which even a success may ask for."""

    result: Literal["sent", "limited", "failed", "refused", "gone", "barred"]
    wait: float = 0


def send(url: str, post: Post) -> Reply:
    """It never raises: the text of an HTTP library's exception may hold the address."""
    try:
        # The operator may have withdrawn the host since the address was stored.
        address = checked_address(url)
    except Refusal:
        return Reply("barred")
    pause = _paused_hosts.get(address.host, 0) - time.monotonic()
    if pause > 0:
        return Reply("limited", pause)

    mentions = {"parse": [], "users": post.pings}
    message = {"content": post.content, "allowed_mentions": mentions, "flags": _SUPPRESS_EMBEDS}
    try:
        with _client().stream(
            "POST", address.url, content=msgspec.json.encode(message)
        ) as response:
            reply = _meaning(response, _body(response))
    except Exception as error:
        logger.warning("Discord cannot be reached: %s", type(error).__name__)
        return Reply("failed")
    if reply.result == "limited" and response.headers.get("X-RateLimit-Global") == "true":
        _paused_hosts[address.host] = time.monotonic() + reply.wait
    if reply.result not in ("sent", "limited"):
        logger.warning("Discord has answered with status %d.", response.status_code)
    return reply


@cache
def _client() -> "httpx.Client":
    # Few tables have a webhook, and no other should wait for this import.
    import httpx

    # At INFO, it would log every address.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    return httpx.Client(
        headers=_HEADERS,
        timeout=limits.DISCORD_TIMEOUT_SECONDS,
        follow_redirects=False,
        # Plain HTTP stays on this machine, whatever proxy the environment names.
        mounts={"http://": None},
    )


def _body(response: "httpx.Response") -> bytes:
    """As much as comes in time. The status has settled by now whether the message was taken."""
    import httpx

    deadline = time.monotonic() + limits.DISCORD_TIMEOUT_SECONDS
    body = b""
    with suppress(httpx.HTTPError):
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > _MAX_BODY or time.monotonic() > deadline:
                break
    return body


def _meaning(response: "httpx.Response", body: bytes) -> Reply:
    headers = response.headers
    wait = 0.0
    if headers.get("X-RateLimit-Remaining") == "0":
        wait = _seconds(headers.get("X-RateLimit-Reset-After"))
    if response.is_success:
        return Reply("sent", wait)
    if response.status_code == 429:
        # The body has fractions of a second. A 429 from Cloudflare has only the header.
        asked = _seconds(_retry_after(body)) or _seconds(headers.get("Retry-After"))
        return Reply("limited", max(asked or _UNSTATED_WAIT_SECONDS, wait, _SHORTEST_WAIT_SECONDS))
    if response.status_code in (401, 404):
        return Reply("gone")
    if response.is_server_error:
        return Reply("failed", max(wait, _seconds(headers.get("Retry-After"))))
    return Reply("refused", wait)


def _retry_after(body: bytes) -> float | None:
    try:
        return msgspec.json.decode(body, type=_Limited).retry_after
    except msgspec.DecodeError:
        return None


class _Limited(msgspec.Struct):
    retry_after: float


def _seconds(stated: str | float | None) -> float:
    try:
        seconds = float(stated or 0)
    except ValueError:
        return 0
    return min(max(seconds, 0), limits.MAX_DISCORD_WAIT_SECONDS) if math.isfinite(seconds) else 0
