"""Builds an encounter's present state from its rows."""

from collections.abc import Iterable, Sequence
from functools import partial

import msgspec

from combat.files import snapshots
from combat.forecast.series import seeded_die
from combat.models import Encounter, Step
from combat.selectors import history
from combat.selectors.history import RecentLog
from combat.selectors.party import build_party
from combat.selectors.state import EncounterState, Rows, StepSummary
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import Rest
from rules.engine.fight import AnyFight, FightSeat, reseated
from rules.engine.play import Outcome
from rules.engine.storage import formats
from rules.engine.tools import party, resting
from rules.engine.tools.party import Party
from rules.registry import ruleset


def build_encounter(
    rows: Rows,
    seats: Sequence[FightSeat],
    *,
    as_they_were: bool,
    earlier: EncounterState | None = None,
) -> EncounterState:
    """`earlier` is what was on the table one version ago. It only saves reading the log again."""
    row = rows.encounter
    assert row
    rules = ruleset(row.ruleset)
    fight = head = last_step = next_step = None
    for step in rows.steps:
        events = formats.load_events(bytes(step.events))
        if step.number == row.head:
            fight = reseated(snapshots.unpack(rules, step.snapshot, row.reference), seats)
            head = StepSummary(step.number, step.seat, step.harmless, events)
        # Step 0 is the encounter's start, which cannot be undone either.
        if step.number == 0 or party.is_catch_up(events):
            continue
        summary = StepSummary(step.number, step.seat, step.harmless, events)
        if step.number <= row.head:
            last_step = summary
        else:
            next_step = summary
    if fight is None or head is None:
        raise Step.DoesNotExist

    members = build_party(rows.table, rules, rows.party)
    catch_up = None if as_they_were else caught_up(rules, row, fight, members)
    if catch_up:
        fight = catch_up.fight
    return EncounterState(
        row=row,
        pk=row.pk,
        ident=row.ident,
        name=row.name,
        with_party=row.with_party,
        as_they_were=as_they_were,
        rules=rules,
        party=members,
        fight=fight,
        catch_up=catch_up,
        required_prompts=list(play.required(rules, fight)),
        token_secret=row.token_secret,
        ledger=msgspec.json.decode(row.ledger, type=dict[str, int]),
        head=row.head,
        last_step=last_step,
        next_step=next_step,
        undone_by=row.undone_by,
        stored_log=_recent_log(row, head, earlier),
    )


def caught_up(rules: AnyRuleSet, row: Encounter, fight: AnyFight, members: Party) -> Outcome | None:
    """The fight with its heroes as they are now. None if it has them so already."""
    if not party.is_behind(rules, fight, members, with_party=row.with_party):
        return None
    change = partial(party.catch_up, rules, party=members, with_party=row.with_party)
    # Every process has to come to the same fight, even if a hero's fall makes the rules roll.
    die = seeded_die(f"{row.token_secret}:{row.head}")
    return play.settled(rules, fight, change, die)


def fight_after(encounter: EncounterState, rests: Iterable[Rest]) -> AnyFight:
    """A prepared fight as it would be if the party took these rests first."""
    members = resting.after_rests(encounter.rules, encounter.party, rests)
    rested = caught_up(encounter.rules, encounter.row, encounter.fight, members)
    return rested.fight if rested else encounter.fight


def _recent_log(row: Encounter, head: StepSummary, earlier: EncounterState | None) -> RecentLog:
    # One write either undoes steps or adds some. It never replaces a step that has been played.
    if earlier and earlier.pk == row.pk:
        if row.head == earlier.head:
            return earlier.stored_log
        if row.head == earlier.head + 1:
            return earlier.stored_log.extended_by(head.events, head.number, head.seat)
    return history.recent_log(row)
