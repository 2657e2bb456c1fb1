"""Newcomers, and those whose engagement has ended, find a place in the fight (M20)."""

from collections.abc import Iterator
from typing import Any

from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.melee.mechanics import engagements
from rules.melee.mechanics.fighters import (
    batch_by_prompt,
    engagement_of,
    engagements_by_fighter,
    free_fighters,
)
from rules.melee.mechanics.positions import position_of
from rules.melee.state import Engagement, Fighter, Join, Melee, MeleeDraft
from rules.text import Refusal, Saying, Text

JOINS = Saying("melee.join.against", "{figure} joins the attack on {foe}.", "M20")
HELPS = Saying("melee.join.beside", "{figure} comes to the aid of {ally}.", "M20")

_WHERE_NEEDED = Text("Where help is needed most")


def _outnumbered_allies(fight: Melee, fighter: Fighter) -> list[Engagement]:
    return [
        one
        for one in fight.state.engagements
        if len(one.many) > 1
        and fight.figures[one.lone].side == fighter.side
        and fighter.id not in one.fighters
    ]


def _lone_foes(fight: Melee, fighter: Fighter) -> dict[str, int]:
    """The foes that he can set on, each with the number of opponents that foe has."""
    where = engagements_by_fighter(fight.state)
    crowds = {one.id: 0 for one in free_fighters(fight)}
    crowds |= {
        one: len(theirs.many)
        for one, theirs in where.items()
        if theirs.stands_alone(one) and theirs is not where.get(fighter.id)
    }
    return {
        one.id: crowds[one.id]
        for one in fight.figures.values()
        if one.id in crowds and one.side != fighter.side
    }


def where_needed(fight: Melee, fighter: Fighter) -> Join:
    """The most outnumbered ally, else the least beset foe. He gives up no position for it."""
    if allies := _outnumbered_allies(fight, fighter):
        return Join("beside", max(allies, key=lambda one: len(one.many)).lone)
    foes = _lone_foes(fight, fighter)
    foe = min(foes, key=foes.__getitem__, default=None)
    if foe is None or (foes[foe] and position_of(fight.state, fighter.id)):
        return Join("stay")
    return Join("against", foe)


def _label(fight: Melee, join: Join) -> Text:
    if join.way == "beside":
        return Text("Help {ally}", ally=fight.figures[join.fighter])
    if join.way == "against":
        return Text("Set on {foe}", foe=fight.figures[join.fighter])
    return Text("Stay out of it for now")


def where_field(fight: Melee, name: str, fighter: Fighter) -> ChoiceField:
    def choice(join: Join) -> Choice:
        value = f"{join.way}:{join.fighter}".removesuffix(":")
        shows = ("foes",) if join.way == "beside" else ()
        return Choice(value, _label(fight, join), figure=join.fighter, shows=shows)

    def choices() -> list[Choice]:
        joins = [Join("beside", one.lone) for one in _outnumbered_allies(fight, fighter)]
        joins += [Join("against", foe) for foe in _lone_foes(fight, fighter)]
        best = _label(fight, where_needed(fight, fighter))
        return [Choice("needed", _WHERE_NEEDED, detail=best), *map(choice, [*joins, Join("stay")])]

    return ChoiceField(name, fighter, "needed", choices)


def join_of(value: str, foes: tuple[str, ...] = ()) -> Join:
    """The answer to a `where_field`."""
    way: Any
    way, _, fighter = value.partition(":")
    return Join(way, fighter, foes)


def prompts(fight: Melee) -> Iterator[Prompt]:
    undecided = [one for one in fight.state.joining if one not in fight.state.joins]
    for seat, figure, joining in batch_by_prompt(fight, undecided):
        yield _prompt(fight, seat, figure, joining)


def _prompt(fight: Melee, seat: str, figure: str, joining: list[Fighter]) -> Prompt:
    def fields() -> list[Field]:
        asked: list[Field] = [where_field(fight, one.id, one) for one in joining]
        if figure and (allies := _outnumbered_allies(fight, joining[0])):
            foes = choices_of(fight.named(foe for one in allies for foe in one.many))
            label, hint = Text("Whom to draw off"), Text("With nobody picked: half of them.")
            asked.append(ChoicesField("foes", label, (), lambda: foes, help=hint, conditional=True))
        return asked

    def resolve(draft: MeleeDraft, values: Values) -> None:
        foes = tuple(values.picks("foes")) if "foes" in values else ()
        for one in joining:
            join = fight.state.joins[one.id] = join_of(values.text(one.id), foes)
            theirs = engagement_of(fight.state, join.fighter)
            if join.way == "beside" and theirs and not set(foes) < set(theirs.many):
                reason = Text("Draw off some of that ally's opponents, but not all.")
                raise Refusal(reason, "M20", "foes")

    return Prompt(
        "join",
        seat,
        Text("Where to join the fight?"),
        resolve,
        fields,
        figure=figure,
        about=str(fight.clock),
        submit=Text("Into the fight"),
        rule="M20",
        auto=not figure,
    )


def carry_out(draft: MeleeDraft) -> None:
    """Once all have decided, in roster order. Whose aim has gone goes where he is needed."""
    fight, state = draft.fight, draft.fight.state
    for fighter in fight.named(state.joining):
        if engagement_of(state, fighter.id):
            continue
        join = state.joins[fighter.id]
        if not _is_possible(fight, fighter, join):
            join = where_needed(fight, fighter)
        if join.way == "beside":
            _draw_off(draft, fighter, join)
        elif join.way == "against":
            _set_on(draft, fighter, fight.figures[join.fighter])
    state.joining, state.joins = [], {}


def _is_possible(fight: Melee, fighter: Fighter, join: Join) -> bool:
    if join.way == "beside":
        return any(one.lone == join.fighter for one in _outnumbered_allies(fight, fighter))
    return join.way == "stay" or (
        join.way == "against" and join.fighter in _lone_foes(fight, fighter)
    )


def _draw_off(draft: MeleeDraft, fighter: Fighter, join: Join) -> None:
    theirs = engagement_of(draft.fight.state, join.fighter)
    assert theirs
    many = theirs.many
    foes = [one for one in many if one in join.foes][: len(many) - 1] or many[-(len(many) // 2) :]
    draft.log(HELPS(figure=fighter, ally=draft.fight.figures[join.fighter]))
    for one in foes:
        engagements.withdraw(draft, one)
    engagements.engage(draft, fighter.id, foes)


def _set_on(draft: MeleeDraft, fighter: Fighter, foe: Fighter) -> None:
    if theirs := engagement_of(draft.fight.state, foe.id):
        draft.log(JOINS(figure=fighter, foe=foe))
        engagements.add_opponents(draft, theirs, foe.id, [fighter.id])
    else:
        engagements.engage(draft, foe.id, [fighter.id])
