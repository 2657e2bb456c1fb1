"""The saving throws that play waits for: against an action or death, and for concentration."""

from collections.abc import Iterator

from msgspec import structs

from rules.api import (
    GM,
    Check,
    Demand,
    Field,
    Label,
    Prompt,
    Reach,
    Saying,
    Text,
    Values,
    effects,
    ending,
)
from rules.initiative import health
from rules.initiative.fifth import d20, dying, outcomes, typed_dice, uses, words
from rules.initiative.fifth.figures import is_dead, is_dying, left
from rules.initiative.fifth.typed_dice import OpenRoll
from rules.initiative.moves import concentration
from rules.initiative.state import Draft, Fight, Figure, OpenSave

MAKES = Saying("initiative.5e.save_made", "{figure} makes the saving throw: {action}.", "I12")
FAILS = Saying("initiative.5e.save_failed", "{figure} fails the saving throw: {action}.", "I12")
LEGENDARY = Saying(
    "initiative.5e.legendary_resistance", "{figure} uses a legendary resistance.", "I12"
)
TENDS = Saying("initiative.5e.tends", "{figure} tends to {target}.", "I14")
TENDS_IN_VAIN = Saying("initiative.5e.tends_in_vain", "{figure} cannot stabilise {target}.", "I14")

_MEDICINE = ("Medicine", "Heilkunde")


def is_open_for(fight: Fight, figure: Figure) -> bool:
    return any(save.figure == figure.id for save in fight.state.saves)


def forget_obsolete(fight: Fight) -> None:
    state = fight.state
    state.saves = [one for one in state.saves if fight.options.is_fifth and _matters(fight, one)]


def prompts(reach: Reach, fight: Fight) -> Iterator[Prompt]:
    """All figures are asked at once, and each for one save at a time."""
    asked = set()
    for save in fight.state.saves:
        if save.figure not in asked and _matters(fight, save):
            asked.add(save.figure)
            yield _offer_resistance(fight, save) if save.has_failed else _ask(reach, fight, save)


def _matters(fight: Fight, save: OpenSave) -> bool:
    figure = fight.figures.get(save.figure)
    if figure is None or is_dead(figure):
        return False
    if save.cause == "medicine":
        return save.by in fight.figures and is_dying(fight.figures[save.by])
    if save.cause == "concentration":
        return bool(fight.kept_up_by(figure))
    return is_dying(figure) if save.cause == "death" else not figure.secret


def _demand(reach: Reach, fight: Fight, save: OpenSave, mode: str) -> tuple[d20.Die, Demand]:
    figure = fight.figures[save.figure]
    die, check = d20.saving_throw(figure, save.stat, mode, against_spell=save.is_spell)
    name = words.STATS[save.stat] if save.stat else Text("Death save")
    bare = Check(die.formula, base=0, effects=effects.on(figure, "checks"))
    if save.cause == "medicine":
        name = Text("Medicine")
        known = [reach.named_check(fight, figure, one, bare) for one in _MEDICINE]
        check = next(filter(None, known), None)
    return die, Demand(reach, fight, figure, check or bare, save.dc, name, is_bare=not check)


