"""Stores the steps of an encounter.

Reading an encounter catches up with the party, and writes nothing. The next step stores that as a
row before its own, which undo and redo pass over. So the two snapshots round a step differ only by
what the step did, and `carry_over` can write just that to the party. A step that only writes to
the log is fitted in before the undone ones, so that they can still be redone.
"""

import secrets
from collections.abc import Callable
from copy import copy

from django.db.models import F, QuerySet, Sum
from django.db.models.functions import Length

from combat.auth.actors import Actor
from combat.files import snapshots
from combat.models import Encounter, PictureUse, Step
from combat.selectors import history
from combat.selectors.state import EncounterState
from combat.services import carry_over, deleted_figures, picture_store
from combat.services.writing import Write
from combat.site.languages import catalogue
from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import AnyDraft
from rules.engine.play import Outcome
from rules.engine.storage import formats

STEP_OVERHEAD = 200
"""Bytes that a step counts for, besides its snapshot and events."""


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def append_answer(
    write: Write, encounter: EncounterState, outcome: Outcome, seat: str, *, token: str, digest: str
) -> None:
    """Make an answer's outcome the next step. It must be the last change of its write."""
    if encounter.next_step and outcome.fight == encounter.fight:
        _insert(write, encounter, outcome, seat, token=token, digest=digest)
    else:
        write.answered_step = _append(write, encounter, outcome, seat, token=token, digest=digest)


def amend(
    write: Write, encounter: EncounterState, actor: Actor, change: Callable[[AnyDraft], None]
) -> None:
    """Append a step that no prompt asks for, unless it changes nothing."""
    language = catalogue(actor.language)
    outcome = play.amend(encounter.rules, encounter.fight, change, system_die, language)
    if outcome.fight != encounter.fight:
        step = _append(write, encounter, outcome, actor.seat)
        step.encounter.save(update_fields=["head", "phase"])


def store(
    write: Write,
    encounter: Encounter,
    number: int,
    outcome: Outcome,
    seat: str,
    *,
    token: str = "",
    digest: str = "",
) -> Step:
    step = new_row(number, outcome, seat, write.version, encounter.reference)
    step.encounter, step.token, step.digest = encounter, token, digest
    write.add_size(size_of(step))
    step.save()
    picture_store.note_uses(step, outcome.fight)
    return step


def new_row(
    number: int, outcome: Outcome, seat: str, version: int, reference: snapshots.Packed = b""
) -> Step:
    """Not yet saved, and without its encounter."""
    return Step(
        number=number,
        version=version,
        seat=seat,
        harmless=outcome.harmless,
        public=history.is_public(outcome.events),
        events=formats.dump(outcome.events),
        snapshot=snapshots.pack(outcome.fight, reference),
    )


def size_of(step: Step) -> int:
    return len(step.snapshot) + len(step.events) + STEP_OVERHEAD


def stored_size(steps: QuerySet[Step]) -> int:
    each = Length("snapshot") + Length("events") + STEP_OVERHEAD
    return int(steps.aggregate(size=Sum(each, default=0))["size"])


def delete(write: Write, steps: QuerySet[Step]) -> None:
    write.add_size(-stored_size(steps))
    PictureUse.objects.filter(step__in=steps).delete()
    steps.delete()


def make_room(row: Encounter, count: int) -> None:
    """Free so many numbers after the head, and keep what can be redone."""
    undone = Step.objects.filter(encounter=row.pk, number__gt=row.head)
    # Numbers are unique at every moment, so they move out of each other's way first.
    gap = undone.count() + count
    undone.update(number=F("number") + gap)
    undone.update(number=F("number") - gap + count)


def _insert(
    write: Write, encounter: EncounterState, outcome: Outcome, seat: str, *, token: str, digest: str
) -> None:
    """A step that only writes to the log, such as a free roll, fits in before the undone ones."""
    row = encounter.row
    make_room(row, 1)
    unchanged = outcome._replace(fight=history.fight_at(row, row.head))
    store(write, row, row.head + 1, unchanged, seat, token=token, digest=digest)
    Encounter.objects.filter(pk=row.pk).update(head=row.head + 1)


def _append(
    write: Write,
    encounter: EncounterState,
    outcome: Outcome,
    seat: str,
    *,
    token: str = "",
    digest: str = "",
) -> Step:
    """Drops what could have been redone. The step's encounter has its new head, not yet saved."""
    if write.before.rows.steps[-1].number > encounter.head:
        deleted_figures.keep_undone_edits(write, encounter)
        delete(write, Step.objects.filter(encounter=encounter.pk, number__gt=encounter.head))
    before, after = encounter.fight, outcome.fight
    # Other threads are reading the cached row.
    row = copy(encounter.row)
    if encounter.catch_up:
        # A row of its own, so that the two snapshots round a step differ only by what it did.
        row.head += 1
        store(write, row, row.head, encounter.catch_up, GM)
    row.head += 1
    row.phase = after.phase
    if before.phase == "setup" and after.phase != "setup":
        row.opening = snapshots.pack(before)
        row.save(update_fields=["opening"])
    if after.phase != "setup" and not row.reference:
        row.reference = snapshots.pack(after)
        write.add_size(len(row.reference))
        row.save(update_fields=["reference"])
    step = store(write, row, row.head, outcome, seat, token=token, digest=digest)
    carry_over.after_step(write, encounter, before, after)
    return step
