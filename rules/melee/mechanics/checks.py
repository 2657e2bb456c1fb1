"""A check is a value plus the table's dice, or a typed result (M1)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.dice import Roll
from rules.engine.events import Sum
from rules.engine.fields import Field, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import PUBLIC, Viewer
from rules.melee.mechanics.fighters import by_form
from rules.melee.state import Check, Fighter, Melee, MeleeDraft
from rules.text import Saying, Text

ROLLED = Saying("melee.working.rolled", "{sum} = {total}")
TYPED = Saying("melee.working.typed", "{roll}")
FORMATION_RESULT = Saying("melee.formation.result", "Formation check of {figure}: {total}", "M3")
FORMATION_MADE = Saying("melee.formation.made", "{figure} makes a formation check.", "M3")

ROLL = Text("Roll")
FORMATION_CHECK = Text("Formation check")

Notes = Callable[[Viewer], Sequence[Text]]


def roll_field(fight: Melee, name: str, label: object, hint: Text | None = None) -> RollField:
    return RollField(name, label, formula=fight.options.formula, whole=True, help=hint)


def dice_hint(fight: Melee, value: int) -> Text:
    return Text("{value} + {dice}", value=value, dice=fight.options.formula)


def made(fight: Melee, fighter: Fighter, roll: Roll, value: int) -> Check:
    public = not roll.secret and fight.disclosure(fighter, PUBLIC) == "exact"
    return Check(roll.plus(value), not public)


def working(roll: Roll, value: int, *modifiers: tuple[int, Text]) -> Text:
    if roll.origin == "result":
        return TYPED(roll=roll)
    total = roll.plus(value + sum(amount for amount, _ in modifiers))
    return ROLLED(sum=Sum(value, *modifiers, roll), total=total)


def formation_prompts(
    fight: Melee,
    fighters: Iterable[str],
    results: dict[str, Check],
    about: str,
    notes: Notes,
    *,
    kind: str = "formation",
    title: Text = FORMATION_CHECK,
    rule: str = "M3",
) -> Iterator[Prompt]:
    """Ask those of the fighters who have none in `results` for a formation check."""

    def prompt(seat: str, figure: str, rolling: list[Fighter]) -> Prompt:
        def fields() -> list[Field]:
            return [
                roll_field(fight, one.id, one, dice_hint(fight, one.sheet.formation))
                for one in rolling
            ]

        def resolve(draft: MeleeDraft, values: Values) -> None:
            for one in rolling:
                results[one.id] = _formation_check(draft, one, values.roll(one.id))

        return Prompt(
            kind,
            seat,
            title,
            resolve,
            fields,
            figure=figure,
            about=about,
            notes=lambda: notes(Viewer(seat)),
            submit=ROLL,
            rule=rule,
            auto=not figure,
        )

    for form in by_form(fight, [one for one in fighters if one not in results]):
        yield prompt(*form)


def _formation_check(draft: MeleeDraft, fighter: Fighter, roll: Roll) -> Check:
    check = made(draft.fight, fighter, roll, fighter.sheet.formation)
    if not draft.silent:
        draft.log(
            FORMATION_RESULT(figure=fighter, total=check.total),
            working(roll, fighter.sheet.formation),
            instead=FORMATION_MADE(figure=fighter),
            uses=[fighter],
        )
    return check
