"""How new figures come into a fight: now or in reserve, on their own or as a player's allies."""

from collections.abc import Iterator, Mapping

from rules.basics.figures import GM, AnyFigure, Blueprint
from rules.basics.names import Label
from rules.basics.text import Refusal, Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import DRAWN, REWARD, WON, AnyDraft
from rules.engine.fields import Choice, ChoiceField, Field, NumberField
from rules.engine.fight import Absence, AnyFight, HeldEnd, Reserve
from rules.engine.mechanics import roster, sides
from rules.engine.mechanics.ending import Ruling, ask_the_gm
from rules.engine.prompts import Prompt
from rules.engine.tools import allies
from rules.engine.values import Values

RULE = "T4"
MAX_RESERVES = 20
LAST_ARRIVAL = 999

WAITS = Saying("reserve.waits", "In reserve, to arrive at {clock}: {count} × {name}.", RULE)
ARRIVE = Saying("reserve.arrives", "Now arriving: {figures}.", RULE)
RETURNS = Saying("figure.returns", "{figures} is back in the fight.", "T5")
DROPPED = Saying("reserve.dropped", "{count} × {name} will not come.", RULE)
SITS_OUT = Saying("figure.sits_out", "{figure} sits this fight out.", "T5")

_LATER = Text("Later, or as allies")


def fields(rules: AnyRuleSet, fight: AnyFight) -> list[Field]:
    """What is asked besides who the figures are."""
    later = [arrival_field(fight), *allies.summoning_fields(fight)]
    for field in later:
        field.section = _LATER
    return [*rules.entry_fields(fight, None), *later]


def arrival_field(fight: AnyFight) -> Field:
    when = Text(
        "The number of the {unit}. 0, or one that has begun, is now.", unit=fight.options.time_unit
    )
    return NumberField("arrives", Text("Arrival"), 0, 0, LAST_ARRIVAL, help=when)


def add(rules: AnyRuleSet, draft: AnyDraft, blueprint: Blueprint, values: Values) -> None:
    """`values` answer `fields`."""
    fight = draft.fight
    entry = {field.name: values[field.name] for field in rules.entry_fields(fight, None)}
    blueprint, stays = allies.as_summoned(fight, blueprint, values)
    arrives = values.number("arrives")
    blueprint = sides.unite_foes(draft, blueprint, in_reserve=arrives > fight.clock)
    if arrives <= fight.clock:
        line = allies.SUMMONED if allies.are_summoned(values) else roster.ADDED
        allies.limit_stay(fight, roster.add(rules, draft, blueprint, entry, line=line), stays)
        return
    roster.require_room(fight, blueprint.count)
    blueprint = roster.as_named_here(draft, blueprint)
    _keep(draft, Reserve(draft.new_id(), blueprint, entry, arrives, stays))
    draft.log(WAITS(clock=arrives, count=blueprint.count, name=blueprint.name_label), gm_only=True)


def sit_out(rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure) -> None:
    """The figure leaves the board, and waits among the reserves until the GM calls it."""
    fight = draft.fight
    entry = {field.name: field.default for field in rules.entry_fields(fight, figure)}
    # Before the fight begins, players have seen no numbers, and a name's count starts again.
    number = 0 if fight.phase == "setup" else figure.number
    # Nobody can keep a condition up on one who is away.
    lasting = tuple(one for one in figure.conditions if not one.kept_by)
    absence = Absence(
        figure.id, number, figure.uses, figure.hits_dealt, figure.hits_taken, figure.loan, lasting
    )
    _keep(draft, Reserve(figure.id, roster.blueprint_of(figure), entry, absence=absence))
    roster.remove(rules, draft, figure, SITS_OUT(figure=figure))


def hold_the_end(draft: AnyDraft) -> None:
    """Take back an end that the rules have reached, if reserves could still change it.

    The rule set reaches it anew after every change, for as long as it still holds.
    """
    fight = draft.fight
    if not fight.challengers(fight.winner):
        return
    fight.held_end = HeldEnd(fight.winner)
    fight.phase = "running"
    fight.winner = None
    of_the_end = WON.kind, DRAWN.kind, REWARD.kind
    draft.events = [one for one in draft.events if one.line.kind not in of_the_end]
    draft.pause()


def required(rules: AnyRuleSet, fight: AnyFight) -> Prompt | None:
    """While this is open, the fight waits for nothing else."""
    if fight.held_end:
        return _last_call_prompt(rules, fight, fight.held_end)
    due = [reserve for reserve in fight.reserves if 0 < reserve.arrives <= fight.clock]
    return _arrival_prompt(rules, fight, due) if due else None


def optional(rules: AnyRuleSet, fight: AnyFight) -> Iterator[Prompt]:
    for reserve in fight.reserves:
        yield _reserve_prompt(rules, reserve)


def _keep(draft: AnyDraft, reserve: Reserve) -> None:
    if len(draft.fight.reserves) >= MAX_RESERVES:
        raise Refusal(Text("An encounter has at most {limit} reserves.", limit=MAX_RESERVES))
    draft.fight.reserves.append(reserve)


