"""A check is a value plus the table's dice, or a typed result (M1)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.dice import Roll
from rules.engine.checks import Check, Modifier
from rules.engine.fields import Field, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import PUBLIC, Viewer
from rules.melee.mechanics.fighters import PromptBatch, batch_by_prompt
from rules.melee.mechanics.positions import stands_fast
from rules.melee.state import Fighter, Melee, MeleeDraft, Result
from rules.text import Saying, Text

ROLLED = Saying("melee.working.rolled", "{sum} = {total}")
TYPED = Saying("melee.working.typed", "{roll}")
FORMATION_RESULT = Saying("melee.formation.result", "Formation check of {figure}: {total}", "M3")
FORMATION_MADE = Saying("melee.formation.made", "{figure} makes a formation check.", "M3")

_INTO_FORCE = Saying("melee.working.into_force", "into force")()
STANDING_FAST = Saying("melee.working.standing_fast", "for standing fast")

ROLL = Text("Roll")
FORMATION_CHECK = Text("Formation check")

Notes = Callable[[Viewer], Sequence[Text]]


def formation(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's formation check (M3)."""
    return Check(fight.options.formula, base=fighter.sheet.formation)


def attack(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's attack check: his attack base, less the share that he puts into force (M9)."""
    sheet = fighter.sheet
    return Check(fight.options.formula, [Modifier(-sheet.share, _INTO_FORCE)], sheet.attack)


def parry(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's parry check, with the penalty if he stands fast (M30)."""
    modifiers = []
    if stands_fast(fight, fighter.id):
        modifiers.append(Modifier(-fight.options.standing_fast_penalty, STANDING_FAST()))
    return Check(fight.options.formula, modifiers, fighter.sheet.parry)


def result_of(fight: Melee, fighter: Fighter, check: Check, roll: Roll) -> Result:
    """The total of a check. It is secret unless players know both the dice and the fighter."""
    public = not roll.secret and fight.knows(PUBLIC, fighter)
    return Result(check.total(roll), secret=not public)


def working(check: Check, roll: Roll) -> Text:
    """The sum that the log shows for a check."""
    # A typed result already holds the value and the modifiers, so it has no sum to show (M1).
    if roll.origin == "result":
        return TYPED(roll=roll)
    return ROLLED(sum=check.terms(roll), total=check.total(roll))


def dice_hint(check: Check) -> Text:
    """What to roll, such as `1100 + 2d10*100`."""
    return Text("{value} + {dice}", value=check.bonus, dice=check.dice)


def roll_field(fight: Melee, name: str, label: object, hint: Text | None = None) -> RollField:
    """The field for a check. A total that is typed into it replaces the whole sum (M1)."""
    return RollField(name, label, formula=fight.options.formula, whole=True, help=hint)


def formation_prompts(
    fight: Melee,
    fighter_ids: Iterable[str],
    results: dict[str, Result],
    about: str,
    notes: Notes,
    *,
    kind: str = "formation",
    title: Text = FORMATION_CHECK,
    rule: str = "M3",
) -> Iterator[Prompt]:
    """Ask for a formation check of each fighter who is not in `results`, and store it there."""

    def batch_prompt(batch: PromptBatch) -> Prompt:
        def fields() -> list[Field]:
            return [_formation_field(fight, fighter) for fighter in batch.fighters]

        def resolve(draft: MeleeDraft, values: Values) -> None:
            for fighter in batch.fighters:
                results[fighter.id] = _roll_formation(draft, fighter, values.roll(fighter.id))

        return Prompt(
            kind,
            batch.seat,
            title,
            resolve,
            fields,
            figure=batch.figure_id,
            about=about,
            notes=lambda: notes(Viewer(batch.seat)),
            submit=ROLL,
            rule=rule,
            auto=batch.is_automatic,
        )

    missing_ids = [fighter_id for fighter_id in fighter_ids if fighter_id not in results]
    for batch in batch_by_prompt(fight, missing_ids):
        yield batch_prompt(batch)


def _formation_field(fight: Melee, fighter: Fighter) -> RollField:
    return roll_field(fight, fighter.id, fighter, dice_hint(formation(fight, fighter)))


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
