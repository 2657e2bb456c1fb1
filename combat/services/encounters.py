"""Preparing, pausing, resuming, repeating and deleting encounters."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec

from combat import access, history, limits, scenes, snapshots
from combat.access import Actor
from combat.languages import catalogue, voice
from combat.models import Encounter, Step, Table
from combat.services import carry_over, party, steps, writing
from combat.services.tables import checked_name
from combat.services.writing import Write
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.entries import revised
from rules.engine.fight import AnyFight
from rules.engine.play import Outcome
from rules.figures import GM
from rules.registry import ruleset
from rules.text import Refusal, Text


def create(
    actor: Actor,
    key: str,
    *,
    name: object = None,
    example: str | None = None,
    options: Mapping[str, object] | None = None,
    with_party: bool = True,
    begin: bool = False,
) -> int:
    """Put a new encounter on the table, pausing the one that was there. Returns the version."""
    with writing.by_gm(actor) as write:
        rules = ruleset(key)
        chosen = revised(_house_rules(actor.table, rules), options or {})
        language = catalogue(actor.language)
        opening = play.start(
            rules, write.scene.seats, access.new_ident(), chosen, example, language
        )
        outcome = Outcome(opening, (), harmless=False)
        if begin and (prompt := next(play.required(rules, opening), None)):
            answer = play.Answer(prompt.key, GM, {})
            outcome = play.apply(rules, opening, answer, steps.system_die, language)
        with_party = with_party and example is None
        title = rules.examples[example].title if example else rules.title
        named = checked_name(name or voice(actor.language)(title))
        _put_new(write, actor, named, opening, outcome, with_party)
        carry_over.after_step(write, opening, outcome.fight, (), with_party=with_party)
    return write.version


def run_again(actor: Actor, ident: str) -> None:
    """A copy of the encounter as it stood before it began, with the party as it is now."""
    with writing.by_gm(actor) as write:
        original = history.encounter_for(actor, ident)
        if original.phase == "setup":
            opening = history.fight_at(original, original.head)
        else:
            opening = snapshots.unpack(ruleset(original.ruleset), original.opening)
        # Otherwise figures added to the copy would get the same ids as those added to the original.
        opening = msgspec.structs.replace(opening, salt=access.new_ident())
        outcome = Outcome(opening, (), harmless=False)
        _put_new(write, actor, original.name, opening, outcome, original.with_party)


def put_on_table(actor: Actor, ident: str) -> None:
    with writing.by_gm(actor) as write:
        _make_current(write, actor, history.encounter_for(actor, ident))


def pause(actor: Actor) -> None:
    with writing.by_gm(actor) as write:
        write.columns["current"] = None


def rename(actor: Actor, ident: str, name: object) -> None:
    with writing.by_gm(actor):
        encounter = history.encounter_for(actor, ident)
        encounter.name = checked_name(name)
        encounter.save(update_fields=["name"])


def delete(actor: Actor, ident: str) -> None:
    with writing.by_gm(actor) as write:
        encounter = history.encounter_for(actor, ident)
        steps.discard(write, Step.objects.filter(encounter=encounter))
        encounter.delete()


def new_row(table: int, **columns: Any) -> Encounter:
    if Encounter.objects.filter(table=table).count() >= limits.MAX_ENCOUNTERS:
        raise Refusal(
            Text(
                "A table holds at most {limit} encounters. Delete an old one.",
                limit=limits.MAX_ENCOUNTERS,
            )
        )
    return Encounter.objects.create(
        table_id=table, ident=access.new_ident(), token_secret=secrets.token_hex(16), **columns
    )


def _house_rules(table: int, rules: AnyRuleSet) -> Any:
    stored = Table.objects.values_list("house_rules", flat=True).get(pk=table)
    return msgspec.convert(stored.get(rules.key, {}), rules.options_type)


def _put_new(
    write: Write, actor: Actor, name: str, opening: AnyFight, outcome: Outcome, with_party: bool
) -> None:
    encounter = new_row(
        actor.table,
        ruleset=opening.ruleset,
        name=name,
        with_party=with_party,
        phase=outcome.fight.phase,
        opening=snapshots.pack(opening),
    )
    steps.store(write, encounter.pk, 0, outcome, seat=GM)
    _make_current(write, actor, encounter)


def _make_current(write: Write, actor: Actor, encounter: Encounter) -> None:
    write.columns["current"] = encounter
    stage = scenes.stage_of(encounter, write.scene.seats)
    if stage.fight.phase == "setup":
        party.muster(write, stage, actor, newcomers=stage.with_party)
