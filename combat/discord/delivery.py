"""Sends a table's next message. All that it knows is in the webhook's row.

Any process may do so. It claims the row by raising its `revision`, and by setting `not_before` so
far ahead that the others keep off until the request is over, or until this process must have died.
"""

from contextlib import suppress
from datetime import timedelta
from threading import Lock

import msgspec
from django.db import connection
from django.utils import timezone
from msgspec import Struct, field

from combat import limits
from combat.discord import client
from combat.discord.client import Reply
from combat.discord.news import Bookmark, News
from combat.discord.posts import Post, merged
from combat.discord.wording import Wording
from combat.errors import Unauthorised
from combat.models import Table, Webhook
from combat.selectors import tables
from combat.services import writing

CLAIM = timedelta(seconds=60)

_MAX_UNMERGED = 10
_WAIT_WORTH_TELLING_SECONDS = 10
_STATES = {
    "sent": Table.Discord.WORKING,
    "limited": Table.Discord.LIMITED,
    "failed": Table.Discord.FAILING,
    "refused": Table.Discord.REFUSED,
    "gone": Table.Discord.GONE,
    "barred": Table.Discord.BARRED,
}

# However many requests are under way, delivery takes one connection and one core's turn from play.
_database = Lock()


class Progress(Struct):
    """`was_held_up`: the outbox has had to wait. `has_gap`: the channel has missed something."""

    bookmark: Bookmark
    outbox: list[Post] = field(default_factory=list)
    failures: int = 0
    was_held_up: bool = False
    has_gap: bool = False


def deliver_next(code: str) -> float | None:
    """Returns in how many seconds to call again, or None if only a change can bring more."""
    with _database:
        webhook = Webhook.objects.select_related("table").filter(table__code=code).first()
        if webhook is None or not webhook.address:
            return None
        wait = (webhook.not_before - timezone.now()).total_seconds()
        if wait > 0:
            return wait
        progress = _stored_progress(webhook)
        _fill_outbox(webhook, progress)
        if not progress.outbox and progress == _stored_progress(webhook):
            return None
        # The GM may be asking for more just now, so a wish is only ever cleared if it was seen.
        granted: dict[str, object] = {"wants_hello": False} if webhook.wants_hello else {}
        if webhook.recaps:
            granted["recaps"] = []
        if not _save(webhook, progress, CLAIM if progress.outbox else timedelta(), **granted):
            return 0
        if not progress.outbox:
            return None
        if not connection.in_atomic_block:
            # This hands PostgreSQL's connection back to the pool while the request lasts.
            connection.close_if_unusable_or_obsolete()

    reply = client.send(webhook.address, progress.outbox[0])

    with _database:
        wait = _take_in(reply, progress)
        # Discord restricts those who keep trying a deleted webhook.
        forgotten = {"address": ""} if reply.result == "gone" else {}
        # Before the claim ends, so that an older answer cannot overrule a newer one.
        _tell_gm(webhook, reply)
        _save(webhook, progress, timedelta(seconds=wait), **forgotten)
    return wait


def _stored_progress(webhook: Webhook) -> Progress:
    return msgspec.convert(webhook.progress, Progress, str_keys=True)


def _fill_outbox(webhook: Webhook, progress: Progress) -> None:
    table = tables.current(webhook.table.code, webhook.table.version)
    if table is None:
        return
    wording = Wording(webhook.language)
    hello = [wording.hello(table.name)] if webhook.wants_hello else []
    outbox = [*progress.outbox, *hello, *News(table, progress.bookmark, wording).posts()]
    outbox += [Post(content) for content in webhook.recaps]
    if progress.was_held_up or len(outbox) > _MAX_UNMERGED:
        outbox = merged(outbox)
    if len(outbox) > limits.MAX_DISCORD_OUTBOX:
        outbox = [wording.gap(), *outbox[1 - limits.MAX_DISCORD_OUTBOX :]]
    # Only before a new batch: if Discord refuses this note too, that must not call for another.
    elif progress.has_gap and outbox and not progress.outbox:
        outbox[:1] = merged([wording.gap(), outbox[0]])
        progress.has_gap = False
    progress.outbox = outbox
    progress.was_held_up = False


def _take_in(reply: Reply, progress: Progress) -> float:
    """Update the outbox, and return the seconds to wait."""
    wait = reply.wait
    if reply.result == "failed" and progress.failures < len(limits.DISCORD_RETRY_SECONDS):
        wait = max(wait, limits.DISCORD_RETRY_SECONDS[progress.failures])
        progress.failures += 1
    elif reply.result != "limited":
        progress.failures = 0
        # After the last try, the others would fare no better.
        is_about_this_one = reply.result in ("sent", "refused")
        progress.outbox = progress.outbox[1:] if is_about_this_one else []
        progress.has_gap |= reply.result != "sent"
    progress.was_held_up = wait > 0
    return wait


def _save(webhook: Webhook, progress: Progress, wait: timedelta, **fields: object) -> bool:
    """False if another process has been faster, or the GM has disconnected."""
    unchanged = Webhook.objects.filter(pk=webhook.pk, revision=webhook.revision)
    webhook.revision += 1
    fields |= {"progress": msgspec.to_builtins(progress), "not_before": timezone.now() + wait}
    with writing.one_writer():
        return bool(unchanged.update(revision=webhook.revision, **fields))


def _tell_gm(webhook: Webhook, reply: Reply) -> None:
    """Only a change of state is a write to the table."""
    state = _STATES[reply.result]
    is_routine = reply.result == "limited" and reply.wait < _WAIT_WORTH_TELLING_SECONDS
    if state == webhook.table.discord or is_routine:
        return
    # The table may have been deleted while the request lasted.
    with suppress(Unauthorised), writing.locked(webhook.table.code) as write:
        write.table_fields["discord"] = state
        write.keep_version = not Webhook.objects.filter(pk=webhook.pk).exists()
