"""A tap on dice or a bonus in a stat block (I8)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from rules.api import (
    GM,
    PUBLIC,
    Check,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Formula,
    Label,
    Prompt,
    Saying,
    Text,
    Values,
    choices_of,
    dice,
    effects,
    names,
    quick_harm,
)
from rules.initiative.health import has_health, meter
from rules.initiative.moves import proposals
from rules.initiative.stat_block import Rollable, Use, has_rolls, rollables
from rules.initiative.state import Draft, Fight, Figure, LastRoll

ROLLS = Saying("initiative.rolls", "{figure} rolls {formula}: {total}", "I8")
ROLLS_FOR = Saying("initiative.rolls_for", "{figure} rolls {formula} for {label}: {total}", "I8")
ROLLS_UNSEEN = Saying("initiative.rolls_unseen", "{figure} rolls: {total}", "I8")
WORKING = Saying("initiative.working.roll", "{sum}")

_MODIFIED_BY: dict[Use, tuple[effects.Modifies, ...]] = {
    "attack": ("attack", "checks"),
    "check": ("checks",),
    "damage": ("damage",),
    "healing": (),
    "other": (),
}
_SIGNS: dict[Use, str] = {"damage": "-", "healing": "+"}
_MODES = (
    Choice("plain", Text("Normal")),
    Choice("advantage", Text("Advantage")),
    Choice("disadvantage", Text("Disadvantage")),
    Choice("critical", Text("Critical")),
)


def prompts(fight: Fight) -> Iterator[Prompt]:
    for figure in fight.figures.values():
        if has_rolls(figure.sheet.stat_block):
            for seat in dict.fromkeys([GM, figure.mover]):
                yield _prompt(fight, figure, seat)
                if amount := _amount_to_deal(fight, figure, seat):
                    yield _deal_prompt(fight, figure, seat, amount)


def last_roll(fight: Fight, figure: Figure, seat: str) -> LastRoll | None:
    """What the seat has rolled last, if that was in this round and for this stat block."""
    roll = fight.state.last_rolls.get(seat)
    if roll is None or (roll.figure, roll.clock) != (figure.id, fight.clock):
        return None
    listed = rollables(figure.sheet.stat_block)
    if not 0 <= roll.index < len(listed) or listed[roll.index].formula.notation != roll.formula:
        return None
    return roll


def total_for(roll: LastRoll, seat: str) -> int:
    return roll.total if seat == GM else roll.shown


def stays_critical(figure: Figure, roll: LastRoll | None) -> bool:
    """Whether this was critical damage, of a hit that has a further part."""
    if roll is None or not roll.is_critical:
        return False
    following = rollables(figure.sheet.stat_block)[roll.index + 1 :]
    return any(one.is_extra for one in takewhile(lambda one: one.use == "damage", following))


def _prompt(fight: Fight, figure: Figure, seat: str) -> Prompt:
    def rolls() -> list[Choice]:
        choices = []
        for index, rollable in enumerate(rollables(figure.sheet.stat_block)):
            label, formula = _label(figure, index), _whole(fight, rollable)
            choices.append(
                Choice(str(index), Text("{label} {formula}", label=label, formula=formula))
            )
        return choices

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
        rollable = rollables(figure.sheet.stat_block)[index]
        earlier = _earlier_part(fight, figure, seat, index)
        mode = values.text("mode")
        if not values.typed("mode") and stays_critical(figure, earlier):
            mode = "critical"
        made = _roll(draft, figure, index, seat, mode)
        targets = []
        if rollable.use == "damage" and seat == GM:
            # The GM may have selected the figure itself, only to look at it.
            picked = fight.named(values.picks("figures"))
            targets = [one for one in picked if one is not figure and has_health(one)]
        if targets and made.total:
            for target in targets:
                draft.change_health(target, -made.total, by=figure)
            if earlier and not earlier.is_dealt:
                # That part stays on offer.
                return
            made = structs.replace(made, is_dealt=True)
        elif earlier and not earlier.is_dealt:
            total, shown = earlier.total + made.total, earlier.shown + made.shown
            made = structs.replace(made, total=total, shown=shown)
        fight.state.last_rolls[seat] = made

    return Prompt(
        "roll_stat",
        seat,
        Text("Roll for {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        basis=figure.sheet.stat_block,
        place="details",
        rule="I8",
    )


def _earlier_part(fight: Fight, figure: Figure, seat: str, index: int) -> LastRoll | None:
    """The damage that has just been rolled, if this roll is a further part of the same hit."""
    listed = rollables(figure.sheet.stat_block)
    roll = last_roll(fight, figure, seat)
    if roll and roll.index != index and listed[roll.index].use == "damage":
        return roll if listed[index].is_extra else None
    return None


def _amount_to_deal(fight: Fight, figure: Figure, seat: str) -> str:
    roll = last_roll(fight, figure, seat)
    if roll is None or roll.is_dealt or (seat != GM and fight.phase != "running"):
        return ""
    sign = _SIGNS.get(rollables(figure.sheet.stat_block)[roll.index].use)
    total = total_for(roll, seat)
    return f"{sign}{total}" if sign and total > 0 else ""


def _deal_prompt(fight: Fight, figure: Figure, seat: str, amount: str) -> Prompt:
    """The seat's usual form for harm and healing, filled in. It can be answered once."""
    if seat == GM:
        everyone = list(fight.figures.values())
        usual = quick_harm.adjust(fight, meter, GM, everyone, amount, by=figure)
    else:
        roll = fight.state.last_rolls[seat]
        usual = proposals.propose(fight, figure, amount, unseen=roll.total - roll.shown)

    def resolve(draft: Draft, values: Values) -> None:
        usual.resolve(draft, values)
        rolls = fight.state.last_rolls
        rolls[seat] = structs.replace(rolls[seat], is_dealt=True)

    return replace(usual, kind="deal_roll", resolve=resolve, figure=figure.id, place="details")


