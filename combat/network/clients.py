"""Where a request comes from. A tunnel or a proxy makes every one seem to come from next door."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from combat.network import addresses

_FORWARDING_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_CF_CONNECTING_IP", "HTTP_X_FORWARDED_PROTO")


class Client(NamedTuple):
    """A guest may join a table, but needs the server's password to open one."""

    address: str
    is_guest: bool


def of(request: HttpRequest) -> Client:
    return Client(address(request), bool(settings.GUESTS_ONLY) and is_from_outside(request))


def address(request: HttpRequest) -> str:
    """The client's address, which rates count against."""
    client = peer = _parse(request.META.get("REMOTE_ADDR", ""))
    # Only the last forwarded address is the proxy's word: the client could make up the others.
    forwarded = _parse(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2])
    # Any other peer has gone round the tunnel or the proxy, so its headers are its own invention.
    if settings.SHARE and peer and peer.is_loopback:
        client = _parse(request.META.get("HTTP_CF_CONNECTING_IP", "")) or forwarded or peer
    elif settings.BEHIND_PROXY and not (peer and peer.is_global):
        client = forwarded or peer
    if isinstance(client, IPv6Address):
        # One subscriber has a whole /64, and could take a new address for each guess.
        return str(IPv6Network((int(client), 64), strict=False))
    return str(client)


def names_public_host(request: HttpRequest) -> bool:
    public = urlsplit(addresses.current().public).netloc
    asked, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
    return bool(asked) and asked == split_domain_port(public)[0]


def is_from_outside(request: HttpRequest) -> bool:
    """Whether it may come from the internet. One sign is enough: no client can remove it."""
    peer = _parse(request.META.get("REMOTE_ADDR", ""))
    if peer and peer.is_global:
        return True
    is_forwarded = any(header in request.META for header in _FORWARDING_HEADERS)
    return is_forwarded or names_public_host(request)


def is_at_the_server(request: HttpRequest) -> bool:
    """Whether it comes from a browser on this computer, and so from whoever runs the server."""
    # A proxy on this computer that adds no headers would make every visitor look like that.
    if settings.PUBLIC_URL or settings.BEHIND_PROXY or is_from_outside(request):
        return False
    peer = _parse(request.META.get("REMOTE_ADDR", ""))
    return bool(peer and peer.is_loopback)


def uses_https(request: HttpRequest) -> bool:
    """Browsers on this computer and on the local network use plain HTTP beside an HTTPS address."""
    # A proxy may fail to name the scheme, and a cookie must not go out unprotected for that.
    has_https_url = str(settings.PUBLIC_URL).startswith("https:")
    return request.is_secure() or (has_https_url and is_from_outside(request))


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(text.strip())
    except ValueError:
        return None
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        return parsed.ipv4_mapped
    return parsed
