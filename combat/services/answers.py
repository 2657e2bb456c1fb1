"""Answering a prompt, undo and redo. Each returns the table's version.

An answer is worked out before the table is locked. If another write has come first, it is worked
out again under the lock. Its step remembers the token and a digest of the values, so that the same
answer, sent again, gets the first result.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from combat import rates
from combat.auth import keys
from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.errors import Changed, Forbidden
from combat.models import Encounter, Seat, Step
from combat.selectors import history, tables
from combat.selectors.state import EncounterState, StepSummary, TableState
from combat.services import (
    carry_over,
    deleted_figures,
    member_edits,
    party,
    receipts,
    steps,
    writing,
)
from combat.services.writing import Write
from combat.site.languages import catalogue
from rules.basics.figures import AnyFigure
from rules.basics.text import Refusal, Text
from rules.engine import play, tokens
from rules.engine.fight import AnyFight, reseated
from rules.engine.play import Outcome
from rules.engine.prompts import Prompt
from rules.engine.tools import figure_tools


class _Worked(NamedTuple):
    """An answer's outcome, and the version of the table that it was worked out for."""

    version: int
    prompt: Prompt
    outcome: Outcome


def answer(actor: Actor, token: str, values: Mapping[str, object], shown: str = "") -> int:
    """A page's form for an edit says what it has `shown`, and so outlasts other people's edits."""
    digest = _digest_of(actor, values)
    worked = _worked_ahead(actor, token, values)
    with writing.as_seat(actor) as write:
        encounter = write.before.encounter
        if worked and worked.version == write.before.version:
            prompt: Prompt | None = worked.prompt
        else:
            worked = None
            prompt = encounter.find_prompt(token) if encounter else None
        if prompt and not prompt.open_to(actor.viewer):
            raise Forbidden(Text("That is another seat's to answer."))
        if encounter and prompt and prompt.is_edit and shown:
            values = only_changed(prompt.form, Edit(values, shown), actor)
        elif encounter is None or prompt is None or encounter.tokens.token(prompt) != token:
            write.keep_version = True
            return _version_of_first_try(write.before, token, digest)
        if worked:
            outcome = worked.outcome
        elif prompt.slow:
            raise Changed(Text("Someone has just acted, so nothing was played. Try again."))
        else:
            outcome = _apply(actor, encounter, prompt, values)

        if not prompt.required and play.changes_nothing(encounter.fight, outcome):
            write.keep_version = True
            return write.before.version
        member = _edited_member(encounter, prompt)
        if member:
            edited = outcome.fight.figures[member.id]
            if edited.player and not edited.is_namesake(member):
                party.require_own_name(encounter.party, edited, actor)
            if len(edited.abilities) < len(member.abilities):
                deleted_figures.keep_ability(write, member.origin, int(prompt.about))
        has_preferences = outcome.fight.seats != encounter.fight.seats
        if has_preferences:
            _save_preferences(write, outcome.fight)
        if has_preferences and replace(encounter.fight, seats=outcome.fight.seats) == outcome.fight:
            write.receipt = _receipt_for(token, digest)
        elif member and encounter.next_step:
            member_edits.fit_in(write, encounter, outcome, actor.seat, token=token, digest=digest)
        else:
            steps.append_answer(write, encounter, outcome, actor.seat, token=token, digest=digest)
        write.ended_prompts = [prompt]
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
        before, after = _before_and_after(encounter, encounter.last_step)
        carry_over.after_undo(write, encounter, after, before)
        if write.before.rows.table.recap.get("encounter") == encounter.ident:
            write.table_fields["recap"] = {}
        write.ended_prompts = _closing(encounter, before)
        _move_head(encounter, history.head_before(encounter.row, encounter.last_step.number), actor)
    return write.version


