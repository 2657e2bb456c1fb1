"""Writes what a step did to heroes and settings into the party and the house rules.

Undo and redo come here too, as the way from one snapshot to its neighbour.
"""

from collections.abc import Iterable, Mapping

import msgspec

from combat.files import snapshots
from combat.limits import MAX_PARTY
from combat.models import Encounter, Entry
from combat.selectors import tables
from combat.selectors.party import load_party
from combat.selectors.state import EncounterState
from combat.services.writing import Write
from rules.basics.figures import AnyFigure
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.storage import formats
from rules.engine.tools import party
from rules.registry import ruleset


def after_step(write: Write, encounter: EncounterState, before: AnyFight, after: AnyFight) -> None:
    _carry_over(write, encounter, before, after)
    leavers = _leavers(before, after)
    if leavers:
        _dismiss(write, _added_by_mistake(encounter, leavers))


def after_undo(write: Write, encounter: EncounterState, before: AnyFight, after: AnyFight) -> None:
    _carry_over(write, encounter, before, after)
    _dismiss(write, _leavers(before, after))


def recruit(write: Write, row: Encounter, before: AnyFight, after: AnyFight) -> None:
    """Heroes who enter a fight, or with whom it begins, join the party unless it has a namesake."""
    heroes = _heroes_only_in(after, before)
    if not heroes or not row.with_party:
        return
    rules = ruleset(row.ruleset)
    present = load_party(write.before.rows.table, rules)
    for hero in heroes:
        if present.would_recruit(hero) and has_room(write):
            add_member(write, rules, hero, provisional=True)


def has_room(write: Write) -> bool:
    return Entry.objects.filter(table=write.before.pk, party=True).count() < MAX_PARTY


def add_member(write: Write, rules: AnyRuleSet, hero: AnyFigure, *, provisional: bool) -> None:
    write.party_changed = True
    Entry.objects.create(
        table_id=write.before.pk,
        ident=hero.origin,
        ruleset=rules.key,
        party=True,
        provisional=provisional,
        blueprint=formats.dump_figure(rules, party.as_member(hero)),
    )


def update_members(
    write: Write, encounter: EncounterState, before: AnyFight, after: AnyFight
) -> None:
    rules = encounter.rules
    for origin, member in party.changed_members(rules, encounter.party, before, after).items():
        write.party_changed = True
        entry = Entry.objects.filter(table=write.before.pk, ident=origin)
        entry.update(blueprint=formats.dump_figure(rules, member))


def _carry_over(write: Write, encounter: EncounterState, before: AnyFight, after: AnyFight) -> None:
    if after.options != before.options:
        _save_house_rules(write, encounter.rules, before, after)
    if not encounter.as_they_were:
        update_members(write, encounter, before, after)
        recruit(write, encounter.row, before, after)


def _heroes_only_in(fight: AnyFight, other: AnyFight) -> list[AnyFigure]:
    """The player figures of one snapshot that the other lacks. In set-up, there are none yet."""
    if fight.phase == "setup":
        return []
    heroes = []
    for figure in fight.figures.values():
        there = other.figures.get(figure.id)
        if figure.player and (other.phase == "setup" or there is None or not there.player):
            heroes.append(figure)
    return heroes


def _leavers(before: AnyFight, after: AnyFight) -> list[AnyFigure]:
    sitting_out = {reserve.id for reserve in after.reserves if reserve.absence}
    return [hero for hero in _heroes_only_in(before, after) if hero.id not in sitting_out]


def _added_by_mistake(encounter: EncounterState, heroes: Iterable[AnyFigure]) -> list[AnyFigure]:
    """Those who were no heroes when the fight began, and have neither dealt nor taken a hit."""
    opening = snapshots.unpack(encounter.rules, encounter.row.opening)
    founders = {figure.id for figure in opening.figures.values() if figure.player}
    latecomers = [hero for hero in heroes if hero.id not in founders]
    return [hero for hero in latecomers if not hero.hits_dealt and not hero.hits_taken]


def _dismiss(write: Write, heroes: list[AnyFigure]) -> None:
    if heroes:
        write.party_changed = True
        origins = [hero.origin for hero in heroes]
        Entry.objects.filter(table=write.before.pk, ident__in=origins, provisional=True).delete()


def _save_house_rules(write: Write, rules: AnyRuleSet, before: AnyFight, after: AnyFight) -> None:
    """Only what has changed is written. The fight may be an old one, with other settings."""
    old, new = msgspec.to_builtins(before.options), msgspec.to_builtins(after.options)
    change_house_rules(write, rules, {name: new[name] for name in new if new[name] != old[name]})


def change_house_rules(write: Write, rules: AnyRuleSet, changes: Mapping[str, object]) -> None:
    options = tables.house_rules(write.before, rules) | dict(changes)
    changed = {rules.key: formats.dump_house_rules(rules, options)}
    write.table_fields["house_rules"] = write.before.rows.table.house_rules | changed