def valid_entry(
    rules: AnyRuleSet, fight: AnyFight, wanted: Mapping[str, object]
) -> dict[str, object]:
    entry = {}
    for field in rules.entry_fields(fight, None):
        try:
            entry[field.name] = field.read(wanted.get(field.name, field.default))
        except Refusal:
            # Its place may have been removed since. It then arrives at the usual one.
            continue
    return entry


def bring(rules: AnyRuleSet, draft: AnyDraft, reserve: Reserve) -> None:
    fight = draft.fight
    fight.reserves.remove(reserve)
    entry = valid_entry(rules, fight, reserve.entry)
    absence = reserve.absence
    line = RETURNS if absence else ARRIVE
    figures = roster.add(rules, draft, reserve.blueprint, entry, returning=absence, line=line)
    allies.limit_stay(fight, figures, reserve.stays)


def drop(draft: AnyDraft, reserve: Reserve) -> None:
    blueprint = reserve.blueprint
    draft.fight.reserves.remove(reserve)
    draft.log(DROPPED(count=blueprint.count, name=blueprint.name_label), gm_only=True)


def named(reserve: Reserve) -> Text | Label:
    blueprint = reserve.blueprint
    if blueprint.count == 1:
        return blueprint.name_label
    return Text("{count} × {name}", count=blueprint.count, name=blueprint.name_label)


def _arrival_prompt(rules: AnyRuleSet, fight: AnyFight, due: list[Reserve]) -> Prompt:
    def wait(draft: AnyDraft) -> None:
        for reserve in due:
            reserve.arrives = fight.clock + 1

    rulings = {
        "bring": _bringing(rules, due),
        "wait": Ruling(Text("Not yet: ask me again next time"), wait, Text("Keep them waiting")),
    }
    title = Text("Due to arrive: {reserves}", reserves=[named(reserve) for reserve in due])
    return _ask_about(fight, due, "reserves", title, rulings)


def _last_call_prompt(rules: AnyRuleSet, fight: AnyFight, end: HeldEnd) -> Prompt:
    waiting = fight.challengers(end.winner)
    first = min((reserve.arrives for reserve in waiting), default=0)

    def call_off(draft: AnyDraft) -> None:
        # With nobody left to wait for, the rules end the fight in their own way.
        fight.reserves = [reserve for reserve in fight.reserves if reserve not in waiting]

    rulings = {
        "bring": _bringing(rules, [reserve for reserve in waiting if reserve.arrives == first]),
        "end": Ruling(Text("End the fight"), call_off),
    }
    names = [named(reserve) for reserve in waiting]
    title = Text("The fight would end. Yet to arrive: {reserves}", reserves=names)
    return _ask_about(fight, waiting, "last_reserves", title, rulings)


def _bringing(rules: AnyRuleSet, reserves: list[Reserve]) -> Ruling:
    def bring_all(draft: AnyDraft) -> None:
        for reserve in reserves:
            bring(rules, draft, reserve)

    return Ruling(Text("Bring them in"), bring_all)


def _ask_about(
    fight: AnyFight, reserves: list[Reserve], kind: str, title: Text, rulings: dict[str, Ruling]
) -> Prompt:
    prompt = ask_the_gm(kind, title, RULE, rulings)
    prompt.about = str(fight.clock)
    prompt.basis = [reserve.id for reserve in reserves]
    return prompt


def _reserve_prompt(rules: AnyRuleSet, reserve: Reserve) -> Prompt:
    choices = [
        Choice("wait", Text("Keep them waiting"), shows=("arrives",)),
        Choice("bring", Text("Bring them in now")),
        Choice("drop", Text("They will not come")),
    ]

    def fields() -> list[Field]:
        if not reserve.arrives:
            return []
        when = NumberField("arrives", Text("Arrival"), reserve.arrives, 1, LAST_ARRIVAL)
        when.maximum = max(LAST_ARRIVAL, reserve.arrives)
        when.conditional = True
        return [ChoiceField("answer", Text("What now?"), "wait", lambda: choices), when]

    def resolve(draft: AnyDraft, values: Values) -> None:
        answer = values.text("answer") if reserve.arrives else "bring"
        facts = {"count": reserve.blueprint.count, "name": reserve.blueprint.name_label}
        if answer == "bring":
            bring(rules, draft, reserve)
        elif answer == "drop":
            drop(draft, reserve)
        elif values.number("arrives") != reserve.arrives:
            reserve.arrives = values.number("arrives")
            draft.log(WAITS(clock=reserve.arrives, **facts), gm_only=True)

    if reserve.arrives:
        clock = rules.clock_name(reserve.arrives)
        title = Text("{clock}: {reserve}", clock=clock, reserve=named(reserve))
    else:
        title = Text("Bring {name} back in", name=reserve.blueprint.name_label)
    return Prompt("reserve", GM, title, resolve, fields, about=reserve.id, place="plans", rule=RULE)
