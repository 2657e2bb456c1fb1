"""An ability as one sentence. Lists read it out, and its form puts a control into each clause.

    Harms [several foes] for [2d6]; [a check halves it]; [twice] [a fight].

The controls' names say how `views.shortcuts.form_values` turns them into the form's fields.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from rules.basics import names
from rules.basics.abilities import Ability
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics.abilities.form import MAX_USES
from rules.engine.views.voice import Voice

_GAP = "\0"
_ALONE = Text("{control}", control=_GAP)
_AFTER_A_COMMA = Text(", {control}", control=_GAP)
_OF_A_CONDITION = ("text", "hold", "modifies", "lasting", "ends_on")
_NO_CONDITION = {
    "value.text": "",
    "value.modifies": "nothing",
    "value.ends_on": "time",
    "value.duration": 0,
    "flag.stops": "off",
    "flag.pins": "off",
}


class Option(NamedTuple):
    """It `shows` further clauses. One that is `quiet` goes without saying.

    A target gives way to its `opposite` when the GM picks the sign that it `turns_on`.
    """

    value: str
    label: Text
    is_picked: bool
    shows: Sequence[str] = ()
    quiet: bool = False
    opposite: str = ""
    turns_on: str = ""


class Clause(NamedTuple):
    """One control within its `pattern`: a menu of `options`, or else a box with a `text`.

    A `conditional` one is there only while a picked option shows its `field`.
    """

    field: str
    name: str
    label: Text
    pattern: Text = _ALONE
    options: Sequence[Option] = ()
    text: str = ""
    conditional: bool = True

    def around(self, say: Voice) -> list[str]:
        """The words before the control, and those after it."""
        return say(self.pattern).split(_GAP)


def parts(ability: Ability, rules: AnyRuleSet, say: Voice) -> list[list[Clause]]:
    """Semicolons stand between these."""
    return [
        list(_effect(ability, rules, say)),
        [_check(ability)],
        list(_condition(ability, rules, say)),
        list(_uses(ability)),
    ]


def in_words(ability: Ability, rules: AnyRuleSet, say: Voice) -> str:
    said = []
    shown: set[str] = set()
    for part in parts(ability, rules, say):
        words = ""
        for clause in part:
            if clause.conditional and clause.field not in shown:
                continue
            picked = next((option for option in clause.options if option.is_picked), None)
            shown.update(picked.shows if picked else ())
            if picked is None or not picked.quiet:
                before, after = clause.around(say)
                space = "" if before.startswith(",") else " "
                words += space + before + (say(picked.label) if picked else clause.text) + after
        if words:
            said.append(words.strip())
    if ability.is_words_alone:
        said.insert(1, say(Text("the GM decides")))
    return "; ".join(said) + "."


def _effect(ability: Ability, rules: AnyRuleSet, say: Voice) -> Iterator[Clause]:
    sign = ability.health[:1]
    deeds = [
        Option("-", Text("Harms"), sign == "-", ["health"]),
        Option("+", Text("Heals"), sign == "+", ["health"]),
        Option("", Text("Affects"), not sign),
    ]
    yield Clause("deed", "sign.health", Text("Harm or healing"), options=deeds, conditional=False)
    targets = list(_targets(ability, rules.reach.area_name))
    yield Clause("targets", "several.targets", Text("Used on"), options=targets, conditional=False)
    most = Text("(at most {control})", control=_GAP)
    yield Clause("most", "value.most", Text("At most so many"), most, text=str(ability.most))
    if ranges := rules.reach.ranges:
        # The game's last range stands for all that are longer.
        last = min(ability.range, len(ranges) - 1)
        options = []
        for number, label in enumerate(ranges):
            options.append(
                Option(str(ability.range if number == last else number), label, number == last)
            )
        yield Clause("range", "value.range", Text("Range"), options=options)
    amount = say.notation(ability.health[1:] or rules.ability_sizes.harm)
    pattern = Text("for {control}", control=_GAP)
    yield Clause("health", "value.health", Text("By how much"), pattern, text=amount)


def _targets(ability: Ability, area: Text) -> Iterator[Option]:
    labels = {
        ("one", "foes"): Text("one foe"),
        ("one", "allies"): Text("one ally"),
        ("one", "everyone"): Text("any one figure"),
        ("several", "foes"): Text("several foes"),
        ("several", "allies"): Text("several allies"),
        ("several", "everyone"): Text("several figures"),
        ("area", "foes"): Text("all foes {area}", area=area),
        ("area", "allies"): Text("all allies {area}", area=area),
        ("area", "everyone"): Text("everyone {area}", area=area),
    }

    def value(targets: str, affects: str) -> str:
        # An untouched sentence leaves an ability that is for "whom it suits" as it is.
        is_present = (targets, affects) == (ability.targets, ability.is_for)
        stored = ability.affects if is_present else affects
        return urlencode({"value.targets": targets, "value.affects": stored})

    yield Option("value.targets=self", Text("its user"), ability.targets == "self")
    for (targets, affects), label in labels.items():
        is_picked = (targets, affects) == (ability.targets, ability.is_for)
        shows = ["range", "most"] if targets == "several" else ["range"]
        option = Option(value(targets, affects), label, is_picked, shows)
        if affects == "foes":
            option = option._replace(opposite=value(targets, "allies"), turns_on="+")
        elif affects == "allies":
            option = option._replace(opposite=value(targets, "foes"), turns_on="-")
        yield option


def _check(ability: Ability) -> Clause:
    labels = {
        "none": Text("no check is needed"),
        "user": Text("the user has to pass a check"),
        "halves": Text("a check halves it"),
        "avoids": Text("a check avoids it"),
    }
    options = _options(labels.items(), ability.check)
    return Clause("check", "value.check", Text("Check"), options=options, conditional=False)


def _condition(ability: Ability, rules: AnyRuleSet, say: Voice) -> Iterator[Clause]:
    leaves = [
        Option(urlencode(_NO_CONDITION), Text("leaves no condition"), not ability.text, quiet=True),
        Option("", Text("leaves them"), bool(ability.text), _OF_A_CONDITION),
    ]
    label = Text("Condition that it leaves")
    yield Clause("leaves", "several.leaves", label, options=leaves, conditional=False)
    name = say(names.label(ability.app_names, "text", ability.text))
    pattern = Text("“{control}”", control=_GAP)
    yield Clause("text", "value.text", Text("Name of the condition"), pattern, text=name)

    holds = {
        "flag.stops=off&flag.pins=off": Text("but free to act"),
        "flag.stops=off&flag.pins=on": Text("and unable to move"),
        "flag.stops=on": Text("and unable to act"),
    }
    picked = list(holds)[2 if ability.stops else int(ability.pins)]
    yield Clause(
        "hold", "several.hold", Text("What it does"), options=_options(holds.items(), picked)
    )
    yield from _modifier(ability, rules, say)
    yield from _end(ability, rules, say)


def _modifier(ability: Ability, rules: AnyRuleSet, say: Voice) -> Iterator[Clause]:
    labels = {
        "nothing": Text("with rolls unchanged"),
        "attack": Text("with attacks"),
        "defence": Text("with defence"),
        "damage": Text("with damage"),
        "checks": Text("with all checks"),
        "health": Text("with health, each {unit},", unit=rules.options_type.time_unit),
    }
    rolls = _options(labels.items(), ability.modifies, shows=["direction", "amount"])
    yield Clause("modifies", "value.modifies", Text("It changes"), _AFTER_A_COMMA, rolls)
    is_raised = ability.amount.startswith("+")
    directions = [
        Option("-", Text("lowered"), not is_raised),
        Option("+", Text("raised"), is_raised),
    ]
    yield Clause("direction", "sign.amount", Text("Up or down"), options=directions)
    amount = say.notation(ability.amount[1:] or rules.ability_sizes.bonus)
    pattern = Text("by {control}", control=_GAP)
    yield Clause("amount", "value.amount", Text("By how much"), pattern, text=amount)


def _end(ability: Ability, rules: AnyRuleSet, say: Voice) -> Iterator[Clause]:
    lasting = [
        Option("value.duration=0", Text("with no time limit"), not ability.duration, quiet=True),
        Option("", Text("lasting"), bool(ability.duration), ["duration"]),
    ]
    yield Clause("lasting", "several.lasting", Text("Time limit"), _AFTER_A_COMMA, lasting)
    duration = ability.duration or rules.ability_sizes.duration
    one, many = say(rules.options_type.time_unit), say(rules.clock_unit)
    # The plural is a heading, and so has a capital even in English.
    unit = one if duration == 1 else (many.lower() if one.islower() else many)
    pattern = Text("{control} {unit}", control=_GAP, unit=unit)
    yield Clause("duration", "value.duration", Text("Duration"), pattern, text=str(duration))

    def end(ends_on: str, harm_too: bool) -> str:
        return urlencode({"value.ends_on": ends_on, "flag.harm_too": "on" if harm_too else "off"})

    labels = {
        end("time", False): Text("whatever happens"),
        end("harm", False): Text("until harmed"),
        end("check", False): Text("until a check succeeds"),
        end("check", True): Text("until harmed or a check succeeds"),
    }
    ends = _options(labels.items(), end(ability.ends_on, ability.harm_too))
    yield Clause("ends_on", "several.ends_on", Text("What ends it"), _AFTER_A_COMMA, ends)


def _uses(ability: Ability) -> Iterator[Clause]:
    labels = [Text("at will"), Text("once"), Text("twice")]
    labels += [Text("{count} times", count=count) for count in range(3, MAX_USES + 1)]
    uses = []
    for count, label in enumerate(labels):
        uses.append(Option(str(count), label, count == ability.uses, ["per"] if count else ()))
    yield Clause("uses", "value.uses", Text("Uses"), options=uses, conditional=False)
    per = [
        Option("fight", Text("a fight"), ability.per == "fight"),
        Option("rest", Text("between rests"), ability.per == "rest"),
    ]
    yield Clause("per", "value.per", Text("These uses count"), options=per)


def _options(
    labels: Iterable[tuple[str, Text]], picked: str, shows: Sequence[str] = ()
) -> list[Option]:
    """The first is the one that does nothing."""
    (first, first_label), *others = labels
    options = [Option(first, first_label, first == picked, quiet=True)]
    return options + [Option(value, label, value == picked, shows) for value, label in others]
