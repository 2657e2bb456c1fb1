"""The GM's prompts that put a condition on figures, and lift it."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.basics.abilities import Ability
from rules.basics.figures import GM, GM_VIEWER, AnyFigure, Condition
from rules.basics.names import AppName
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import CONDITION_ENDS, AnyDraft
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    TextField,
    choices_of,
)
from rules.engine.fight import AnyFight
from rules.engine.mechanics.conditions import (
    MAX_CONDITIONS,
    as_mark,
    check_name_field,
    described,
    effect_fields,
    put_on,
    read,
)
from rules.engine.prompts import Prompt
from rules.engine.values import Values

MAX_RECENT = 6

_CLOCK = "clock"
_NEW = "new"
_NOBODY = "-"
_MOMENTS = (
    Choice("end", Text("At its end")),
    Choice("start", Text("At its start")),
    Choice("next_end", Text("At its end, not counting the present turn")),
)
_TOO_MANY = Text("A figure has at most {limit} conditions.", limit=MAX_CONDITIONS)


def prompts(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Iterator[Prompt]:
    if len(figure.conditions) < MAX_CONDITIONS:
        yield _add(rules, fight, figure)
    if figure.conditions:
        yield _lift(figure, fight.options.time_unit)


def _add(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Prompt:
    def listed() -> list[AnyFigure]:
        return [one for one in fight.figures.values() if one is figure or fight.stands_out(one)]

    def counters() -> list[Choice]:
        shows = ("ends_at",) if rules.conditions.at_start_of_turn else ()
        turns = [
            Choice(one.id, Text("Turns of {figure}", figure=one), shows=shows) for one in listed()
        ]
        return [Choice(_CLOCK, rules.clock_unit), *turns]

    def keepers() -> list[Choice]:
        standing = choices_of(one for one in listed() if not rules.is_out(fight, one))
        return [Choice(_NOBODY, Text("Nobody")), *standing]

    def others() -> list[Choice]:
        return choices_of(one for one in listed() if one is not figure)

    def fields() -> list[Field]:
        usual = [AppName(name.template) for name in rules.conditions.usual]
        asked: list[Field] = [
            TextField("text", Text("What it is"), blank=False, suggestions=usual),
            *effect_fields(Ability(name=""), fight.options.time_unit),
            ChoiceField("counted_in", Text("Counted in"), _CLOCK, counters, style="menu"),
            FlagField("secret", Text("Only the GM sees it")),
        ]
        if rules.reach.check_names:
            after_needs = [field.name for field in asked].index("needs") + 1
            asked.insert(after_needs, check_name_field("", rules.reach.check_names))
        if rules.conditions.at_start_of_turn:
            asked.insert(-1, _moment_field())
        if _recent(fight):
            asked.insert(0, _recent_field(rules, fight, asked))
        if rules.conditions.kept_up:
            label = Text("Kept up by (concentration)")
            asked.append(ChoiceField("kept_by", label, _NOBODY, keepers, style="menu"))
        whole_side = FlagField("whole_side", Text("For everyone on this side"))
        return [*asked, ChoicesField("also", Text("Also for"), (), others), whole_side]

    def resolve(draft: AnyDraft, values: Values) -> None:
        if "recent" in values and values.text("recent") != _NEW:
            condition = _recent(fight)[int(values.text("recent"))]
        else:
            condition = _written(rules, draft, values)
        if "kept_by" in values and values.text("kept_by") != _NOBODY:
            condition = structs.replace(condition, kept_by=values.text("kept_by"))
        targets = [figure]
        for other in fight.figures.values():
            by_side = values.flag("whole_side") and other.side == figure.side
            if other is not figure and (by_side or other.id in values.picks("also")):
                targets.append(other)
        if any(len(target.conditions) >= MAX_CONDITIONS for target in targets):
            raise Refusal(_TOO_MANY, field="also")
        for target in targets:
            put_on(draft, target, condition)
        _remember(fight, condition)

    title = Text("Put a condition on {figure}", figure=figure)
    return Prompt(
        "add_condition", GM, title, resolve, fields, figure=figure.id, place="sheet", rule="T2"
    )


def _moment_field() -> Field:
    hint = Text("Counted in turns, a duration of 0 is 1.")
    label = Text("When in the turn")
    return ChoiceField("ends_at", label, "end", lambda: _MOMENTS, conditional=True, help=hint)


def _written(rules: AnyRuleSet, draft: AnyDraft, values: Values) -> Condition:
    """The new condition that the form describes."""
    condition = read(values.text("text"), values)
    if name := _given_name(rules, draft, condition.text):
        source = draft.name.source("text", name)
        condition = structs.replace(condition, text=source.stored, app_names=(source,))
    condition = structs.replace(condition, secret=values.flag("secret"))
    turn_of = values.text("counted_in")
    if turn_of != _CLOCK and "ends_at" in values:
        return structs.replace(
            condition,
            turn_of=turn_of,
            remaining=condition.remaining or 1,
            at_start=values.text("ends_at") == "start",
            skips_present_turn=values.text("ends_at") == "next_end",
        )
    if turn_of != _CLOCK and condition.remaining:
        return structs.replace(condition, turn_of=turn_of)
    return condition


def _given_name(rules: AnyRuleSet, draft: AnyDraft, typed: str) -> Text | None:
    """The app's own name for a condition that has none, or one of the usual ones."""
    if not typed:
        return Text("marked")
    return next(
        (one for one in rules.conditions.usual if folded(draft.name(one)) == folded(typed)), None
    )


def _recent(fight: AnyFight) -> list[Condition]:
    """Without those that count the turns of a figure that has left."""
    return [
        one for one in fight.recent_conditions if not one.turn_of or one.turn_of in fight.figures
    ]


def _recent_field(rules: AnyRuleSet, fight: AnyFight, for_a_new_one: Sequence[Field]) -> Field:
    """Picking a recent condition hides the fields that describe a new one."""
    names = tuple(field.name for field in for_a_new_one if not field.conditional)
    for field in for_a_new_one:
        field.conditional = True

    def choices() -> list[Choice]:
        listed = [Choice(_NEW, Text("A new one"), shows=names)]
        for index, condition in enumerate(_recent(fight)):
            listed.append(Choice(str(index), as_mark(rules, fight, condition, GM_VIEWER)))
        return listed

    return ChoiceField("recent", Text("Condition"), _NEW, choices)


def _remember(fight: AnyFight, condition: Condition) -> None:
    latest = structs.replace(condition, kept_by=None)
    older = [one for one in _recent(fight) if one != latest]
    fight.recent_conditions = [latest, *older][:MAX_RECENT]


def _lift(figure: AnyFigure, unit: Text) -> Prompt:
    def fields() -> list[Field]:
        choices = [
            Choice(str(index), described(one, unit)) for index, one in enumerate(figure.conditions)
        ]
        return [ChoicesField("conditions", Text("Conditions"), ["0"], lambda: choices, minimum=1)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        lifted = {int(index) for index in values.picks("conditions")}
        for index in sorted(lifted):
            condition = figure.conditions[index]
            ended = CONDITION_ENDS(figure=figure, condition=condition.label)
            draft.log(ended, gm_only=condition.secret)
        kept = [one for index, one in enumerate(figure.conditions) if index not in lifted]
        draft.set_conditions(figure, tuple(kept))

    return Prompt(
        "lift_condition",
        GM,
        Text("Lift a condition from {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        place="sheet",
        basis=[one.text for one in figure.conditions],
    )
