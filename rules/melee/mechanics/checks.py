"""A check is a value plus the table's dice, or a typed result (M1)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.api import (
    PUBLIC,
    Check,
    Field,
    Modifier,
    Prompt,
    Roll,
    RollField,
    Saying,
    Text,
    Values,
    Viewer,
    effects,
)
from rules.melee.mechanics.fighters import PromptBatch, batch_by_prompt
from rules.melee.mechanics.positions import stands_fast
from rules.melee.state import Fighter, Melee, MeleeDraft, Result

ROLLED = Saying("melee.working.rolled", "{sum} = {total}")
TYPED = Saying("melee.working.typed", "{roll}")
FORMATION_RESULT = Saying("melee.formation.result", "Formation check of {figure}: {total}", "M3")
FORMATION_MADE = Saying("melee.formation.made", "{figure} makes a formation check.", "M3")

_INTO_FORCE = Saying("melee.working.into_force", "into force")()
STANDING_FAST = Saying("melee.working.standing_fast", "for standing fast")

_ROLL = Text("Roll for formation")
FORMATION_CHECK = Text("Formation check")

Notes = Callable[[Viewer], Sequence[Text]]


def formation(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's formation check (M3)."""
    return any_other(fight, fighter, fighter.sheet.formation)


def any_other(fight: Melee, fighter: Fighter, value: int) -> Check:
    """A check that is neither an attack nor a parry."""
    return Check(fight.options.formula, base=value, effects=effects.on(fighter, "checks"))


def attack(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's attack check: his attack base, less the share that he puts into force (M9)."""
    sheet = fighter.sheet
    modifiers = [Modifier(-sheet.share, _INTO_FORCE)]
    acting = effects.on(fighter, "attack", "checks")
    return Check(fight.options.formula, modifiers, sheet.attack, acting)


def parry(fight: Melee, fighter: Fighter) -> Check:
    """The fighter's parry check, with the penalty if he will not or cannot give ground (M30)."""
    modifiers = []
    acting = effects.on(fighter, "defence", "checks")
    penalty = fight.options.standing_fast_penalty
    if stands_fast(fight, fighter.id):
        modifiers.append(Modifier(-penalty, STANDING_FAST()))
    elif fighter.conditions and penalty:
        acting = [*acting, *effects.of_being_pinned(fighter, f"-{penalty}")]
    return Check(fight.options.formula, modifiers, fighter.sheet.parry, acting)


def result_of(fight: Melee, fighter: Fighter, check: Check, roll: Roll) -> Result:
    """A `rolled` check's total. It is secret unless players know both dice and fighter."""
    public = not roll.secret and fight.knows(PUBLIC, fighter)
    total = check.total(roll)
    unseen = total - check.known_to(PUBLIC).total(roll) if check.effects else 0
    return Result(total, secret=not public, unseen=unseen)


def working(check: Check, roll: Roll) -> Text:
    """The sum that the log shows for a `rolled` check."""

    def word(told: Check) -> Text:
        # A typed result already holds the value and the modifiers, so only effects add to it (M1).
        if roll.origin == "result" and not told.effects:
            return TYPED(roll=roll)
        return ROLLED(sum=told.terms(roll), total=told.total(roll))

    return TYPED(roll=check.told(word)) if check.effects else word(check)


def dice_hint(fighter: Fighter, check: Check) -> Text:
    """What to roll, as far as whoever plays the fighter may know."""
    return check.known_to(Viewer(fighter.mover)).hint()


def roll_field(
    fight: Melee, name: str, label: object, hint: Text | None = None, *, bonus: int | None = None
) -> RollField:
    """The field for a check. A total that is typed into it replaces the whole sum (M1)."""
    return RollField(name, label, formula=fight.options.formula, whole=True, bonus=bonus, help=hint)


def bare_rolls(fight: Melee, names: Iterable[str]) -> list[Field]:
    """The `usual_fields` of a prompt that only rolls: without the hints that nobody reads."""
    formula = fight.options.formula
    return [RollField(name, "", formula=formula) for name in names]


def excuse_the_stopped(fight: Melee, fighter_ids: Iterable[str]) -> None:
    """A stopped fighter makes no formation check, and his result is 0 (T9)."""
    for fighter in fight.named(fighter_ids):
        if fighter.is_stopped:
            fight.state.results.setdefault(fighter.id, Result(0))


def formation_prompts(
    fight: Melee,
    fighter_ids: Iterable[str],
    results: dict[str, Result],
    about: str,
    notes: Notes,
    *,
    kind: str = "formation",
    title: Text = FORMATION_CHECK,
    submit: Text = _ROLL,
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
            usual_fields=lambda: bare_rolls(fight, [one.id for one in batch.fighters]),
            figure=batch.figure_id,
            about=about,
            notes=lambda: notes(Viewer(batch.seat)),
            submit=submit,
            rule=rule,
            auto=batch.is_automatic,
        )

    missing_ids = [fighter_id for fighter_id in fighter_ids if fighter_id not in results]
    for batch in batch_by_prompt(fight, missing_ids):
        yield batch_prompt(batch)


def _formation_field(fight: Melee, fighter: Fighter) -> RollField:
    check = formation(fight, fighter)
    return roll_field(fight, fighter.id, fighter, dice_hint(fighter, check), bonus=check.bonus)


def _roll_formation(draft: MeleeDraft, fighter: Fighter, roll: Roll) -> Result:
    check = formation(draft.fight, fighter).rolled(draft.roll_effect)
    result = result_of(draft.fight, fighter, check, roll)
    if not draft.silent:
        draft.log(
            FORMATION_RESULT(figure=fighter, total=result.logged),
            working(check, roll),
            instead=FORMATION_MADE(figure=fighter),
            uses=[fighter],
        )
    return result
