"""What each parry needs, and the parries themselves (M11, M12, M30)."""

from collections.abc import Iterator, Sequence

from rules.dice import Roll
from rules.engine.events import Sum
from rules.engine.fields import Field
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import Viewer
from rules.melee.display import chances
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import exchange_key, plays_itself
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft, Result
from rules.text import Saying, Text

HOLDS = Saying("melee.parry.holds", "{target} parries {attacker}.", "M11")
FAILS = Saying("melee.parry.fails", "{target} fails to parry {attacker}.", "M11")
AGAINST = Saying("melee.working.parry", "Parry {check} against {needed}")


def needed_parries(groups: Sequence[Sequence[int | None]]) -> list[list[int | None]]:
    """The parry that each attack needs. Groups are in parry order, and None is a miss.

    Each group's highest attack is carried over to all blows of the groups after it.
    """
    needed, carry = [], 0
    for attacks in groups:
        needed.append([None if attack is None else attack + carry for attack in attacks])
        carry += max((attack for attack in attacks if attack is not None), default=0)
    return needed


def work_out(engagement: Engagement) -> None:
    """Put the blows in parry order and note what each needs. Later changes of order miss them."""
    by_attacker = {blow.attacker: blow for blow in engagement.blows}
    of_the_many = [by_attacker[one] for one in engagement.many if one in by_attacker]
    rounds = [
        [blow for blow in of_the_many if blow.attacker in group.members]
        for group in engagement.ordered_groups
    ]
    own = [by_attacker[engagement.lone]] if engagement.lone in by_attacker else []
    engagement.blows = own + [blow for blows in rounds for blow in blows]
    _set_needed([own])
    _set_needed(rounds)


def _set_needed(rounds: Sequence[Sequence[Blow]]) -> None:
    attacks = [
        [blow.attack.total if blow.on_target and blow.parryable else None for blow in blows]
        for blows in rounds
    ]
    carry: tuple[int, ...] = ()
    secret = False
    for blows, needs in zip(rounds, needed_parries(attacks), strict=True):
        for blow, need in zip(blows, needs, strict=True):
            blow.needed = None if need is None else Result(need, secret or blow.attack.secret)
            blow.carry = carry
        if counted := [blow.attack for blow in blows if blow.needed]:
            carry += (max(attack.total for attack in counted),)
            secret = secret or any(attack.secret for attack in counted)


def needed_sum(blow: Blow) -> Text | int:
    """`1400 + 1500 = 2900`, or the bare attack where nothing is carried."""
    assert blow.needed
    if not blow.carry:
        return blow.needed.total
    return checks.ROLLED(sum=Sum(blow.attack.total, *blow.carry), total=blow.needed.total)


def due(engagement: Engagement) -> list[Blow]:
    return [blow for blow in engagement.blows if blow.needed and not blow.parry]


def prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    waiting = due(engagement)
    for target in dict.fromkeys(blow.target for blow in waiting):
        blows = [blow for blow in waiting if blow.target == target]
        yield _prompt(fight, engagement, fight.figures[target], blows)


def _prompt(fight: Melee, engagement: Engagement, target: Fighter, blows: list[Blow]) -> Prompt:
    def fields() -> list[Field]:
        viewer = Viewer(target.mover)
        return [
            checks.roll_field(fight, blow.attacker, *_demand(fight, viewer, blow)) for blow in blows
        ]

    def notes() -> list[Text]:
        roll = checks.dice_hint(checks.parry(fight, target))
        return [Text("For each blow: {roll}", roll=roll)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        for blow in blows:
            _parry(draft, target, blow, values.roll(blow.attacker))

    return Prompt(
        "parry",
        target.mover,
        Text("{figure} parries", figure=target),
        resolve,
        fields,
        figure=target.id,
        about=exchange_key(fight, engagement),
        notes=notes,
        submit=Text("Parry now"),
        rule="M11",
        basis=[blow.needed for blow in blows if blow.needed and not blow.needed.secret],
        auto=plays_itself(fight, target),
    )


def _demand(fight: Melee, viewer: Viewer, blow: Blow) -> tuple[object, Text | None]:
    """The label of a parry's field, and its carry and chance."""
    attacker = fight.figures[blow.attacker]
    if not (blow.needed and chances.may_read(viewer, blow.needed)):
        return attacker, None
    hints: list[object] = [Sum(blow.attack.total, *blow.carry)] if blow.carry else []
    if chance := chances.parry_holds(fight, viewer, blow):
        hints.append(Text("holds {chance}", chance=chance))
    label = Text("{attacker}: needs {needed}", attacker=attacker, needed=blow.needed.total)
    return label, Text("{hints}", hints=hints) if hints else None


def _parry(draft: MeleeDraft, target: Fighter, blow: Blow, roll: Roll) -> None:
    fight = draft.fight
    assert blow.needed
    check = checks.parry(fight, target)
    blow.parry = checks.result_of(fight, target, check, roll)
    blow.breaks = blow.parry.total >= blow.needed.total + fight.options.break_margin
    if draft.silent:
        return
    draft.log(
        (HOLDS if blow.parried else FAILS)(target=target, attacker=fight.figures[blow.attacker]),
        AGAINST(check=checks.working(check, roll), needed=needed_sum(blow)),
        secret=blow.parry.secret or blow.needed.secret,
    )
