"""Playing on defaults: how far one step goes, and the GM's tool that plays a stretch as one."""

from collections.abc import Callable

from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fields import Choice, ChoiceField
from rules.engine.fight import AnyFight
from rules.engine.prompts import Prompt
from rules.engine.values import Values

RULE = "T5"
MAX_ANSWERS = 1000
MAX_WORK = 50_000
"""Answers times figures, since an answer takes longer in a crowd."""
MAX_EVENTS = 1000
"""A step is stored, loaded and told in one piece, and one answer can reach every figure."""

PLAYS_ON = Saying("play_on.begins", "The GM plays on, with everyone's default answers.", RULE)
IN_DANGER = Saying("play_on.danger", "Playing on stops: {figure} is in danger.", RULE)
ENOUGH = Saying("play_on.limit", "Playing on stops after {count} answers.", RULE)

_LONGER = (
    Choice(
        "danger",
        Text("A player figure is in danger"),
        detail=Text("it is harmed, and has half its health or less"),
    ),
    Choice("end", Text("The end of the fight")),
)


def has_room(draft: AnyDraft, answers: int) -> bool:
    """Whether a step that has taken so many answers by itself may take another."""
    most = min(MAX_ANSWERS, MAX_WORK // max(1, len(draft.fight.figures)))
    return answers < most and len(draft.events) < MAX_EVENTS


def prompt(rules: AnyRuleSet, fight: AnyFight, take_default: Callable[[AnyDraft], None]) -> Prompt:
    """`take_default` answers the first prompt that the fight waits for."""

    def resolve(draft: AnyDraft, values: Values) -> None:
        draft.log(PLAYS_ON())
        draft.plays_on = True
        _play_on(rules, draft, values.text("until"), take_default)
        draft.plays_on = False
        # The table gets to see where it has stopped.
        draft.pause()

    def stops() -> list[Choice]:
        this_one = Text("The end of this {unit}", unit=fight.options.time_unit)
        return [Choice("round", this_one), *_LONGER]

    def notes() -> list[Text]:
        how = Text("Everyone takes the default, and reserves come in. One undo takes it back.")
        left_out = rules.left_out(fight)
        return [how, left_out] if left_out else [how]

    return Prompt(
        "play_on",
        GM,
        Text("Play on"),
        resolve,
        lambda: [ChoiceField("until", Text("How far"), "end", stops)],
        notes=notes,
        submit=Text("Play on"),
        rule=RULE,
        slow=True,
    )


def _play_on(
    rules: AnyRuleSet, draft: AnyDraft, until: str, take_default: Callable[[AnyDraft], None]
) -> None:
    fight = draft.fight
    first_clock = fight.clock
    answers = 0
    while has_room(draft, answers):
        answers += 1
        watched = [one for one in fight.figures.values() if one.player and until == "danger"]
        before = [_harm_so_far(rules, fight, hero) for hero in watched]
        take_default(draft)
        if fight.phase != "running" or (until == "round" and fight.clock > first_clock):
            return
        for hero, earlier in zip(watched, before, strict=True):
            if hero.id in fight.figures and _is_in_danger(rules, fight, hero, earlier):
                draft.log(IN_DANGER(figure=hero))
                return
    draft.log(ENOUGH(count=answers))


def _harm_so_far(rules: AnyRuleSet, fight: AnyFight, hero: AnyFigure) -> tuple[int, int]:
    return rules.health_meter(fight, hero).value, hero.hits_taken


def _is_in_danger(
    rules: AnyRuleSet, fight: AnyFight, hero: AnyFigure, earlier: tuple[int, int]
) -> bool:
    meter = rules.health_meter(fight, hero)
    health, hits = earlier
    # At 0 there is no health left to lose, so a hit counts too.
    is_harmed = meter.value < health or (meter.value == 0 and hero.hits_taken > hits)
    return is_harmed and meter.value * 2 <= meter.maximum
