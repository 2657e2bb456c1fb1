"""Stores the steps of an encounter."""

import secrets
from collections.abc import Callable

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from combat.auth.actors import Actor
from combat.files import snapshots
from combat.models import Encounter, Step
from combat.selectors import history
from combat.selectors.state import EncounterState
from combat.services import carry_over
from combat.services.writing import Write
from combat.site.languages import catalogue
from rules.engine import formats, play
from rules.engine.draft import AnyDraft
from rules.engine.play import Outcome

STEP_OVERHEAD = 200
"""Bytes that a step counts for, besides its snapshot and events."""


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def append(
    write: Write,
    encounter: EncounterState,
    outcome: Outcome,
    seat: str,
    *,
    token: str = "",
    digest: str = "",
) -> None:
    """Make the outcome the encounter's next step. What could have been redone is dropped."""
    if encounter.next_step:
        delete(write, Step.objects.filter(encounter=encounter.pk, number__gt=encounter.head))
    before, after = encounter.fight, outcome.fight
    head = encounter.head + 1
    store(write, encounter.pk, head, outcome, seat, token=token, digest=digest)

    changes: dict[str, object] = {"head": head}
    if after.phase != before.phase:
        changes["phase"] = after.phase
        if before.phase == "setup":
            changes["opening"] = snapshots.pack(before)
    Encounter.objects.filter(pk=encounter.pk).update(**changes)
    carry_over.after_step(write, before, after, outcome.events, with_party=encounter.with_party)


def amend(
    write: Write, encounter: EncounterState, actor: Actor, change: Callable[[AnyDraft], None]
) -> bool:
    """Append a step that no prompt asks for, unless it changes nothing. Says whether it did."""
    language = catalogue(actor.language)
    outcome = play.amend(encounter.rules, encounter.fight, change, system_die, language)
    if outcome.fight == encounter.fight:
        return False
    append(write, encounter, outcome, actor.seat)
    return True


def store(
    write: Write,
    encounter_id: int,
    number: int,
    outcome: Outcome,
    seat: str,
    *,
    token: str = "",
    digest: str = "",
) -> None:
    snapshot = snapshots.pack(outcome.fight)
    events = formats.dump(outcome.events)
    write.add_size(len(snapshot) + len(events) + STEP_OVERHEAD)
    Step.objects.create(
        encounter_id=encounter_id,
        number=number,
        version=write.version,
        seat=seat,
        token=token,
        digest=digest,
        harmless=outcome.harmless,
        public=history.is_public(outcome.events),
        events=events,
        snapshot=snapshot,
    )


def delete(write: Write, steps: QuerySet[Step]) -> None:
    freed = steps.aggregate(size=Sum(Length("snapshot") + Length("events") + STEP_OVERHEAD))
    write.add_size(-(freed["size"] or 0))
    steps.delete()
