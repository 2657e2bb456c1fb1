"""Where the options leave it to the GM: which blows hit, what they do, which series break."""

from rules.engine.fields import Choice, ChoicesField, Field
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee import parry
from rules.melee.mechanics.fighters import exchange_key
from rules.melee.mechanics.harm import conclude_exchange, harm_field
from rules.melee.moves.blows import MISSES
from rules.melee.state import Blow, Engagement, Melee, MeleeDraft
from rules.text import Text


def _blow_choices(fight: Melee, blows: list[Blow]) -> list[Choice]:
    """A fighter strikes once in a second, so his id names his blow."""
    return [
        Choice(
            blow.attacker,
            fight.figures[blow.attacker],
            detail=Text("Attack {total}", total=blow.attack.total),
        )
        for blow in blows
    ]


def on_target_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    blows = engagement.blows

    def fields() -> list[Field]:
        default = [blow.attacker for blow in blows if blow.on_target]
        return [
            ChoicesField(
                "on_target", Text("On target"), default, lambda: _blow_choices(fight, blows)
            )
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        engagement.step = "parry"
        for blow in blows:
            blow.on_target = blow.attacker in values.picks("on_target")
            if not blow.on_target:
                attacker, target = fight.figures[blow.attacker], fight.figures[blow.target]
                draft.log(MISSES(attacker=attacker, target=target))
        parry.work_out(engagement)

    return Prompt(
        "judge_blows",
        GM,
        Text("Which blows would hit? ({figure})", figure=fight.figures[engagement.lone]),
        resolve,
        fields,
        about=exchange_key(fight, engagement),
        rule="M9",
    )


def needs_verdict(fight: Melee, engagement: Engagement) -> bool:
    return bool(_to_harm(fight, engagement) or _to_break(fight, engagement))


def verdict_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    landed, parried = _to_harm(fight, engagement), _to_break(fight, engagement)

    def fields() -> list[Field]:
        asked: list[Field] = [harm_field(fight, blow.attacker, blow) for blow in landed]
        if parried:
            label, broken = Text("Series broken"), [one.attacker for one in parried if one.breaks]
            asked.append(
                ChoicesField("broken", label, broken, lambda: _blow_choices(fight, parried))
            )
        return asked

    def resolve(draft: MeleeDraft, values: Values) -> None:
        for blow in parried:
            blow.breaks = blow.attacker in values.picks("broken")
        conclude_exchange(
            draft, engagement, {one.attacker: values.number(one.attacker) for one in landed}
        )

    return Prompt(
        "verdict",
        GM,
        Text("What came of the blows? ({figure})", figure=fight.figures[engagement.lone]),
        resolve,
        fields,
        about=exchange_key(fight, engagement),
        rule="M28",
    )


def _to_harm(fight: Melee, engagement: Engagement) -> list[Blow]:
    return [blow for blow in engagement.blows if blow.lands] if fight.options.typed_harm else []


def _to_break(fight: Melee, engagement: Engagement) -> list[Blow]:
    if not fight.options.typed_breaks:
        return []
    return [one for one in engagement.blows if one.parried and one.attacker in engagement.series]
