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
from combat.services.carry_over import Plain, merged
from combat.services.writing import Write
from rules.engine import figure_form, figure_tools, roster
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field
from rules.engine.fight import Seat
from rules.engine.values import Values
from rules.figures import AnyFigure, Blueprint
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
        if (stage := write.scene.stage) and stage.rules is rules:
            edited = msgspec.to_builtins(before), msgspec.to_builtins(blueprint)
            steps.amend(write, stage, actor, lambda draft: _edit(stage, draft, actor, *edited))


def muster(write: Write, stage: Stage, actor: Actor, *, newcomers: bool) -> None:
    """Bring the party, as it is now, into an encounter that has not begun."""

    def update(draft: AnyDraft) -> None:
        for item in shelves.stored(actor.table, stage.rules, party=True):
            member, figure = item.blueprint, _figure_of(draft, item.ident)
            if figure is None and newcomers:
                _arrive(stage, draft, member)
            elif figure and figure.player:
                sheet, health = roster.sheet_and_health(stage.rules, member)
                now = {"name": member.name, "sheet": sheet, "health": health}
                now["seat"] = draft.fight.known_seat(member.seat)
                if any(getattr(figure, name) != value for name, value in now.items()):
                    roster.change(stage.rules, draft, figure, **now)
                    draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)

    steps.amend(write, stage, actor, update)


def _edit(stage: Stage, draft: AnyDraft, actor: Actor, before: Plain, after: Plain) -> None:
    """Make the same edit in the encounter, whose figure keeps its own harm."""
    figure = _figure_of(draft, after["origin"])
    if figure is None:
        if stage.with_party and draft.fight.phase == "setup":
            _arrive(stage, draft, msgspec.convert(after, Blueprint))
    elif figure.player and before != after:
        own = msgspec.to_builtins(roster.blueprint_of(figure))
        edited = msgspec.convert(merged(own, before, after), Blueprint)
        sheet, _ = roster.sheet_and_health(stage.rules, edited)
        health = msgspec.to_builtins(stage.rules.refitted(figure.health, figure.sheet, sheet))
        draft.answering = actor.seat
        figure_tools.revise(stage.rules, draft, figure, structs.replace(edited, health=health))
        draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def _arrive(stage: Stage, draft: AnyDraft, member: Blueprint) -> None:
    fight = draft.fight
    if member.origin not in fight.sent_away and len(fight.figures) < roster.MAX_FIGURES:
        side = roster.usual_side(fight, player=True) or member.side
        (figure,) = roster.add(stage.rules, draft, structs.replace(member, side=side))
        draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def _figure_of(draft: AnyDraft, origin: str) -> AnyFigure | None:
    return next((one for one in draft.fight.figures.values() if one.origin == origin), None)
