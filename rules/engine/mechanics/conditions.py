"""Conditions on figures: how they are described, put on and worded. `durations` counts them."""

from msgspec import structs

from rules.basics import amounts
from rules.basics.abilities import Ability
from rules.basics.figures import GM_VIEWER, PUBLIC, AnyFigure, Condition, Viewer
from rules.basics.names import Label
from rules.basics.text import Refusal, Saying, Text, counted
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import amount_field
from rules.engine.fields import (
    Choice,
    ChoiceField,
    Field,
    NumberField,
)
from rules.engine.fight import ANY_UNIT, AnyFight
from rules.engine.values import Values

MAX_CONDITIONS = 12
MAX_DURATION = 999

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
_ROLLS = (
    Choice("nothing", Text("Nothing")),
    Choice("attack", Text("Attack rolls"), shows=("amount",)),
    Choice("defence", Text("Defence"), shows=("amount",)),
    Choice("damage", Text("Damage"), shows=("amount",)),
    Choice("checks", Text("All checks"), shows=("amount",)),
)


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
    figure.conditions += (_started(draft, figure, condition),)
    line = BEGINS_UNSEEN if condition.secret else BEGINS
    words = described(condition, draft.fight.options.time_unit)
    draft.log(line(figure=figure, condition=words), gm_only=condition.secret)


def _started(draft: AnyDraft, bearer: AnyFigure, condition: Condition) -> Condition:
    """The condition as the bearer gets it, so that what is over of this round does not count."""
    fight = draft.fight
    if fight.phase != "running" or condition.remaining is None:
        return condition
    from_next_round = structs.replace(condition, last_counted=fight.clock)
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
