"""Stores steps, and carries what outlasts a fight over to the table."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from combat import history, snapshots
from combat.access import Actor
from combat.languages import catalogue
from combat.models import Encounter, Step
from combat.scenes import Move, Stage
from combat.services import carry_over
from combat.services.writing import Write
from rules.engine import formats, play, tokens
from rules.engine.draft import AnyDraft
from rules.engine.play import Outcome

STEP_OVERHEAD = 200
"""Bytes that a step counts for, besides its snapshot and events."""


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def store(write: Write, encounter: int, number: int, outcome: Outcome, **columns: str) -> None:
    snapshot, events = snapshots.pack(outcome.fight), formats.dump(outcome.events)
    write.grow(len(snapshot) + len(events) + STEP_OVERHEAD)
    Step.objects.create(
        encounter_id=encounter,
        number=number,
        version=write.version,
        harmless=outcome.harmless,
        public=any(event.audience != "gm" for event in outcome.events),
        events=events,
        snapshot=snapshot,
        **columns,
    )


def discard(write: Write, steps: QuerySet[Step]) -> None:
    stored = steps.aggregate(size=Sum(Length("snapshot") + Length("events") + STEP_OVERHEAD))
    write.grow(-(stored["size"] or 0))
    steps.delete()


def advance(
    write: Write, stage: Stage, outcome: Outcome, seat: str, spent: str = "", **columns: str
) -> None:
    """Make the outcome the encounter's next step. What could have been redone is dropped."""
    if stage.undone:
        discard(write, Step.objects.filter(encounter=stage.pk, number__gt=stage.head))
    fight, head = outcome.fight, stage.head + 1
    store(write, stage.pk, head, outcome, seat=seat, **columns)
    prompts = list(play.prompts(stage.rules, fight))
    ledger = tokens.renewed(stage.ledger, prompts, write.version, spent)
    row: dict[str, Any] = {"head": head, "ledger": msgspec.json.encode(ledger)}
    if fight.phase != stage.fight.phase:
        row["phase"] = fight.phase
        if stage.fight.phase == "setup":
            row["opening"] = snapshots.pack(stage.fight)
    Encounter.objects.filter(pk=stage.pk).update(**row)
    carry_over.after_step(write, stage.fight, fight, outcome.events, with_party=stage.with_party)
    write.stage = replace(
        stage,
        fight=fight,
        prompts=prompts,
        ledger=ledger,
        head=head,
        latest=Move(seat, outcome.harmless, outcome.events),
        undone=None,
        gm_log=[*stage.gm_log, *history.readable(outcome.events, True)][-history.TAIL :],
        public_log=[*stage.public_log, *history.readable(outcome.events, False)][-history.TAIL :],
    )


def amend(write: Write, stage: Stage, actor: Actor, change: Callable[[AnyDraft], object]) -> None:
    """A step that no prompt asks for. It is skipped if it changes nothing."""
    outcome = play.amend(stage.rules, stage.fight, change, system_die, catalogue(actor.language))
    if outcome.fight != stage.fight:
        advance(write, stage, outcome, actor.seat)
