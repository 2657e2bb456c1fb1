"""How large a table and its work may grow. docs/limits.md lists these limits.

Every worker process imports this, so the rates and their package are in `combat.rates`.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.conf import settings

MAX_NAME = 60
MAX_SEATS = 24
MAX_SEAT_REQUESTS = 24
MAX_SEAT_REQUESTS_OF_A_CLIENT = 8
"""A whole group may sit behind one address."""
SEAT_REQUEST_LIFETIME = timedelta(minutes=15)
KEPT_RETIRED_CODES = 100_000
MAX_ENCOUNTERS = 1500
MAX_LIBRARY = 5000
MAX_LIBRARY_BYTES = 126 * 1024 * 1024
"""As JSON. Only figures with a stat block can reach it before `MAX_LIBRARY`."""
MAX_KEPT_ABILITIES = 200
MAX_PARTY = 200
MAX_TABLE_BYTES = 256 * 1024 * 1024
DELETED_LIFETIME = timedelta(days=30)
MAX_DELETIONS = 10_000
MAX_DELETED_BYTES = MAX_TABLE_BYTES + MAX_LIBRARY_BYTES
"""So whatever a table holds can be deleted, once its earlier deletions are gone for good."""
KEPT_RECEIPTS = 5000
"""A request that comes again is known for so many changes of its table."""
MAX_SNAPSHOT_BYTES = 8 * 1024 * 1024
MAX_RUNNING_FORECASTS = 2
MAX_FORECAST_SECONDS = 120
MAX_MESSAGE = 500
MAX_FAVOURITE_ROLLS = 8
KEPT_MESSAGES = 50
"""For each seat, of those that it may read."""
KEPT_MESSAGES_WITH_PICTURE = 10

MAX_PICTURE_BYTES = 25 * 1024 * 1024
MAX_JPEG_MEGAPIXELS = 65
MAX_MEGAPIXELS = 25
"""For PNG and WebP, which can only be decoded in full."""
MAX_STORED_PICTURE_BYTES = 2 * 1024 * 1024
"""For all its sizes together."""
MAX_PICTURES = 500
MAX_TABLE_PICTURE_BYTES = 64 * 1024 * 1024
MAX_PLAYERS_PORTRAITS = 200
MAX_DECODERS = 2
MAX_DECODER_BYTES = 640 * 1024 * 1024
MAX_DECODING_SECONDS = 30
MAX_IMPORT_DECODING_SECONDS = 240

BIG_WORK_THREADS = 4
MAX_BIG_WORK = 64
"""Requests that wait for such a thread, have one, or whose file is being downloaded."""
MAX_BIG_WORK_OF_A_TABLE = 8
MAX_DOWNLOADS_AT_ONCE = 1024 * 1024 * 1024
"""Bytes in the temporary files of all downloads together."""
MAX_BACKGROUND_BYTES = 4 * 1024 * 1024 * 1024
MAX_BACKGROUND_SECONDS = 20 * 60
STAGING_LIFETIME = timedelta(seconds=MAX_BACKGROUND_SECONDS)
"""An import that has stored nothing for so long has died with its process."""

MAX_DISCORD_SENDERS = 32
MAX_DISCORD_OUTBOX = 20
MAX_DISCORD_BACKLOG = 500
"""Public steps that a channel can be behind."""
KEPT_DISCORD_STEPS = 40
"""Posted steps whose undoing the channel is told of."""
DISCORD_TIMEOUT_SECONDS = 10
DISCORD_RETRY_SECONDS = (1, 4, 15, 40)
MAX_DISCORD_WAIT_SECONDS = 3600

MAX_OPEN5E_PAGES = 20
MAX_OPEN5E_PAGE_BYTES = 2 * 1024 * 1024
MAX_OPEN5E_PAGE_SECONDS = 40
"""The GM's page gives up on a request after a minute."""
MAX_OPEN5E_REQUESTS_AT_ONCE = BIG_WORK_THREADS // 2
"""While Open5e hangs, the other threads stay free for uploads and downloads."""

ViewT = TypeVar("ViewT", bound=Callable[..., object])


def accepts_body(size: int) -> Callable[[ViewT], ViewT]:
    """Lets the server take a body of this many bytes for a view, in place of the usual limit."""

    def declare(view: ViewT) -> ViewT:
        vars(view)["max_body"] = size
        return view

    return declare


def body_limit(view: object) -> int:
    return int(getattr(view, "max_body", settings.DATA_UPLOAD_MAX_MEMORY_SIZE))


def big_work(view: ViewT) -> ViewT:
    """Keeps a view off the threads that answers need. An upload is big work without this mark."""
    vars(view)["big_work"] = True
    return view


def is_big_work(view: object) -> bool:
    return hasattr(view, "big_work")


def takes_uploads(view: object) -> bool:
    return hasattr(view, "max_body")
