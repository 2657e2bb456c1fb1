"""Reads the party: all of it for a fight, and one member for its form."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from combat.auth.actors import Actor
from combat.errors import Forbidden, no_such_thing
from combat.models import Encounter, Entry, Table
from combat.selectors import history, library
from combat.site.languages import voice
from rules.basics import names
from rules.basics.figures import AnyFigure, Blueprint
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import Field
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.tools import figure_form
from rules.engine.tools.party import Party, changed_heroes
from rules.registry import ruleset


class HeroChange(NamedTuple):
    then: AnyFigure
    now: AnyFigure
    fight: AnyFight


def party_rows(table_id: int, ruleset: str) -> list[Entry]:
    return library.rows(table_id, ruleset, party=True)


def build_party(table: Table, rules: AnyRuleSet, rows: Iterable[Entry]) -> Party:
    members = {row.ident: formats.load_figure(rules, row.blueprint) for row in rows}
    return Party(members, table.former_members)


def load_party(table: Table, rules: AnyRuleSet) -> Party:
    return build_party(table, rules, party_rows(table.pk, rules.key))


def changes_since(table: Table, encounter: Encounter) -> list[HeroChange]:
    """What has become of a paused or finished fight's heroes in the meantime."""
    rules = ruleset(encounter.ruleset)
    fight = history.fight_at(encounter, encounter.head)
    party = load_party(table, rules)
    changes = []
    for then, member in changed_heroes(rules, fight, party, with_party=encounter.with_party):
        sheet, health = roster.sheet_and_health(rules, member)
        now = structs.replace(then, sheet=sheet, health=health)
        changes.append(HeroChange(then, now, fight))
    return changes


def editable_member(actor: Actor, rules: AnyRuleSet, ident: str | None) -> Blueprint:
    """Without `ident`, it is a blank one."""
    actor.require_player_or_gm()
    if ident is None:
        return _blank_member(actor, rules)
    saved = library.find(actor, rules, ident)
    if not saved.in_party:
        raise no_such_thing()
    if not actor.is_gm and saved.blueprint.seat != actor.seat:
        raise Forbidden(Text("You can edit only your own figures."))
    return saved.blueprint


def member_form(
    actor: Actor, rules: AnyRuleSet, member: Blueprint, seats: Sequence[FightSeat]
) -> list[Field]:
    if actor.is_gm:
        return figure_form.gm_fields(rules, member, seats)
    return figure_form.own_fields(rules, member)


def _blank_member(actor: Actor, rules: AnyRuleSet) -> Blueprint:
    members = library.party_members(actor.table_id, rules)
    # The party may have been named in another language, and must not become two sides.
    heroes = [member.blueprint for member in members if member.blueprint.player]
    if heroes:
        side, app_names = heroes[0].side, names.only(heroes[0].app_names, ["side"])
    else:
        source = voice(actor.language).source("side", figure_form.HEROES)
        side, app_names = source.stored, (source,)
    seat = None if actor.is_gm else actor.seat
    return structs.replace(
        figure_form.BLANK, side=side, player=True, seat=seat, app_names=app_names
    )
