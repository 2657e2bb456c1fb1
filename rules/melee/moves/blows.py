"""Rolling blows, and who strikes besides the lone fighter (M9, M13, M15, M18)."""

from collections.abc import Iterator

from rules.dice import Roll
from rules.engine.fields import Choice, ChoiceField, Field, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.melee.display import chances
from rules.melee.flow import facing
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import batch_by_prompt, exchange_key
from rules.melee.mechanics.positions import position_of
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft
from rules.text import Saying, Text

STRIKES = Saying("melee.blow.strikes", "{attacker} strikes at {target}.", "M9")
FROM_BEHIND = Saying("melee.blow.behind", "{attacker} strikes {target} from behind.", "M15")
MISSES = Saying("melee.blow.misses", "{attacker} misses {target}.", "M9")
ATTACK = Saying("melee.working.attack", "Attack {check}")
FALLS_SHORT = Saying("melee.working.miss", "Attack {check}, below {threshold}")
BREAKS_AWAY = Saying("melee.blow.breaks_away", "{figure} breaks away.", "M18")

_STRIKE = Text("Strike")


def attack_field(fight: Melee, name: str, label: object, attacker: Fighter) -> RollField:
    hint = checks.dice_hint(checks.attack(fight, attacker))
    if chance := chances.on_target(fight, attacker):
        hint = Text("{roll} · on target {chance}", roll=hint, chance=chance)
    return checks.roll_field(fight, name, label, hint)


def strike(
    draft: MeleeDraft, attacker: Fighter, target: Fighter, roll: Roll, *, parryable: bool = True
) -> Blow:
    options, sheet = draft.fight.options, attacker.sheet
    check = checks.attack(draft.fight, attacker)
    attack = checks.result_of(draft.fight, attacker, check, roll)
    on_target = attack.total >= options.hit_threshold
    if not draft.silent:
        rolled = checks.working(check, roll)
        if on_target or options.typed_hits:
            saying, working = STRIKES if parryable else FROM_BEHIND, ATTACK(check=rolled)
        else:
            saying, working = MISSES, FALLS_SHORT(check=rolled, threshold=options.hit_threshold)
        draft.log(saying(attacker=attacker, target=target), working, uses=[attacker])
    return Blow(attacker.id, target.id, attack, sheet.force, on_target, parryable)


def due_striker_ids(fight: Melee, engagement: Engagement) -> list[str]:
    """Those of the many who have yet to strike in this second."""
    if engagement.initiative == "many":
        due = {one for one, left in engagement.series.items() if left}
    elif engagement.lone in engagement.fleeing and fight.options.parting_blows:
        due = set(engagement.places)
    elif engagement.exposed and len(engagement.groups) > facing.IN_FRONT:
        behind = (one for group in facing.at_back(engagement) for one in group.members)
        due = set(engagement.places).intersection(behind)
    else:
        return []
    return [one for one in engagement.many if one in due and one not in engagement.acted]


def prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    for seat, figure, striking in batch_by_prompt(fight, due_striker_ids(fight, engagement)):
        yield _prompt(fight, engagement, seat, figure, striking)


def _prompt(
    fight: Melee, engagement: Engagement, seat: str, figure: str, striking: list[Fighter]
) -> Prompt:
    lone = fight.figures[engagement.lone]
    in_series = engagement.initiative == "many"

    def fields() -> list[Field]:
        rolls: list[Field] = [attack_field(fight, one.id, one, one) for one in striking]
        if not (figure and in_series):
            return rolls
        away = Text("Your allies cover you; you leave the fight.")
        actions = [Choice("strike", _STRIKE), Choice("flee", Text("Flee"), detail=away, rare=True)]
        return [ChoiceField("action", Text("What now"), "strike", lambda: actions), *rolls]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        engagement.acted += [one.id for one in striking]
        if "action" in values and values.text("action") == "flee":
            engagement.fleeing.append(figure)
            draft.log(BREAKS_AWAY(figure=fight.figures[figure]))
            return
        covered = lone.id not in engagement.fleeing and position_of(fight.state, lone.id)
        for one in striking:
            roll = values.roll(one.id)
            blow = strike(draft, one, lone, roll, parryable=in_series or bool(covered))
            engagement.blows.append(blow)

    return Prompt(
        "blows",
        seat,
        Text("Attack on {figure}", figure=lone),
        resolve,
        fields,
        figure=figure,
        about=exchange_key(fight, engagement),
        submit=_STRIKE,
        rule="M9",
        auto=not figure,
    )