def redo(actor: Actor, version: int) -> int:
    with writing.as_seat(actor) as write:
        encounter = _encounter_at(write, version)
        # Asked first, so that a player cannot learn whether the GM has undone a secret step.
        if not actor.is_gm and not encounter.redoable_by(actor.seat):
            raise Forbidden(Text("You can redo only what you have just undone yourself."))
        if encounter.next_step is None:
            raise Changed(Text("There is nothing to redo."))
        before, after = _before_and_after(encounter, encounter.next_step)
        carry_over.after_step(write, encounter, before, after)
        write.ended_prompts = _closing(encounter, after)
        _move_head(encounter, encounter.next_step.number, actor)
    return write.version


def _apply(
    actor: Actor, encounter: EncounterState, prompt: Prompt, values: Mapping[str, object]
) -> Outcome:
    sent = play.Answer(prompt.key, actor.seat, values)
    language = catalogue(actor.language)
    return play.apply(encounter.rules, encounter.fight, sent, steps.system_die, language)


def _worked_ahead(actor: Actor, token: str, values: Mapping[str, object]) -> _Worked | None:
    """Play the rules before the lock is taken, which on SQLite every table shares.

    None for an edit, which is merged under the lock, and for a token that does not hold.
    """
    table = tables.for_actor(actor)
    encounter = table.encounter
    prompt = encounter.find_prompt(token) if encounter else None
    if encounter is None or prompt is None or prompt.is_edit:
        return None
    if not prompt.open_to(actor.viewer) or encounter.tokens.token(prompt) != token:
        return None
    seat = f"{actor.table_id}:{actor.seat}"
    rates.ANSWERS.check(seat)
    try:
        return _Worked(table.version, prompt, _apply(actor, encounter, prompt, values))
    except Refusal:
        # It never gets to the lock, where answers are counted.
        rates.ANSWERS.count(seat)
        raise


def _save_preferences(write: Write, fight: AnyFight) -> None:
    """They belong to the seat, so they make no step, and hold in every encounter."""
    write.seats_changed = True
    for seat in fight.seats:
        row = Seat.objects.filter(table=write.before.pk, ident=seat.id)
        row.update(rolls_all=seat.rolls_all, app_rolls=seat.app_rolls)


def _digest_of(actor: Actor, values: Mapping[str, object]) -> str:
    """A step stores this, so that a retry of the same answer can be told from a rival one."""
    sent = json.dumps([actor.seat, values], sort_keys=True).encode()
    return hashlib.blake2b(sent, digest_size=16).hexdigest()


def _receipt_for(token: str, digest: str) -> str:
    """An answer that makes no step leaves a receipt instead."""
    return keys.hashed(token + digest)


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
        receipt = receipts.find(table.pk, _receipt_for(token, digest))
        if receipt:
            return receipt.version
    table.require_encounter()
    raise Changed(Text("The situation has changed, and your answer was not used. Look again."))


def _encounter_at(write: Write, version: int) -> EncounterState:
    """The builder names its encounter's head, since a running fight keeps raising the version."""
    encounter = write.before.encounter
    if version != (encounter.head if encounter and write.prepared else write.before.version):
        raise Changed(Text("Something else has just happened. Look again before you undo or redo."))
    return write.before.require_encounter()


def _edited_member(encounter: EncounterState, prompt: Prompt) -> AnyFigure | None:
    if not prompt.is_edit and prompt.kind not in figure_tools.ABILITY_FORMS:
        return None
    return encounter.figure_of_member(encounter.fight.figures[prompt.figure].origin)


def _closing(encounter: EncounterState, other: AnyFight) -> list[Prompt]:
    """The open prompts that another snapshot lacks. Their keys may later be another figure's."""
    fight = reseated(other, encounter.fight.seats)
    staying = {prompt.key for prompt in play.prompts(encounter.rules, fight)}
    return [prompt for prompt in encounter.prompts() if prompt.key not in staying]


def _move_head(encounter: EncounterState, head: int, actor: Actor) -> None:
    Encounter.objects.filter(pk=encounter.pk).update(head=head, undone_by=actor.seat)


def _before_and_after(encounter: EncounterState, step: StepSummary) -> tuple[AnyFight, AnyFight]:
    row = encounter.row
    return history.fight_at(row, step.number - 1), history.fight_at(row, step.number)
