"""The GM calls for a saving throw, and players mark their own conditions (I12, I15)."""

from collections.abc import Iterator, Mapping

from rules.api import (
    GM,
    PUBLIC,
    Choice,
    ChoiceField,
    ChoicesField,
    Condition,
    Field,
    FlagField,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    TextField,
    Values,
    choices_of,
    conditions,
    dice,
)
from rules.initiative.fifth import acting, outcomes, words
from rules.initiative.fifth.block import Action, Damage, Inflicted, Outcome, Save
from rules.initiative.fifth.figures import targets_in, usual_name
from rules.initiative.moves import concentration
from rules.initiative.state import Draft, Fight, Figure
from rules.initiative.usual_conditions import USUAL_BY_NAME

CALLS = Saying("initiative.5e.calls", "The GM calls for a saving throw, {stat}: {targets}.", "I12")

MAX_DC = 99
_NONE = "-"


def prompts(fight: Fight) -> Iterator[Prompt]:
    yield _call_for_save(fight)
    for figure in fight.figures.values():
        if figure.seat and not figure.seat_gone:
            yield _mark_own(fight, figure)


def _menu(name: str, label: Text, options: Mapping[str, Text]) -> Field:
    choices = [Choice(value, text) for value, text in options.items()]
    return ChoiceField(name, label, choices[0].value, lambda: choices, style="menu")


def _checked_dice(text: str) -> str:
    return text and dice.parse(text).notation


def _call_for_save(fight: Fight) -> Prompt:
    """For a trap, or a spell that a stat block only names."""

    def fields() -> list[Field]:
        none = {_NONE: Text("None")}
        return [
            ChoicesField("targets", Text("Who saves"), (), lambda: choices_of(targets_in(fight))),
            TextField("name", Text("Against what")),
            _menu(
                "stat",
                Text("Saving throw"),
                {str(stat): name for stat, name in words.STATS.items()},
            ),
            NumberField("dc", Text("DC"), 13, 1, MAX_DC),
            TextField("damage", Text("Damage"), notation=True, check=_checked_dice),
            _menu("type", Text("Damage type"), none | {**words.DAMAGE_TYPES}),
            _menu("condition", Text("Condition"), none | USUAL_BY_NAME),
            FlagField("halves", Text("A success takes half the damage"), True),
            FlagField("save_ends", Text("A save after each of its turns ends the condition")),
            FlagField("is_spell", Text("It is a spell")),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        targets = fight.named(values.picks("targets"))
        if not targets:
            raise Refusal(Text("Pick at least one figure."), field="targets")
        failure = Outcome()
        if values.text("damage"):
            kind = None if values["type"] == _NONE else values["type"]
            failure = Outcome(damage=(Damage(dice.parse(values.text("damage")), kind),))
        if values["condition"] != _NONE:
            inflicted = Inflicted(values["condition"], save_ends=values.flag("save_ends"))
            failure = failure._replace(conditions=(inflicted,))
        save = Save(values["stat"], values.number("dc"), failure, values.flag("halves"))
        action = Action(values.text("name"), "", save=save, is_spell=values.flag("is_spell"))
        draft.log(CALLS(stat=words.loggable(words.STATS[save.stat]), targets=targets))
        acting.call_for_saves(draft, None, action, targets)

    title = Text("Call for a saving throw")
    return Prompt("call_for_save", GM, title, resolve, fields, submit=title, rule="I12")


def _mark_own(fight: Fight, figure: Figure) -> Prompt:
    def present() -> list[str]:
        known = {usual_name(one) for one in figure.conditions if not one.secret}
        return [name for name in USUAL_BY_NAME if name in known]

    def fields() -> list[Field]:
        choices = [Choice(value, name) for value, name in USUAL_BY_NAME.items()]
        asked: list[Field] = [
            ChoicesField("conditions", Text("Conditions"), present(), lambda: choices),
            TextField("concentration", Text("Begin to concentrate on")),
        ]
        if kept := fight.kept_up_by(figure, PUBLIC):
            asked.append(FlagField("lets_go", Text("End the concentration: {names}", names=kept)))
        return asked

    def resolve(draft: Draft, values: Values) -> None:
        picked, had = values.picks("conditions"), present()
        lifted = set(had) - set(picked)
        draft.end_conditions(figure, lambda one: not one.secret and usual_name(one) in lifted)
        for value in picked:
            if value not in had:
                name = draft.name.source("text", USUAL_BY_NAME[value])
                outcomes.inflict(draft, figure, [Condition(name.stored, app_names=(name,))])
        spell = values.text("concentration")
        if spell or ("lets_go" in values and values.flag("lets_go")):
            concentration.end(draft, figure)
        if spell:
            conditions.inflict(draft, figure, Condition(spell, kept_by=figure.id))

    return Prompt(
        "mark_conditions",
        figure.mover,
        Text("Conditions of {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        submit=Text("Save"),
        short_title=Text("Conditions"),
        place="panel",
        rule="I15",
    )
