"""The form in which an ability is written, and the same form as a line of a roster."""

import shlex
from collections.abc import Mapping, Sequence

from msgspec import structs

from rules.basics.abilities import Ability
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import (
    Choice,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    TextField,
    with_app_names,
)
from rules.engine.fight import ANY_UNIT
from rules.engine.mechanics.abilities import outcome
from rules.engine.mechanics.conditions import check_name_field
from rules.engine.values import Values

MAX_ABILITIES = 8
MAX_NAME = 40
MAX_WORDS = 120
MAX_TARGETS = 20
MAX_RANGE = 9
MAX_USES = 99

BLANK = Ability(name="")

_WORDS_ALONE = Text("With no harm, healing or condition below, the GM decides what it does.")
_FLAG_WORDS = {"yes": True, "ja": True, "true": True, "no": False, "nein": False, "false": False}
_AIMED = ("affects", "range")
_CHECKED = ("needs", "check_name")
_TARGETS = (
    Choice("self", Text("Oneself")),
    Choice("one", Text("One figure"), shows=_AIMED),
    Choice("several", Text("Several figures"), shows=(*_AIMED, "most")),
    Choice("area", Text("A whole area"), shows=_AIMED),
)
_AFFECTS = (
    Choice("fitting", Text("Whom it suits"), detail=Text("allies if it helps, foes if it harms")),
    Choice("foes", Text("Foes")),
    Choice("allies", Text("Allies")),
    Choice("everyone", Text("Both")),
)
_CHECKS = (
    Choice("none", Text("No check")),
    Choice("user", Text("The user must succeed"), shows=_CHECKED),
    Choice("halves", Text("Each target: success halves it"), shows=_CHECKED),
    Choice("avoids", Text("Each target: success avoids it"), shows=_CHECKED),
)
_PER = (Choice("fight", Text("In each fight")), Choice("rest", Text("Until a rest")))


def fields(shown: Ability, unit: Text = ANY_UNIT) -> list[Field]:
    asked: list[Field] = [
        TextField("name", Text("Name"), shown.name, MAX_NAME, blank=False),
        TextField("words", Text("In words"), shown.words, MAX_WORDS, help=_WORDS_ALONE),
        ChoiceField("targets", Text("Used on"), shown.targets, lambda: _TARGETS),
        ChoiceField("affects", Text("It affects"), shown.affects, lambda: _AFFECTS),
        NumberField("most", Text("At most so many"), shown.most, 2, MAX_TARGETS),
        NumberField("range", Text("Range"), shown.range, 0, MAX_RANGE),
        ChoiceField("check", Text("Check"), shown.check, lambda: _CHECKS),
        *outcome.fields(shown, unit),
        NumberField("uses", Text("Uses"), shown.uses, 0, MAX_USES, help=Text("0 is no limit.")),
        ChoiceField("per", Text("These uses count"), shown.per, lambda: _PER),
    ]
    for field in asked:
        if field.name in (*_AIMED, "most"):
            field.conditional = True
    return with_app_names(asked, shown.app_names)


def fields_for(rules: AnyRuleSet, abilities: Sequence[Ability], index: int) -> list[Field]:
    """The form for one of a figure's abilities, or for a new one if `index` is past the last."""
    is_new = index >= len(abilities)
    shown = BLANK if is_new else abilities[index]
    asked = fields(shown, rules.options_type.time_unit)
    if rules.reach.check_names:
        asked.append(check_name_field(shown.check_name, rules.reach.check_names))
    if not is_new:
        asked.append(FlagField("delete", Text("Delete this ability")))
    return asked


def revised(abilities: Sequence[Ability], index: int, values: Values) -> tuple[Ability, ...]:
    """A figure's abilities after an answer to `fields_for`."""
    before, after = abilities[:index], abilities[index + 1 :]
    if "delete" in values and values.flag("delete"):
        return (*before, *after)
    if index < len(abilities):
        edited = _with_key(_answered(abilities[index], values), abilities[index].key)
    else:
        edited = _with_unused_key(_answered(BLANK, values), abilities)
    return _checked((*before, edited, *after))