def _ask(reach: Reach, fight: Fight, save: OpenSave) -> Prompt:
    figure = fight.figures[save.figure]
    die, demand = _demand(reach, fight, save, save.mode)

    def fields() -> list[Field]:
        roll, mode = demand.field("roll"), d20.mode_field()
        mode.default, mode.section = save.mode, Text("Advantage or disadvantage")
        if roll.whole:
            return [roll, mode]
        open_roll = OpenRoll("roll", roll.label, formula=die.formula, varies=False)
        return [open_roll, mode]

    def notes() -> list[Text]:
        if demand.check.is_hopeless:
            return [Text("In this condition, it fails whatever the dice show.")]
        if die.mode == "plain":
            return demand.notes()
        how = next(choice.label for choice in d20.MODES if choice.value == die.mode)
        return [*demand.notes(), Text("{text} ({end})", text=how, end=die.reasons)]

    def resolve(draft: Draft, values: Values) -> None:
        mode = values.text("mode") if values.typed("mode") else save.mode
        die, demand = _demand(reach, fight, save, mode)
        roll = values["roll"] if values.typed("roll") else None
        roll = roll or typed_dice.d20(values, "roll", die.formula)
        roll = roll or draft.roll_for(die.formula, by=seat, secret=is_unseen)
        is_made, working = demand.judge(draft, roll)
        working = die.explained(working)
        place = fight.state.saves.index(save)
        del fight.state.saves[place]
        if save.cause == "death":
            dying.take_death_save(draft, figure, roll, working, made=is_made)
        elif save.cause == "medicine":
            _tend(draft, figure, fight.figures[save.by], working, is_made=is_made)
        else:
            line = (MAKES if is_made else FAILS)(figure=figure, action=_name(save))
            draft.log(line, working, secret=not figure.with_players, gm_only=is_unseen)
            may_resist = not is_made and left(figure, uses.LEGENDARY_RESISTANCE)
            if may_resist and outcomes.failure_matters(save, figure):
                fight.state.saves.insert(place, structs.replace(save, has_failed=True))
            else:
                _follow(draft, save, is_made=is_made)

    is_unseen = _is_unseen(fight, save)
    seat = GM if is_unseen else figure.mover
    return Prompt(
        {"death": "death_save", "medicine": "stabilise"}.get(save.cause, "save"),
        seat,
        _title(fight, save),
        resolve,
        fields,
        figure=figure.id,
        about=save.id,
        notes=notes,
        usual_fields=tuple,
        submit=Text("Roll Medicine") if save.cause == "medicine" else Text("Roll the save"),
        rule="I12" if save.stat else "I14",
        auto=seat == GM and not demand.is_bare and not figure.player,
        certain=lambda: demand.is_certain() and save.cause != "death",
        routine=lambda: not demand.is_bare,
        unseen=is_unseen,
    )


def _is_unseen(fight: Fight, save: OpenSave) -> bool:
    figure = fight.figures[save.figure]
    return save.cause == "concentration" and not concentration.is_open(fight, figure)


def _name(save: OpenSave) -> Label:
    if save.cause == "concentration":
        return words.loggable(Text("Concentration"))
    return save.name or words.loggable(words.STATS[save.stat or "con"])


def _title(fight: Fight, save: OpenSave) -> Text:
    if save.cause == "death":
        return Text("Death saving throw")
    if save.cause == "medicine":
        return Text("Stabilise {figure}", figure=fight.figures[save.by])
    return Text("Saving throw: {action}", action=_name(save))


def _offer_resistance(fight: Fight, save: OpenSave) -> Prompt:
    figure = fight.figures[save.figure]
    is_unseen = _is_unseen(fight, save)

    def answer(draft: Draft, *, resists: bool) -> None:
        fight.state.saves.remove(save)
        if resists:
            health.spend(figure, uses.LEGENDARY_RESISTANCE)
            draft.log(LEGENDARY(figure=figure), gm_only=is_unseen)
        _follow(draft, save, is_made=resists)

    count = left(figure, uses.LEGENDARY_RESISTANCE)
    label = Text("Succeed instead ({count} left)", count=count)
    rulings = {
        "resist": ending.Ruling(label, lambda draft: answer(draft, resists=True)),
        "fail": ending.Ruling(Text("Let it fail"), lambda draft: answer(draft, resists=False)),
    }
    if not count:
        del rulings["resist"]
    title = Text("Legendary resistance of {figure}: {action}", figure=figure, action=_name(save))
    prompt = ending.ask_the_gm("legendary_resistance", title, "I12", rulings, style="buttons")
    prompt.figure, prompt.about, prompt.unseen = figure.id, save.id, is_unseen
    return prompt


def _follow(draft: Draft, save: OpenSave, *, is_made: bool) -> None:
    figure, by = draft.fight.figures[save.figure], draft.fight.figures.get(save.by)
    if save.cause == "concentration":
        if not is_made:
            concentration.lose(draft, figure)
    elif not is_made:
        outcomes.take(draft, by, figure, _name(save), save.damage)
        outcomes.inflict(draft, figure, save.conditions)
    elif save.halves:
        outcomes.take(draft, by, figure, _name(save), save.damage, halved=True)


def _tend(draft: Draft, helper: Figure, hero: Figure, working: Text, *, is_made: bool) -> None:
    line = (TENDS if is_made else TENDS_IN_VAIN)(figure=helper, target=hero)
    draft.log(line, working, secret=not helper.with_players)
    if is_made:
        dying.stabilise(draft, hero)
