"""The party between fights: players write their own figure, and it joins each new encounter."""

from collections.abc import Mapping

import msgspec
from msgspec import structs

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.models import Entry
from combat.selectors import library
from combat.selectors.party import editable_member, member_form
from combat.selectors.state import EncounterState
from combat.services import steps, writing
from combat.services.carry_over import merge_changes
from combat.services.writing import Write
from combat.site.languages import voice
from rules.engine import figure_form, figure_tools, formats, roster
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.values import Values
from rules.figures import AnyFigure, Blueprint
from rules.text import Refusal, Text


def save(actor: Actor, rules: AnyRuleSet, ident: str | None, sent: Mapping[str, object]) -> None:
    """Save a member from its form, and make the same edit in the encounter on the table."""
    with writing.as_seat(actor) as write:
        before = editable_member(actor, rules, ident)
        values = Values(member_form(actor, rules, before, write.before.seats), sent)
        after = figure_form.answered(rules, before, values, voice(actor.language))
        after = structs.replace(after, origin=ident or keys.new_ident())

        members = Entry.objects.filter(table=actor.table_id, party=True)
        if ident is None and members.count() >= limits.MAX_PARTY:
            raise Refusal(Text("A party has at most {limit} members.", limit=limits.MAX_PARTY))
        Entry.objects.update_or_create(
            table_id=actor.table_id,
            ident=after.origin,
            ruleset=rules.key,
            party=True,
            defaults={"blueprint": formats.dump_figure(rules, after)},
        )

        encounter = write.before.encounter
        if encounter and encounter.rules is rules:
            _pass_edit_on(write, encounter, actor, before, after)


def update_encounter(
    write: Write, encounter: EncounterState, actor: Actor, *, add_missing: bool
) -> bool:
    """Bring the party, as it is now, into an encounter in set-up. Says whether that made a step."""
    rules = encounter.rules

    def update(draft: AnyDraft) -> None:
        for member in library.party_members(actor.table_id, rules):
            figure = _figure_from(draft, member.ident)
            if figure is None and add_missing:
                _add_member(rules, draft, member.blueprint)
            elif figure and figure.player:
                _refresh_figure(rules, draft, figure, member.blueprint)

    return steps.amend(write, encounter, actor, update)


def _pass_edit_on(
    write: Write, encounter: EncounterState, actor: Actor, before: Blueprint, after: Blueprint
) -> None:
    def edit(draft: AnyDraft) -> None:
        figure = _figure_from(draft, after.origin)
        if figure is None:
            if encounter.with_party and draft.fight.phase == "setup":
                _add_member(encounter.rules, draft, after)
        elif figure.player and before != after:
            draft.answering = actor.seat
            _edit_figure(encounter.rules, draft, figure, before, after)

    steps.amend(write, encounter, actor, edit)


def _edit_figure(
    rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, before: Blueprint, after: Blueprint
) -> None:
    """Change only what the edit changed. The figure keeps the harm that it has in this fight."""
    merged = merge_changes(
        msgspec.to_builtins(roster.blueprint_of(figure)),
        msgspec.to_builtins(before),
        msgspec.to_builtins(after),
    )
    edited = msgspec.convert(merged, Blueprint)
    sheet, _ = roster.sheet_and_health(rules, edited)
    health = msgspec.to_builtins(rules.refitted(figure.health, figure.sheet, sheet))
    figure_tools.revise(rules, draft, figure, structs.replace(edited, health=health))
    draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def _refresh_figure(
    rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, member: Blueprint
) -> None:
    """Its side, and whether it is hidden, belong to this encounter and stay as they are."""
    sheet, health = roster.sheet_and_health(rules, member)
    seat = draft.fight.known_seat(member.seat)
    current = {"name": member.name, "sheet": sheet, "health": health, "seat": seat}
    if any(getattr(figure, name) != value for name, value in current.items()):
        roster.change(rules, draft, figure, **current)
        draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def _add_member(rules: AnyRuleSet, draft: AnyDraft, member: Blueprint) -> None:
    fight = draft.fight
    if member.origin in fight.sent_away or len(fight.figures) >= roster.MAX_FIGURES:
        return
    side = roster.usual_side(fight, player=True) or member.side
    (figure,) = roster.add(rules, draft, structs.replace(member, side=side))
    draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def _figure_from(draft: AnyDraft, origin: str) -> AnyFigure | None:
    for figure in draft.fight.figures.values():
        if figure.origin == origin:
            return figure
    return None
