"""A tap on dice or a bonus in a stat block (I8)."""

from collections.abc import Iterator
from dataclasses import replace

from rules import dice
from rules.abilities import Modifies
from rules.dice import Formula
from rules.engine import effects
from rules.engine.checks import Check
from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, PUBLIC
from rules.initiative.health import has_health
from rules.initiative.moves import proposals
from rules.initiative.stat_block import Rollable, Use, rollables
from rules.initiative.state import Draft, Fight, Figure, LastRoll
from rules.text import Saying, Text

ROLLS = Saying("initiative.rolls", "{figure} rolls {formula}: {total}", "I8")
ROLLS_FOR = Saying("initiative.rolls_for", "{figure} rolls {formula} for {label}: {total}", "I8")
ROLLS_UNSEEN = Saying("initiative.rolls_unseen", "{figure} rolls: {total}", "I8")
WORKING = Saying("initiative.working.roll", "{sum}")

_MODIFIED_BY: dict[Use, tuple[Modifies, ...]] = {
    "attack": ("attack", "checks"),
    "check": ("checks",),
    "damage": ("damage",),
    "healing": (),
    "other": (),
}
_MODES = (
    Choice("plain", Text("Normal")),
    Choice("advantage", Text("Advantage")),
    Choice("disadvantage", Text("Disadvantage")),
    Choice("critical", Text("Critical")),
)


def prompts(fight: Fight) -> Iterator[Prompt]:
    for figure in fight.figures.values():
        if rollables(figure.sheet.stat_block):
            yield _prompt(fight, figure, GM)
            if figure.mover != GM:
                yield _prompt(fight, figure, figure.mover)


def _prompt(fight: Fight, figure: Figure, seat: str) -> Prompt:
    listed = rollables(figure.sheet.stat_block)

    def rolls() -> list[Choice]:
        return [
            Choice(
                str(index), Text("{label} {formula}", label=one.label, formula=_whole(fight, one))
            )
            for index, one in enumerate(listed)
        ]

    def fields() -> list[Field]:
        asked: list[Field] = [ChoiceField("roll", Text("Roll"), "0", rolls)]
        asked.append(ChoiceField("mode", Text("How"), "plain", lambda: _MODES))
        if seat == GM:
            everyone = fight.figures.values()
            label = Text("Damage goes to")
            asked.append(ChoicesField("figures", label, (), lambda: choices_of(everyone)))
        return asked

    def resolve(draft: Draft, values: Values) -> None:
        index = int(values.text("roll"))
        made = _roll(draft, figure, index, seat, values.text("mode"))
        fight.state.last_rolls[seat] = made
        if listed[index].use == "damage" and made.total and seat == GM:
            picked = fight.named(values.picks("figures"))
            # The GM may have selected the figure itself, only to look at it.
            targets = [one for one in picked if one is not figure and has_health(one)]
            proposals.deal(draft, figure, targets, -made.total)
            if targets:
                del fight.state.last_rolls[seat]

    return Prompt(
        "roll_stat",
        seat,
        Text("Roll for {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        basis=[rollable.formula.notation for rollable in listed],
        place="details",
        rule="I8",
    )


def _whole(fight: Fight, rollable: Rollable) -> Formula:
    if rollable.formula.pools:
        return rollable.formula
    return dice.parse(fight.options.check_dice) + rollable.formula


def _in_mode(formula: Formula, use: Use, mode: str) -> Formula:
    """A check takes the better or the worse of two dice. Critical damage has twice the dice."""
    if mode == "critical" and use == "damage":
        doubled = [replace(one, count=2 * one.count, keep=2 * one.keep) for one in formula.pools]
        # Parsed anew, so that the limits on a formula hold.
        return dice.parse(Formula(tuple(doubled), formula.constant).notation)
    if mode in ("advantage", "disadvantage") and _is_single_die(formula, use):
        two = replace(formula.pools[0], count=2, lowest=mode == "disadvantage")
        return Formula((two,), formula.constant)
    return formula


def _is_single_die(formula: Formula, use: Use) -> bool:
    return use in ("attack", "check") and len(formula.dice) == 1


def _roll(draft: Draft, figure: Figure, index: int, seat: str, mode: str) -> LastRoll:
    fight = draft.fight
    rollable = rollables(figure.sheet.stat_block)[index]
    plain = _whole(fight, rollable)
    formula = _in_mode(plain, rollable.use, mode)
    check = Check(formula, effects=effects.on(figure, *_MODIFIED_BY[rollable.use]))
    roll = draft.roll_for(formula, by=seat)
    check = check.rolled(draft.roll_effect)
    is_damage = rollable.use == "damage"

    def total(as_known: Check) -> int:
        return max(0, as_known.total(roll)) if is_damage else as_known.total(roll)

    facts = {"figure": figure, "formula": formula, "total": check.told(total)}
    line = ROLLS_FOR(label=rollable.label, **facts) if rollable.label else ROLLS(**facts)
    # A foe's stat block is the GM's alone, whatever players may know of its values.
    is_foes = not figure.with_players
    draft.log(
        line,
        WORKING(sum=check.told(lambda as_known: as_known.terms(roll))),
        instead=ROLLS_UNSEEN(figure=figure, total=facts["total"]) if is_foes else None,
        secret=is_foes,
        gm_only=roll.secret,
    )
    natural = roll.total - formula.constant if _is_single_die(plain, rollable.use) else None
    return LastRoll(figure.id, index, total(check), total(check.known_to(PUBLIC)), natural)
