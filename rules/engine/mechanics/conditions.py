"""Putting conditions on figures, and lifting them. `durations` counts them down."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.basics import amounts
from rules.basics.abilities import Ability
from rules.basics.figures import GM, GM_VIEWER, AnyFigure, Condition, Viewer
from rules.basics.names import AppName, Label
from rules.basics.text import Refusal, Saying, Text, counted
from rules.basics.typed import folded
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import CONDITION_ENDS, AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    TextField,
    choices_of,
)
from rules.engine.fight import ANY_UNIT, AnyFight
from rules.engine.mechanics import durations
from rules.engine.prompts import Prompt
from rules.engine.values import Values

MAX_CONDITIONS = 12
MAX_DURATION = 999
MAX_RECENT = 6

BEGINS = Saying("condition.begins", "{figure} gains a condition: {condition}.")
BEGINS_UNSEEN = Saying(
    "condition.begins_unseen", "In secret, {figure} gains a condition: {condition}."
)
MODIFIER = Saying("condition.modifier", "{text} ({sign}{amount} {what})")
NO_ROOM = Saying("condition.no_room", "{figure} has too many conditions for another.")
MODIFIED = {
    "attack": Saying("condition.modifies.attack", "on attacks"),
    "defence": Saying("condition.modifies.defence", "on defence"),
    "damage": Saying("condition.modifies.damage", "on damage"),
    "checks": Saying("condition.modifies.checks", "on all checks"),
    "health": Saying("condition.modifies.health", "health each round or second"),
}
HEALTH_EACH = Saying("condition.modifies.health_each", "health each {unit}")
_CLOCK = "clock"
_NEW = "new"
_NOBODY = "-"
_MOMENTS = (
    Choice("end", Text("At its end")),
    Choice("start", Text("At its start")),
    Choice("next_end", Text("At its end, not counting the present turn")),
)
_TOO_MANY = Text("A figure has at most {limit} conditions.", limit=MAX_CONDITIONS)
_ROLLS = (
    Choice("nothing", Text("Nothing")),
    Choice("attack", Text("Attack rolls"), shows=("amount",)),
    Choice("defence", Text("Defence"), shows=("amount",)),
    Choice("damage", Text("Damage"), shows=("amount",)),
    Choice("checks", Text("All checks"), shows=("amount",)),
)


def prompts(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure) -> Iterator[Prompt]:
    if len(figure.conditions) < MAX_CONDITIONS:
        yield _add(rules, fight, figure)
    if figure.conditions:
        yield _lift(figure, fight.options.time_unit)


def described(condition: Condition, unit: Text = ANY_UNIT) -> Text | Label:
    """`blessed (+2 on attacks)`."""
    if condition.modifies == "nothing":
        return condition.label
    sign, size = amounts.worded(condition.amount)
    is_health = condition.modifies == "health"
    what = HEALTH_EACH(unit=unit) if is_health else MODIFIED[condition.modifies]()
    return MODIFIER(text=condition.label, sign=sign, amount=size, what=what)


def modifier_fields(shown: Ability, unit: Text = ANY_UNIT) -> list[Field]:
    """What a condition modifies, by how much and for how long. `read` takes the answer."""
    amount = amount_field("amount", Text("By how much"), shown.amount, unsigned="")
    amount.conditional = True
    amount.help = Text("A number or dice with a sign, such as +2 or -1d4.")
    health = Choice("health", Text("Health, each {unit}", unit=unit), shows=("amount",))
    lasting = Text(
        "0 lasts until the GM lifts it. The present {unit} counts as the first, unless it is too"
        " late for that.",
        unit=unit,
    )
    return [
        ChoiceField("modifies", Text("It changes"), shown.modifies, lambda: [*_ROLLS, health]),
        amount,
        NumberField("duration", Text("Duration"), shown.duration, 0, MAX_DURATION, help=lasting),
    ]


def read(text: str, values: Values) -> Condition:
    modifies, amount = values["modifies"], values.text("amount")
    if modifies == "nothing":
        amount = ""
    elif not amount:
        raise Refusal(Text("Say by how much, such as +2 or -1d4."), field="amount")
    else:
        try:
            # "Burning 1d6" and "regenerating 2" look alike, so health needs its sign.
            amount = amounts.checked(amount, None if modifies == "health" else "+")
        except Refusal as refusal:
            raise Refusal(refusal.reason, field="amount") from None
    return Condition(text, values.number("duration") or None, modifies=modifies, amount=amount)


def put_on(draft: AnyDraft, figure: AnyFigure, condition: Condition) -> None:
    if len(figure.conditions) >= MAX_CONDITIONS:
        draft.log(NO_ROOM(figure=figure), gm_only=True)
        return
    figure.conditions += (durations.started(draft, figure, condition),)
    line = BEGINS_UNSEEN if condition.secret else BEGINS
    words = described(condition, draft.fight.options.time_unit)
    draft.log(line(figure=figure, condition=words), gm_only=condition.secret)


def end_those_of_the_absent(rules: AnyRuleSet, draft: AnyDraft) -> None:
    """A condition that a figure keeps up ends when that figure is out."""
    fight = draft.fight

    def ends(condition: Condition) -> bool:
        keeper = fight.figures.get(condition.kept_by or "")
        return keeper is not None and rules.is_out(fight, keeper)

    for figure in fight.figures.values():
        if figure.conditions:
            draft.end_conditions(figure, ends)


def kept_up_by(fight: AnyFight, keeper: AnyFigure, viewer: Viewer = GM_VIEWER) -> list[Label]:
    """The names of the conditions that this figure keeps up, as far as the viewer knows of them."""
    labels = []
    for figure in fight.figures.values():
        for condition in figure.conditions:
            is_known = viewer.is_gm or not (condition.secret or figure.secret)
            if condition.kept_by == keeper.id and is_known:
                labels.append(condition.label)
    return list(dict.fromkeys(labels))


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
            *modifier_fields(Ability(name=""), fight.options.time_unit),
            ChoiceField("counted_in", Text("Counted in"), _CLOCK, counters, style="menu"),
            FlagField("secret", Text("Only the GM sees it")),
        ]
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


def as_mark(rules: AnyRuleSet, fight: AnyFight, condition: Condition, viewer: Viewer) -> Text:
    """Only the GM gets to see a secret one, and must not take it for one to read aloud."""
    words = described(condition, fight.options.time_unit)
    if condition.remaining is None:
        mark = Text("{text}", text=words)
    else:
        end = _end_in_words(rules, fight, condition, viewer)
        if condition.modifies == "nothing":
            mark = Text("{text} ({end})", text=words, end=end)
        else:
            mark = Text("{text}, {end}", text=words, end=end)
    return Text("secret: {mark}", mark=mark) if condition.secret else mark


def _end_in_words(rules: AnyRuleSet, fight: AnyFight, condition: Condition, viewer: Viewer) -> Text:
    count = condition.remaining or 0
    figure = fight.figures.get(condition.turn_of or "")
    if not figure or not figure.is_known_to(viewer) or not rules.gets_turns(fight, figure):
        return Text("{count} left", count=count)
    if condition.at_start:
        return counted(
            "until {figure} starts a turn",
            "until {figure} starts {count} more turns",
            count,
            figure=figure,
        )
    return counted(
        "until {figure} ends a turn", "until {figure} ends {count} more turns", count, figure=figure
    )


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
        figure.conditions = tuple(
            one for index, one in enumerate(figure.conditions) if index not in lifted
        )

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
