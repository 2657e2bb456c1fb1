"""Conditions on figures: how they are described, put on and worded. `durations` counts them."""

from collections.abc import Sequence

from msgspec import structs

from rules.basics import amounts
from rules.basics.abilities import Ability
from rules.basics.figures import GM_VIEWER, PUBLIC, AnyFigure, Condition, Viewer
from rules.basics.names import AppName, Label
from rules.basics.text import Refusal, Saying, Text, counted
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import (
    Choice,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    TextField,
)
from rules.engine.fight import ANY_UNIT, AnyFight
from rules.engine.values import Values

__all__ = ["inflict"]

MAX_CONDITIONS = 12
MAX_DURATION = 999
MAX_NEEDED = 99_999
MAX_CHECK_NAME = 40
STOPPED_SYMBOL = "💤"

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
WITH_HOLD = Saying("condition.with_hold", "{condition} ({parts})")
_STOPS = Saying("condition.cannot_act", "cannot act")()
_PINS = Saying("condition.cannot_move", "cannot move")()
_FROM_NEXT = Saying("condition.from_next", "from the next {unit}")
_UNTIL_HARM = Saying("condition.until_harm", "until harmed")()
_UNTIL_CHECK = Saying("condition.until_check", "until a check succeeds")()
_UNTIL_EITHER = Saying("condition.until_either", "until harmed or a check succeeds")()

_ROLLS = (
    Choice("nothing", Text("Nothing")),
    Choice("attack", Text("Attack rolls"), shows=("amount",)),
    Choice("defence", Text("Defence"), shows=("amount",)),
    Choice("damage", Text("Damage"), shows=("amount",)),
    Choice("checks", Text("All checks"), shows=("amount",)),
)


def described(condition: Condition, unit: Text = ANY_UNIT) -> Text | Label:
    """`blessed (+2 on attacks)`, or `asleep (cannot act, until harmed)`."""
    parts = []
    if condition.stops or condition.pins:
        parts.append(_STOPS if condition.stops else _PINS)
    if condition.is_setting_in:
        parts.append(_FROM_NEXT(unit=unit))
    if condition.ends_on == "check":
        parts.append(_UNTIL_EITHER if condition.harm_too else _UNTIL_CHECK)
    elif condition.ends_on == "harm":
        parts.append(_UNTIL_HARM)
    words = _with_modifier(condition, unit)
    return WITH_HOLD(condition=words, parts=parts) if parts else words


def _with_modifier(condition: Condition, unit: Text) -> Text | Label:
    if condition.modifies == "nothing":
        return condition.label
    sign, size = amounts.worded(condition.amount)
    is_health = condition.modifies == "health"
    what = HEALTH_EACH(unit=unit) if is_health else MODIFIED[condition.modifies]()
    return MODIFIER(text=condition.label, sign=sign, amount=size, what=what)


def effect_fields(shown: Ability, unit: Text = ANY_UNIT) -> list[Field]:
    """What a condition does, and what ends it. `read` takes the answer."""
    amount = amount_field("amount", Text("By how much"), shown.amount, unsigned="")
    amount.conditional = True
    amount.help = Text("A number or dice with a sign, such as +2 or -1d4.")
    health = Choice("health", Text("Health, each {unit}", unit=unit), shows=("amount",))
    lasting = Text(
        "0 is no limit. The present {unit} counts as the first, unless it is too late for that.",
        unit=unit,
    )
    check = Text("A check, each {unit}", unit=unit)
    ends = (
        Choice("time", Text("Time alone")),
        Choice("harm", Text("Harm")),
        Choice("check", check, shows=("needs", "check_name", "harm_too")),
    )
    return [
        FlagField("stops", Text("The figure cannot act"), shown.stops),
        FlagField("pins", Text("The figure cannot leave its place"), shown.pins),
        ChoiceField("modifies", Text("It changes"), shown.modifies, lambda: [*_ROLLS, health]),
        amount,
        ChoiceField("ends_on", Text("What ends it"), shown.ends_on, lambda: ends),
        NumberField(
            "needs",
            Text("The check needs"),
            shown.needs,
            maximum=MAX_NEEDED,
            help=Text("0 is the rule set's usual number."),
            conditional=True,
        ),
        FlagField("harm_too", Text("Harm ends it too"), shown.harm_too, conditional=True),
        NumberField("duration", Text("Duration"), shown.duration, 0, MAX_DURATION, help=lasting),
    ]


def check_name_field(shown: str, usual: Sequence[Text] = ()) -> Field:
    """For a game whose `Reach` has `check_names`."""
    return TextField(
        "check_name",
        Text("The check adds the bonus for"),
        shown,
        MAX_CHECK_NAME,
        suggestions=[AppName(name.template) for name in usual],
        help=Text("As the stat blocks call it. Without one, the whole result is asked for."),
        conditional=True,
    )