def with_added(abilities: Sequence[Ability], ability: Ability) -> tuple[Ability, ...]:
    if any(other.key == ability.key for other in abilities):
        ability = _with_unused_key(ability, abilities)
    return _checked((*abilities, ability))


def merged(
    present: tuple[Ability, ...], before: tuple[Ability, ...], after: tuple[Ability, ...]
) -> tuple[Ability, ...]:
    """Make the change from `before` to `after`, wherever the abilities are still as they were."""
    if present == before:
        return after
    old, new = ({one.key: one for one in abilities} for abilities in (before, after))
    result = {one.key: one for one in present}
    for key in old | new:
        if result.get(key) != old.get(key):
            continue
        if key in new:
            result[key] = new[key]
        else:
            del result[key]
    try:
        return _checked(tuple(result.values()))
    except Refusal:
        return present


def as_lines(abilities: Sequence[Ability]) -> str:
    """`name=Fireball targets=area health=-3d6`, with only what differs from a blank form."""
    lines = []
    for ability in abilities:
        parts = []
        for field in _line_fields():
            value = getattr(ability, field.name)
            if value != field.default:
                written = "yes" if value is True else str(value)
                parts.append(f"{field.name}={shlex.quote(written)}")
        lines.append(" ".join(parts))
    return "\n".join(lines)


def from_lines(text: str) -> tuple[Ability, ...]:
    abilities = []
    for line in filter(None, text.splitlines()):
        try:
            sent = dict(part.split("=", 1) for part in shlex.split(line))
        except ValueError:
            example = "name='Magic missile' health=-1d4 range=2"
            raise Refusal(Text("Write an ability like {example}", example=example)) from None
        abilities.append(_answered(BLANK, Values(_line_fields(), _with_flags(sent))))
    return _checked(tuple(abilities))


def _line_fields() -> list[Field]:
    return [*fields(BLANK), check_name_field("")]


def _with_flags(sent: Mapping[str, str]) -> dict[str, object]:
    """Any other word stays as it is, for its field to refuse."""
    values: dict[str, object] = dict(sent)
    for field in fields(BLANK):
        if isinstance(field, FlagField) and field.name in sent:
            values[field.name] = _FLAG_WORDS.get(sent[field.name].lower(), sent[field.name])
    return values


def lines_field() -> TextField:
    """The column of a roster."""
    return TextField(
        "ability_lines",
        Text("Ability lines"),
        maximum=MAX_ABILITIES * 1200,
        multiline=True,
        check=lambda text: as_lines(from_lines(text)),
    )


def _answered(shown: Ability, values: Values) -> Ability:
    names = ("name", "words", "targets", *_AIMED, "most", "check", "uses", "per")
    ability = structs.replace(shown, **{name: values[name] for name in names})
    ability = outcome.answered(ability, values)
    ability = structs.replace(ability, app_names=values.unedited(shown.app_names))
    if not ability.name:
        raise Refusal(Text("Give the ability a name."), field="name")
    if ability.is_words_alone and ability.check in ("halves", "avoids"):
        reason = Text("A check by the targets needs harm, healing or a condition to work against.")
        raise Refusal(reason, field="check")
    return ability


def _with_key(ability: Ability, key: str) -> Ability:
    return structs.replace(ability, first_name="" if key == ability.name else key)


def _with_unused_key(ability: Ability, others: Sequence[Ability]) -> Ability:
    """A new ability may take the name that another has given up, but not its spent uses."""
    taken = {other.key for other in others}
    key = ability.name
    while key in taken:
        key += "+"
    return _with_key(ability, key)


def _checked(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    if len(abilities) > MAX_ABILITIES:
        raise Refusal(Text("A figure has at most {limit} abilities.", limit=MAX_ABILITIES))
    if len({ability.name for ability in abilities}) < len(abilities):
        raise Refusal(Text("Two abilities of a figure cannot have the same name."), field="name")
    return abilities
