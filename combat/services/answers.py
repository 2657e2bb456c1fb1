"""Answering a prompt, undo and redo. Each returns the table's version."""

import hashlib
import json
from collections.abc import Mapping

from combat import history
from combat.access import Actor
from combat.languages import catalogue
from combat.models import Encounter, Step
from combat.problems import Changed, Forbidden
from combat.scenes import Move, Stage
from combat.services import carry_over, party, steps, writing
from combat.services.writing import Write
from rules.engine import play, tokens
from rules.engine.fight import AnyFight
from rules.text import Text


def answer(actor: Actor, token: str, values: Mapping[str, object]) -> int:
    sent = json.dumps([actor.seat, values], sort_keys=True).encode()
    digest = hashlib.blake2b(sent, digest_size=16).hexdigest()
    with writing.by(actor) as write:
        stage = write.scene.playing()
        prompt = stage.tokens.find(token)
        if prompt and not prompt.open_to(actor.viewer):
            raise Forbidden(Text("That is another seat's to answer."))
        if prompt is None or stage.tokens.token(prompt) != token:
            write.idle = True
            return _first_success(stage, token, digest)
        if prompt.required and stage.fight.phase == "setup":
            # The step in which the party arrived may have been undone.
            party.muster(write, stage, actor, newcomers=False)
            stage = write.stage or stage
        outcome = play.apply(
            stage.rules,
            stage.fight,
            play.Answer(prompt.key, actor.seat, values),
            steps.system_die,
            catalogue(actor.language),
        )
        steps.advance(write, stage, outcome, actor.seat, prompt.key, token=token, digest=digest)
    return write.version


def undo(actor: Actor, version: int) -> int:
    with writing.by(actor) as write:
        stage = _stage_at(write, version)
        if stage.latest is None:
            raise Changed(Text("There is nothing to undo."))
        if not stage.undoable_by(actor.seat):
            raise Forbidden(
                Text(
                    "You can undo only your own last step, and only if it rolled no server dice"
                    " and revealed nothing. Ask the GM."
                )
            )
        fight = _move_head(write, stage, stage.head - 1, stage.latest, actor)
        carry_over.after_undo(write, stage.fight, fight)
    return write.version


def redo(actor: Actor, version: int) -> int:
    with writing.by(actor) as write:
        stage = _stage_at(write, version)
        if not actor.is_gm and not stage.redoable_by(actor.seat):
            raise Forbidden(Text("You can redo only what you have just undone yourself."))
        if stage.undone is None:
            raise Changed(Text("There is nothing to redo."))
        _move_head(write, stage, stage.head + 1, stage.undone, actor)
    return write.version


def _first_success(stage: Stage, token: str, digest: str) -> int:
    """A dead token: fine if this very answer killed it, and a 409 otherwise."""
    if tokens.well_formed(token):
        spent = Step.objects.filter(token=token).values_list(
            "encounter", "number", "digest", "version"
        )
        for encounter, number, first_digest, version in spent:
            if encounter == stage.pk and number <= stage.head:
                if first_digest == digest:
                    return version
                raise Changed(Text("That has just been answered. Your answer was not used."))
    raise Changed(Text("The situation has changed, and your answer was not used. Look again."))


def _stage_at(write: Write, version: int) -> Stage:
    if version != write.scene.version:
        raise Changed(Text("Something else has just happened. Look again before you undo or redo."))
    return write.scene.playing()


def _move_head(write: Write, stage: Stage, head: int, move: Move, actor: Actor) -> AnyFight:
    encounter = Encounter.objects.get(pk=stage.pk)
    fight = history.fight_at(encounter, head)
    encounter.head, encounter.phase, encounter.undone_by = head, fight.phase, actor.seat
    encounter.save(update_fields=["head", "phase", "undone_by"])
    carry_over.after_step(write, stage.fight, fight, move.events, with_party=stage.with_party)
    return fight
