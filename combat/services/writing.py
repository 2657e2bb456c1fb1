"""The frame round every write: lock the table, change it, raise its version, ring the bell."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import Any

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from combat import doorbell, limits, scenes
from combat.access import Actor
from combat.models import Encounter, Table
from combat.prepared import Prepared
from combat.problems import TooLarge, no_seat
from combat.scenes import Scene, Stage
from rules.engine import tokens
from rules.text import Text

_SQLITE_LOCK = threading.RLock()
_LOCKED_VERSION = Prepared(
    lambda code: Table.objects.filter(code=code).select_for_update().values_list("version")
)


def one_writer() -> AbstractContextManager[object]:
    """SQLite lets waiting writers sleep and retry; a lock of our own serves them in turn."""
    return _SQLITE_LOCK if connection.vendor == "sqlite" else nullcontext()


class Write:
    """One change to a locked table, which `scene` shows as it was before."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.version = scene.version + 1
        self.size = scene.size
        self.columns: dict[str, Any] = {}
        """New values for the table's row."""
        self.stage: Stage | None = None
        """Set where a step on the present encounter is all that screens need to know."""
        self.idle = False
        """Set where there turned out to be nothing to change."""

    def grow(self, size: int) -> None:
        if size > 0 and self.size + size > limits.MAX_TABLE_BYTES:
            raise TooLarge(
                Text(
                    "This table has used its {limit} MB. Export and delete old encounters.",
                    limit=limits.MAX_TABLE_BYTES // 2**20,
                )
            )
        self.size = max(0, self.size + size)


@contextmanager
def by(actor: Actor) -> Iterator[Write]:
    actor.must_play()
    limits.ANSWERS.spend(f"{actor.table}:{actor.seat}")
    with at(actor.code) as write:
        if not write.scene.admits(actor):
            raise no_seat()
        yield write


def by_gm(actor: Actor) -> AbstractContextManager[Write]:
    actor.must_be_gm()
    return by(actor)


@contextmanager
def at(code: str) -> Iterator[Write]:
    row = Table.objects.filter(code=code)
    with one_writer():
        with transaction.atomic():
            versions = _LOCKED_VERSION.rows(code)
            if not versions:
                raise no_seat()
            write = Write(scenes.cached(code, versions[0][0]) or scenes.load(row.get()))
            yield write
            if write.idle:
                return
            row.update(
                version=write.version, size=write.size, used_at=timezone.now(), **write.columns
            )
            if write.stage and not write.columns:
                after = replace(
                    write.scene, version=write.version, size=write.size, stage=write.stage
                )
            else:
                after = _with_fresh_tokens(scenes.load(row.get()))
        scenes.keep(after)
    doorbell.ring(code, after.version)


def _with_fresh_tokens(scene: Scene) -> Scene:
    """Undo, new seats and a change of encounter open and close prompts too."""
    if scene.stage is None:
        return scene
    ledger = tokens.renewed(scene.stage.ledger, scene.stage.prompts, scene.version)
    if ledger != scene.stage.ledger:
        Encounter.objects.filter(pk=scene.stage.pk).update(ledger=msgspec.json.encode(ledger))
    return replace(scene, stage=replace(scene.stage, ledger=ledger))
