"""The party between fights: players write their own figure, and it joins each new encounter."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import structs

from combat import access, limits, shelves
from combat.access import Actor
from combat.languages import voice
from combat.models import Entry
from combat.problems import Forbidden, no_such_thing
from combat.scenes import Stage
from combat.services import steps, writing
from combat.services.writing import Write
from rules.engine import figure_form, figure_tools, roster
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field
from rules.engine.fight import Seat
from rules.engine.values import Values
from rules.figures import Blueprint
from rules.text import Refusal, Text


def member(actor: Actor, rules: AnyRuleSet, ident: str | None) -> Blueprint:
    """A member that this seat may edit; without `ident`, a new one."""
    actor.must_play()
    if ident is None:
        fellows = shelves.stored(actor.table, rules, party=True)
        side = fellows[0].blueprint.side if fellows else voice(actor.language)(figure_form.HEROES)
        seat = None if actor.is_gm else actor.seat
        return structs.replace(figure_form.BLANK, side=side, player=True, seat=seat)
    item = shelves.find(actor, rules, ident)
    if not item.party:
        raise no_such_thing()
    if not actor.is_gm and item.blueprint.seat != actor.seat:
        raise Forbidden(Text("You can edit only your own figures."))
    return item.blueprint


def form(
    actor: Actor, rules: AnyRuleSet, blueprint: Blueprint, seats: Sequence[Seat]
) -> list[Field]:
    if actor.is_gm:
        return figure_form.gm_fields(rules, blueprint, seats)
    return figure_form.own_fields(rules, blueprint)


def save(actor: Actor, rules: AnyRuleSet, ident: str | None, sent: Mapping[str, object]) -> None:
    with writing.by(actor) as write:
        before = member(actor, rules, ident)
        values = Values(form(actor, rules, before, write.scene.seats), sent)
        blueprint = figure_form.answered(rules, before, values, voice(actor.language))
        blueprint = structs.replace(blueprint, origin=ident or access.new_ident())
        party = Entry.objects.filter(table=actor.table, party=True)
        if ident is None and party.count() >= limits.MAX_PARTY:
            raise Refusal(Text("A party has at most {limit} members.", limit=limits.MAX_PARTY))
        party.update_or_create(
            table_id=actor.table,
            ident=blueprint.origin,
            ruleset=rules.key,
            party=True,
            defaults={"blueprint": msgspec.to_builtins(blueprint)},
        )
        stage = write.scene.stage
        if stage and stage.rules is rules and stage.fight.phase != "finished":
            _update_figures(write, stage, actor, [blueprint])


def muster(write: Write, stage: Stage, actor: Actor) -> None:
    """Bring the party, as it is now, into an encounter that has not begun."""
    members = shelves.stored(actor.table, stage.rules, party=True)
    present = {figure.origin for figure in stage.fight.figures.values()}
    called = [item.blueprint for item in members if stage.with_party or item.ident in present]
    _update_figures(write, stage, actor, called)


def _update_figures(write: Write, stage: Stage, actor: Actor, members: Sequence[Blueprint]) -> None:
    def update(draft: AnyDraft) -> None:
        fight = draft.fight
        draft.answering = actor.seat
        present = {figure.origin: figure for figure in fight.figures.values()}
        for blueprint in members:
            if figure := present.get(blueprint.origin):
                as_placed = structs.replace(blueprint, hidden=figure.hidden, side=figure.side)
                if as_placed != roster.blueprint_of(figure):
                    figure_tools.revise(stage.rules, draft, figure, as_placed)
            elif fight.phase == "setup" and len(fight.figures) < roster.MAX_FIGURES:
                side = roster.usual_side(fight, player=True) or blueprint.side
                roster.add(stage.rules, draft, structs.replace(blueprint, side=side))

    steps.amend(write, stage, actor, update)
