"""A check is a value plus the table's dice, or a typed result (M1)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.dice import Roll
from rules.engine.checks import Check, Modifier
from rules.engine.fields import Field, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import PUBLIC, Viewer
from rules.melee.mechanics.fighters import batch_by_prompt
from rules.melee.mechanics.positions import stands_fast
from rules.melee.state import Fighter, Melee, MeleeDraft, Result
from rules.text import Saying, Text

ROLLED = Saying("melee.working.rolled", "{sum} = {total}")
TYPED = Saying("melee.working.typed", "{roll}")
FORMATION_RESULT = Saying("melee.formation.result", "Formation check of {figure}: {total}", "M3")
FORMATION_MADE = Saying("melee.formation.made", "{figure} makes a formation check.", "M3")

_INTO_FORCE = Saying("melee.working.into_force", "into force")()
_STANDING_FAST = Saying("melee.working.standing_fast", "for standing fast")()

ROLL = Text("Roll")
FORMATION_CHECK = Text("Formation check")

Notes = Callable[[Viewer], Sequence[Text]]


def formation(fight: Melee, fighter: Fighter) -> Check:
    return Check(fight.options.formula, base=fighter.sheet.formation)


def attack(fight: Melee, fighter: Fighter) -> Check:
    sheet = fighter.sheet
    return Check(fight.options.formula, [Modifier(-sheet.share, _INTO_FORCE)], sheet.attack)


def parry(fight: Melee, fighter: Fighter) -> Check:
    modifiers = []
    if stands_fast(fight, fighter.id):
        modifiers.append(Modifier(-fight.options.standing_fast_penalty, _STANDING_FAST))
    return Check(fight.options.formula, modifiers, fighter.sheet.parry)


def result_of(fight: Melee, fighter: Fighter, check: Check, roll: Roll) -> Result:
    public = not roll.secret and fight.knows(PUBLIC, fighter)
    return Result(check.total(roll), secret=not public)


def working(check: Check, roll: Roll) -> Text:
    """A typed result already holds the value and the modifiers, so it has no sum to show."""
    if roll.origin == "result":
        return TYPED(roll=roll)
    return ROLLED(sum=check.terms(roll), total=check.total(roll))


def dice_hint(check: Check) -> Text:
    return Text("{value} + {dice}", value=check.bonus, dice=check.dice)


def roll_field(fight: Melee, name: str, label: object, hint: Text | None = None) -> RollField:
    return RollField(name, label, formula=fight.options.formula, whole=True, help=hint)


def formation_prompts(
    fight: Melee,
    fighters: Iterable[str],
    results: dict[str, Result],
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
                roll_field(fight, one.id, one, dice_hint(formation(fight, one))) for one in rolling
            ]

        def resolve(draft: MeleeDraft, values: Values) -> None:
            for one in rolling:
                results[one.id] = _roll_formation(draft, one, values.roll(one.id))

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

    for form in batch_by_prompt(fight, [one for one in fighters if one not in results]):
        yield prompt(*form)


def _roll_formation(draft: MeleeDraft, fighter: Fighter, roll: Roll) -> Result:
    check = formation(draft.fight, fighter)
    result = result_of(draft.fight, fighter, check, roll)
    if not draft.silent:
        draft.log(
            FORMATION_RESULT(figure=fighter, total=result.total),
            working(check, roll),
            instead=FORMATION_MADE(figure=fighter),
            uses=[fighter],
        )
    return result
