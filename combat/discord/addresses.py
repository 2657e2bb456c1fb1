"""Which webhook addresses and user ids are taken. Nothing here sends anything."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.conf import settings

from rules.basics.text import Refusal, Text
from rules.basics.typed import plain

_DISCORD_HOST = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
_PATH = re.compile(r"/api(?:/v\d{1,2})?/webhooks/(\d{17,20})/([\w-]{20,200})/?", re.ASCII)
_SNOWFLAKE = re.compile(r"[1-9][0-9]{16,19}")
_DEFAULT_PORTS = {"https": ":443", "http": ":80"}


@dataclass(frozen=True)
class Address:
    """Whoever has the `secret` can post to the channel."""

    scheme: str
    host: str
    webhook_id: str
    secret: str = field(repr=False)
    thread_id: str

    @property
    def url(self) -> str:
        """Put together from the checked parts, so that nothing else of what was pasted is used."""
        # Without a version, Discord would answer as in its oldest. Without `wait`, it would
        # report success for a message that it has not saved.
        path = f"/api/v10/webhooks/{self.webhook_id}/{self.secret}?wait=true"
        thread = f"&thread_id={self.thread_id}" if self.thread_id else ""
        return f"{self.scheme}://{self.host}{path}{thread}"


def checked_address(pasted: str) -> Address:
    """No refusal repeats what was pasted."""
    no_webhook = _refusal(
        Text("That is no webhook's address. Use “Copy Webhook URL” in Discord, and paste it here.")
    )
    try:
        url = urlsplit(plain(pasted))
    except ValueError:
        raise no_webhook from None
    path = _PATH.fullmatch(url.path)
    thread_id = parse_qs(url.query).get("thread_id", [""])[0]
    if not path or (thread_id and not _SNOWFLAKE.fullmatch(thread_id)):
        raise no_webhook
    host = url.netloc.lower().removesuffix(_DEFAULT_PORTS.get(url.scheme, ""))
    if not _is_allowed(url, host):
        raise _refusal(Text("Only addresses that begin with https://discord.com/ are taken."))
    return Address(url.scheme, host, path[1], path[2], thread_id)


def abridged(url: str) -> str:
    """Enough of a stored address to tell two webhooks apart, and none of its secret."""
    parts = urlsplit(url)
    path = _PATH.fullmatch(parts.path)
    return f"{parts.netloc}/…{path[1][-4:]}" if path else ""


def checked_user_id(typed: str) -> str:
    """Empty for none. A mention, as Discord shows it for `\\@name`, will do too."""
    user_id = plain(typed).removeprefix("<@").removeprefix("!").removesuffix(">")
    if user_id and not (_SNOWFLAKE.fullmatch(user_id) and int(user_id) < 2**64):
        reason = Text("A Discord user ID is a number of 17 to 20 digits, and not the user's name.")
        raise Refusal(reason, field="user_id")
    return user_id


def _is_allowed(url: SplitResult, host: str) -> bool:
    """`host` still has any user name and port, so an address with either matches no other."""
    is_named = host in settings.DISCORD_HOSTS or url.netloc.lower() in settings.DISCORD_HOSTS
    if url.scheme == "https":
        return is_named or bool(_DISCORD_HOST.fullmatch(host))
    return url.scheme == "http" and is_named and _is_loopback(url.hostname or "")


def _is_loopback(hostname: str) -> bool:
    try:
        return ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost"


def _refusal(reason: Text) -> Refusal:
    return Refusal(reason, field="address")
