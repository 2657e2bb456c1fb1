"""Answering a prompt, undo and redo. Each returns the table's version."""

import hashlib
import json
from collections.abc import Mapping

from combat.auth.actors import Actor
from combat.errors import Changed, Forbidden
from combat.models import Encounter, Step
from combat.selectors import history, tables
from combat.selectors.state import EncounterState, StepSummary, TableState
from combat.services import carry_over, party, steps, writing
from combat.services.writing import Write
from combat.site.languages import catalogue
from rules.engine import play, tokens
from rules.engine.fight import AnyFight
from rules.text import Text


def answer(actor: Actor, token: str, values: Mapping[str, object]) -> int:
    digest = _digest_of(actor, values)
    with writing.as_seat(actor) as write:
        encounter = write.before.encounter
        prompt = encounter.tokens.find(token) if encounter else None
        if prompt and not prompt.open_to(actor.viewer):
            raise Forbidden(Text("That is another seat's to answer."))
        if encounter is None or prompt is None or encounter.tokens.token(prompt) != token:
            write.keep_version = True
            return _version_of_first_try(write.before, token, digest)
        if prompt.required and encounter.fight.phase == "setup":
            encounter = _with_party_up_to_date(write, encounter, actor)
        outcome = play.apply(
            encounter.rules,
            encounter.fight,
            play.Answer(prompt.key, actor.seat, values),
            steps.system_die,
            catalogue(actor.language),
        )
        if not prompt.required and play.changes_nothing(encounter.fight, outcome):
            write.keep_version = True
            return write.before.version
        steps.append_answer(write, encounter, outcome, actor.seat, token=token, digest=digest)
        write.answered_prompt = prompt.key
    return write.version


def undo(actor: Actor, version: int) -> int:
    with writing.as_seat(actor) as write:
        encounter = _encounter_at(write, version)
        if encounter.last_step is None:
            raise Changed(Text("There is nothing to undo."))
        if not encounter.undoable_by(actor.seat):
            raise Forbidden(
                Text(
                    "You can undo only your own last step, and only if it rolled no server dice"
                    " and revealed nothing. Ask the GM."
                )
            )
        fight = _move_head(write, encounter, encounter.head - 1, encounter.last_step, actor)
        carry_over.after_undo(write, encounter.fight, fight)
    return write.version


def redo(actor: Actor, version: int) -> int:
    with writing.as_seat(actor) as write:
        encounter = _encounter_at(write, version)
        # Asked first, so that a player cannot learn whether the GM has undone a secret step.
        if not actor.is_gm and not encounter.redoable_by(actor.seat):
            raise Forbidden(Text("You can redo only what you have just undone yourself."))
        if encounter.next_step is None:
            raise Changed(Text("There is nothing to redo."))
        _move_head(write, encounter, encounter.head + 1, encounter.next_step, actor)
    return write.version


def _digest_of(actor: Actor, values: Mapping[str, object]) -> str:
    """A step stores this, so that a retry of the same answer can be told from a rival one."""
    sent = json.dumps([actor.seat, values], sort_keys=True).encode()
    return hashlib.blake2b(sent, digest_size=16).hexdigest()


def _version_of_first_try(table: TableState, token: str, digest: str) -> int:
    """A used token is fine if this very answer used it, and a 409 otherwise."""
    if tokens.well_formed(token):
        # By token alone: with more in the query, SQLite might walk all of an encounter's steps.
        for step in Step.objects.filter(token=token).defer("events", "snapshot"):
            # The GM may have paused that encounter since.
            if step.encounter.table_id == table.pk and step.number <= step.encounter.head:
                if step.digest == digest:
                    return step.version
                raise Changed(Text("That has just been answered. Your answer was not used."))
    table.require_encounter()
    raise Changed(Text("The situation has changed, and your answer was not used. Look again."))


def _with_party_up_to_date(write: Write, encounter: EncounterState, actor: Actor) -> EncounterState:
    """The step that last brought the party up to date may have been undone since."""
    if not party.update_encounter(write, encounter, actor, add_missing=False):
        return encounter
    return tables.load_encounter(Encounter.objects.get(pk=encounter.pk), write.before.seats)


def _encounter_at(write: Write, version: int) -> EncounterState:
    if version != write.before.version:
        raise Changed(Text("Something else has just happened. Look again before you undo or redo."))
    return write.before.require_encounter()


def _move_head(
    write: Write, encounter: EncounterState, head: int, step: StepSummary, actor: Actor
) -> AnyFight:
    """`step` is the one that is undone or redone. Returns the fight at the new head."""
    row = Encounter.objects.get(pk=encounter.pk)
    fight = history.fight_at(row, head)
    row.head = head
    row.phase = fight.phase
    row.undone_by = actor.seat
    row.save(update_fields=["head", "phase", "undone_by"])
    carry_over.after_step(
        write, encounter.fight, fight, step.events, with_party=encounter.with_party
    )
    return fight
