"""Preparing, pausing, resuming, repeating and deleting encounters."""

import secrets
from collections.abc import Mapping, Sequence

import msgspec
from django.db.models import Max, Sum
from django.db.models.functions import Length

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.files import snapshots
from combat.models import Deletion, Encounter, Entry
from combat.selectors import encounters, history, tables
from combat.selectors.encounter_state import caught_up
from combat.selectors.party import load_party
from combat.services import carry_over, deletions, own_party, staging, steps, writing
from combat.services.tables import checked_name
from combat.services.writing import Write
from combat.site.languages import catalogue, voice
from rules.basics.figures import GM
from rules.basics.text import Refusal, Text
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import revised
from rules.engine.fight import AnyFight, reseated
from rules.engine.play import Outcome
from rules.registry import ruleset

_NEWEST_STEP = Max("steps__pk")
"""Whatever changes an encounter's steps adds one."""
_SIZE = Length("reference") + Sum(
    Length("steps__snapshot") + Length("steps__events") + steps.STEP_OVERHEAD, default=0
)


def create(
    actor: Actor,
    key: str,
    *,
    name: object = None,
    example: str | None = None,
    options: Mapping[str, object] | None = None,
    begin: bool = False,
) -> int:
    """Put a new encounter on the table, pausing the one that was there. Returns the version."""
    with writing.as_gm(actor) as write:
        rules = ruleset(key)
        chosen = revised(tables.usual_options(write.before, rules), options or {})
        language = catalogue(actor.language)
        opening = play.start(rules, write.before.seats, keys.new_ident(), chosen, example, language)

        outcome = Outcome(opening, (), harmless=False)
        # Without an example there are no two sides yet, and so no prompt to begin.
        begin_prompt = next(play.required(rules, opening), None)
        if begin and begin_prompt:
            answer = play.Answer(begin_prompt.key, GM, {})
            outcome = play.apply(rules, opening, answer, steps.system_die, language)

        title = rules.examples[example].title if example else rules.title
        name = checked_name(name or voice(actor.language)(title))
        # An example brings its own heroes.
        row = Encounter(name=name, with_party=example is None, is_example=example is not None)
        _save_with_first_step(write, row, opening, outcome)
        make_current(write, row, as_they_were=False)
        carry_over.recruit(write, row, opening, outcome.fight)
    return write.version


def prepare(actor: Actor, rules: AnyRuleSet, *, with_party: bool) -> str:
    """Add an empty encounter to the evening, and return its ident. No screen shows it."""
    with writing.as_gm(actor) as write:
        options = tables.usual_options(write.before, rules)
        language = catalogue(actor.language)
        opening = play.start(rules, write.before.seats, keys.new_ident(), options, None, language)
        number = Encounter.objects.filter(table=actor.table_id, is_example=False).count() + 1
        name = voice(actor.language)(Text("Encounter {number}", number=number))
        write.table_fields["game"] = rules.key
        row = Encounter(name=name, with_party=with_party, is_example=False)
        _save_with_first_step(write, row, opening)
    return row.ident


def copy(actor: Actor, ident: str, *, with_own_party: bool, on_table: bool) -> str:
    """Copy it as it stood before it began, with the party as it is now. Returns the new ident."""
    with writing.as_gm(actor) as write:
        original = encounters.find(actor, ident)
        if original.phase == "setup":
            opening = history.fight_at(original, original.head)
        else:
            opening = snapshots.unpack(ruleset(original.ruleset), original.opening)
        # Otherwise figures added to the copy would get the same ids as those added to the original.
        opening = msgspec.structs.replace(opening, salt=keys.new_ident())
        if with_own_party:
            rules = ruleset(original.ruleset)
            party = load_party(write.before.rows.table, rules)
            opening = reseated(opening, write.before.seats)
            opening = own_party.in_place_of_its_heroes(rules, opening, party)
        taken = Encounter.objects.filter(table=actor.table_id).values_list("name", flat=True)
        name = encounters.name_for_a_copy(original.name, set(taken))
        with_party = original.with_party or with_own_party
        row = Encounter(name=name, with_party=with_party, is_example=original.is_example)
        _save_with_first_step(write, row, opening)
        if on_table:
            make_current(write, row, as_they_were=False)
        return row.ident


