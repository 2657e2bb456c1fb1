"""A member of the party, and its form, as one seat may edit it."""

from collections.abc import Sequence

from msgspec import structs

from combat.auth.actors import Actor
from combat.errors import Forbidden, no_such_thing
from combat.selectors import library
from combat.site.languages import voice
from rules.engine import figure_form
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import Field
from rules.engine.fight import FightSeat
from rules.figures import Blueprint
from rules.text import Text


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
    sides = [member.blueprint.side for member in members if member.blueprint.player]
    side = sides[0] if sides else voice(actor.language)(figure_form.HEROES)
    seat = None if actor.is_gm else actor.seat
    return structs.replace(figure_form.BLANK, side=side, player=True, seat=seat)