def _label(figure: Figure, index: int) -> Label:
    """In the app's own stat blocks, it is read in every language."""
    given = names.label(figure.app_names, "stat_block", figure.sheet.stat_block)
    if isinstance(given, names.AppName) and index < len(rollables(given.english)):
        return names.AppName(rollables(given.english)[index].label)
    return rollables(figure.sheet.stat_block)[index].label


def _whole(fight: Fight, rollable: Rollable) -> Formula:
    if rollable.formula.pools or rollable.use == "damage":
        return rollable.formula
    return dice.parse(fight.options.check_dice) + rollable.formula


def _in_mode(formula: Formula, use: Use, mode: str) -> Formula:
    """A check takes the better or the worse of two dice. Critical damage has twice the dice."""
    if mode == "critical" and use == "damage":
        # Parsed anew, so that the limits on a formula hold.
        return dice.parse(formula.doubled().notation)
    if mode in ("advantage", "disadvantage") and _is_single_die(formula, use):
        return formula.best_of_two(lowest=mode == "disadvantage")
    return formula


def _is_single_die(formula: Formula, use: Use) -> bool:
    return use in ("attack", "check") and len(formula.dice) == 1


def _roll(draft: Draft, figure: Figure, index: int, seat: str, mode: str) -> LastRoll:
    fight = draft.fight
    rollable = rollables(figure.sheet.stat_block)[index]
    plain = _whole(fight, rollable)
    formula = _in_mode(plain, rollable.use, mode)
    # An effect counts once for a hit, with its first part.
    modified = () if rollable.is_extra else _MODIFIED_BY[rollable.use]
    check = Check(formula, effects=effects.on(figure, *modified))
    roll = draft.roll_for(formula, by=seat)
    check = check.rolled(draft.roll_effect)
    is_damage = rollable.use == "damage"

    def total(as_known: Check) -> int:
        return max(0, as_known.total(roll)) if is_damage else as_known.total(roll)

    facts = {"figure": figure, "formula": formula, "total": check.told(total)}
    label = _label(figure, index)
    line = ROLLS_FOR(label=label, **facts) if rollable.label else ROLLS(**facts)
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
    return LastRoll(
        figure.id,
        index,
        total(check),
        total(check.known_to(PUBLIC)),
        natural,
        clock=fight.clock,
        formula=rollable.formula.notation,
        is_critical=is_damage and mode == "critical",
    )