def put_on_table(actor: Actor, ident: str, *, as_they_were: bool = False) -> None:
    """`as_they_were` keeps the heroes of a fight that has begun, and cuts it off from the party."""
    with writing.as_gm(actor) as write:
        row = encounters.find(actor, ident)
        make_current(write, row, as_they_were=as_they_were and row.phase != "setup")


def pause(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["current"] = None


def rename(actor: Actor, ident: str, name: object) -> None:
    with writing.as_gm(actor):
        encounter = encounters.find(actor, ident)
        name = checked_name(name)
        if name != encounters.worded_name(encounter, actor.language):
            encounter.name = name
            encounter.save(update_fields=["name"])


def delete(actor: Actor, idents: Sequence[str]) -> list[Deletion]:
    actor.require_gm()
    if not idents:
        raise Refusal(Text("Select the encounters that should go."))
    rows = encounters.newest_first(actor.table_id).filter(ident__in=idents)
    # Measuring long encounters takes a while, so it comes before the lock.
    measured = list(rows.annotate(newest_step=_NEWEST_STEP, size=_SIZE))
    sizes = {(row.pk, row.newest_step): row.size for row in measured}
    with writing.as_gm(actor) as write:
        doomed = list(rows.annotate(newest_step=_NEWEST_STEP).order_by("pk"))
        if not doomed:
            raise no_such_thing()
        kept = []
        for row in doomed:
            size = sizes.get((row.pk, row.newest_step))
            if size is None:
                size = rows.annotate(size=_SIZE).get(pk=row.pk).size
            write.add_size(-size)
            name = encounters.worded_name(row, actor.language)
            kind = Deletion.Kind.ENCOUNTER
            kept.append(Deletion(kind=kind, name=name, ruleset=row.ruleset, size=size))
            if row.pk == write.before.rows.table.current_id:
                write.table_fields["current"] = None
            if row.ident == write.before.rows.table.recap.get("encounter"):
                write.table_fields["recap"] = {}
        deletions.keep(write, *kept)
        for row, deletion in zip(doomed, kept, strict=True):
            row.table_id = deletion.holder_id
        Encounter.objects.bulk_update(doomed, ["table"], staging.BATCH_ROWS)
    return kept


def require_places(table_id: int, newcomers: int) -> None:
    if Encounter.objects.filter(table=table_id).count() + newcomers > limits.MAX_ENCOUNTERS:
        raise Refusal(
            Text(
                "A table holds at most {limit} encounters. Delete an old one.",
                limit=limits.MAX_ENCOUNTERS,
            )
        )


def save_new(table_id: int, row: Encounter) -> Encounter:
    require_places(table_id, 1)
    row.table_id, row.ident, row.token_secret = table_id, keys.new_ident(), secrets.token_hex(16)
    row.save()
    return row


def _save_with_first_step(
    write: Write, row: Encounter, opening: AnyFight, outcome: Outcome | None = None
) -> None:
    """Without an `outcome`, the first step is the opening as it is."""
    outcome = outcome or Outcome(opening, (), harmless=False)
    row.ruleset, row.phase = opening.ruleset, outcome.fight.phase
    row.opening = snapshots.pack(opening)
    save_new(write.before.pk, row)
    # The party is there from the start, and needs no lines in the log.
    rules = ruleset(row.ruleset)
    fight = reseated(outcome.fight, write.before.seats)
    arrived = caught_up(rules, row, fight, load_party(write.before.rows.table, rules))
    if arrived:
        outcome = outcome._replace(fight=arrived.fight)
    steps.store(write, row, 0, outcome, GM)


def make_current(write: Write, row: Encounter, *, as_they_were: bool) -> None:
    """Whatever the players are shown is the table's game from then on. No recap covers it."""
    write.table_fields.update(current=row, heroes_as_they_were=as_they_were, game=row.ruleset)
    write.table_fields["recap"] = {}
    Entry.objects.filter(table=write.before.pk, provisional=True).update(provisional=False)