def check_name_in(values: Values) -> str:
    return values.text("check_name") if "check_name" in values else ""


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
    by_check = values["ends_on"] == "check"
    return Condition(
        text,
        values.number("duration") or None,
        modifies=modifies,
        amount=amount,
        stops=values.flag("stops"),
        pins=values.flag("pins"),
        ends_on=values["ends_on"],
        harm_too=by_check and values.flag("harm_too"),
        needs=values.number("needs") if by_check else 0,
        check_name=check_name_in(values) if by_check else "",
    )


def inflict(draft: AnyDraft, figure: AnyFigure, condition: Condition) -> None:
    """Put on what a figure's deed leaves. Unlike the GM, a deed may have to wait its time (T9)."""
    holds = condition.stops or condition.pins
    if holds and draft.rules.conditions.simultaneous and draft.fight.phase == "running":
        condition = structs.replace(condition, is_setting_in=True)
    put_on(draft, figure, condition)


def put_on(draft: AnyDraft, figure: AnyFigure, condition: Condition) -> None:
    if len(figure.conditions) >= MAX_CONDITIONS:
        draft.log(NO_ROOM(figure=figure), gm_only=True)
        return
    line = BEGINS_UNSEEN if condition.secret else BEGINS
    words = described(condition, draft.fight.options.time_unit)
    draft.log(line(figure=figure, condition=words), gm_only=condition.secret)
    started = _started(draft, figure, condition)
    if condition.ends_on == "check" and _is_too_late(draft, figure, condition):
        started = structs.replace(started, last_checked=draft.fight.clock)
    draft.set_conditions(figure, (*figure.conditions, started))


def _is_too_late(draft: AnyDraft, bearer: AnyFigure, condition: Condition) -> bool:
    """Whether the bearer loses nothing by it in this round, and so gets no check yet."""
    if draft.fight.phase != "running":
        return False
    return condition.is_setting_in or draft.rules.has_had_turn(draft.fight, bearer)


def _started(draft: AnyDraft, bearer: AnyFigure, condition: Condition) -> Condition:
    """The condition as the bearer gets it, so that what is over of this round does not count."""
    fight = draft.fight
    if fight.phase != "running" or condition.remaining is None:
        return condition
    from_next_round = structs.replace(condition, last_counted=fight.clock)
    if condition.is_setting_in:
        return from_next_round
    if condition.turn_of:
        return from_next_round if _has_missed_its_moment(draft, condition) else condition
    if condition.modifies == "health":
        return from_next_round if fight.health_effects_in == fight.clock else condition
    if condition.modifies == "defence":
        foes = [one for one in fight.seen_by(PUBLIC) if one.side != bearer.side]
        is_late = any(draft.rules.has_had_turn(fight, foe) for foe in foes)
        return from_next_round if is_late else condition
    if draft.rules.has_had_turn(fight, bearer):
        return structs.replace(from_next_round, turn_of=bearer.id)
    return condition


def _has_missed_its_moment(draft: AnyDraft, condition: Condition) -> bool:
    fight, rules = draft.fight, draft.rules
    assert condition.turn_of
    if condition.at_start or condition.skips_present_turn:
        # During a hidden figure's turn, players can take another to be up.
        slots = [*rules.order(fight, GM_VIEWER), *rules.order(fight, PUBLIC)]
        if any(slot.state == "active" and condition.turn_of in slot.figures for slot in slots):
            return True
    return rules.has_had_turn(fight, fight.figures[condition.turn_of])


def end_those_of_the_absent(rules: AnyRuleSet, draft: AnyDraft) -> None:
    """A condition that a figure keeps up ends when that figure is out."""
    fight = draft.fight

    def ends(condition: Condition) -> bool:
        keeper = fight.figures.get(condition.kept_by or "")
        return keeper is not None and rules.is_out(fight, keeper)

    for figure in fight.figures.values():
        if figure.conditions:
            draft.end_conditions(figure, ends)


def symbol_of(condition: Condition) -> str:
    if condition.stops:
        return "🥱" if condition.is_setting_in else STOPPED_SYMBOL
    return "📌" if condition.pins else "✨"


def as_mark(rules: AnyRuleSet, fight: AnyFight, condition: Condition, viewer: Viewer) -> Text:
    """Only the GM gets to see a secret one, and must not take it for one to read aloud."""
    unit = fight.options.time_unit
    words = _with_modifier(condition, unit)
    # A piece has little room, so the rest of `described` is left to the log and to its symbol.
    end = None
    if condition.is_setting_in:
        end = _FROM_NEXT(unit=unit)
    elif condition.remaining is not None:
        end = _end_in_words(rules, fight, condition, viewer)
    if end is None:
        mark = Text("{text}", text=words)
    elif condition.modifies == "nothing":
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
