"""What people do to the party themselves. Encounters learn of it when they are next read."""

from functools import partial

from msgspec import structs

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.edits import Edit, only_changed
from combat.errors import no_such_thing
from combat.models import Entry
from combat.selectors.party import editable_member, load_party, member_form
from combat.services import carry_over, member_edits, writing
from combat.services.writing import Write
from combat.site.languages import voice
from rules.basics.figures import Blueprint, Description
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools import figure_form
from rules.engine.tools.party import Party, take_edit
from rules.engine.values import Values


def save(actor: Actor, rules: AnyRuleSet, ident: str | None, edit: Edit) -> str:
    """Returns the member's ident."""
    with writing.as_seat(actor) as write:
        before = editable_member(actor, rules, ident)
        fields = member_form(actor, rules, before, write.before.seats)
        values = Values(fields, only_changed(fields, edit, actor))
        figure_form.require_name(values)
        after = figure_form.answered(rules, before, values, voice(actor.language))
        after = structs.replace(after, origin=ident or keys.new_ident())
        if ident is None:
            require_room(write)
        store(write, actor, rules, before, after)
    return after.origin


def store(
    write: Write, actor: Actor, rules: AnyRuleSet, before: Blueprint, after: Blueprint
) -> None:
    if not after.is_namesake(before):
        require_own_name(load_party(write.before.rows.table, rules), after, actor)
    member_edits.make_in_the_fight(
        write, actor, after.origin, partial(take_edit, rules, member=after)
    )
    Entry.objects.update_or_create(
        table_id=actor.table_id,
        ident=after.origin,
        ruleset=rules.key,
        party=True,
        defaults={"blueprint": formats.dump_figure(rules, after), "provisional": False},
    )


def require_own_name(party: Party, hero: Description, actor: Actor) -> None:
    """Two members of one name are nearly always one hero, written twice."""
    for member in party.members.values():
        # A player must not be able to try out secret names.
        if not actor.is_gm:
            member = structs.replace(member, name=member.public_name)
        if member.is_known_to(actor.viewer) and member.is_namesake(hero):
            reason = Text(
                "The party already has a hero named {name}. Edit that one, or pick another name.",
                name=hero.name_label,
            )
            raise Refusal(reason, field="name")


def add_from_encounter(actor: Actor, figure_id: str) -> None:
    with writing.as_gm(actor) as write:
        encounter = write.before.require_encounter()
        figure = encounter.fight.figures.get(figure_id)
        if figure is None or not encounter.can_join_party(figure):
            raise no_such_thing()
        require_room(write)
        require_own_name(encounter.party, figure, actor)
        carry_over.add_member(write, encounter.rules, figure, provisional=False)
        former = write.before.rows.table.former_members
        write.table_fields["former_members"] = [one for one in former if one != figure.origin]


def require_room(write: Write, newcomers: int = 1) -> None:
    check_size(Entry.objects.filter(table=write.before.pk, party=True).count() + newcomers)


def check_size(members: int) -> None:
    if members > limits.MAX_PARTY:
        raise Refusal(Text("A party has at most {limit} members.", limit=limits.MAX_PARTY))
