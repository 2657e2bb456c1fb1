"""The one move of the game."""

from brawl.state import Draft, Fight, Figure, Health, brawlers
from rules.api import (
    GM,
    Check,
    Choice,
    ChoiceField,
    Field,
    Modifier,
    Prompt,
    Saying,
    Text,
    Values,
    Viewer,
    dice,
    effects,
)

HITS = Saying("brawl.hits", "{figure} hits {target} for {harm}.", "B1")
MISSES = Saying("brawl.misses", "{figure} misses {target}.", "B1")
WORKING = Saying("brawl.working", "{sum}, needs {needed}")
FOR_PUNCH = Saying("brawl.for_punch", "for punch")


def punch_prompt(fight: Fight, figure: Figure) -> Prompt:
    foes = [other for other in brawlers(fight) if other.side != figure.side]
    check = Check(
        dice.parse("1d6"),
        modifiers=[Modifier(figure.sheet.punch, FOR_PUNCH())],
        effects=effects.on(figure, "attack", "checks"),
    )

    def targets() -> list[Choice]:
        choices = []
        for foe in foes:
            deed = Text("Punch {target}", target=foe)
            choices.append(Choice(foe.id, foe, figure=foe.id, deed=deed))
        return choices

    def fields() -> list[Field]:
        return [
            ChoiceField("target", Text("Target"), foes[0].id, targets),
            check.field("roll", Text("Punch"), Viewer(figure.mover)),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        target = fight.figures[values.text("target")]
        roll = values.roll("roll")
        rolled = check.rolled(draft.roll_effect)
        needed = fight.options.needed
        working = WORKING(sum=rolled.told(lambda known: known.terms(roll)), needed=needed)
        if rolled.total(roll) >= needed:
            target.health = Health(target.health.grit - 1)
            draft.count_hit(figure, target)
            draft.log(HITS(figure=figure, target=target, harm=1), working, uses=[figure])
        else:
            draft.log(MISSES(figure=figure, target=target), working, uses=[figure])
        fight.state.done.append(figure.id)
        draft.turn_taken(figure)

    return Prompt(
        "punch",
        figure.mover,
        Text("{figure} throws a punch", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        about=str(fight.clock),
        rule="B1",
        auto=figure.mover == GM,
    )
