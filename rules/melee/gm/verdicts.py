"""Where the options leave it to the GM: which blows hit, what they do, which series break."""

from rules.api import GM, Choice, ChoicesField, Field, Prompt, Text, Values, verdicts
from rules.melee.mechanics.fighters import exchange_key
from rules.melee.mechanics.harm import conclude_exchange, harm_field
from rules.melee.moves.blows import MISSES
from rules.melee.state import Blow, Engagement, Melee, MeleeDraft


def _blows_field(
    fight: Melee, name: str, label: Text, blows: list[Blow], picked: list[Blow]
) -> ChoicesField:
    """A field to pick among blows. A fighter strikes once in a second, so his id names his blow."""

    def choices() -> list[Choice]:
        listed = []
        for blow in blows:
            detail = Text("Attack {total}", total=blow.attack.total)
            listed.append(
                Choice(
                    blow.attacker, fight.figures[blow.attacker], detail=detail, figure=blow.attacker
                )
            )
        return listed

    return ChoicesField(name, label, [blow.attacker for blow in picked], choices)


def unjudged_blows(engagement: Engagement) -> list[Blow]:
    """The blows that the GM has yet to judge. An overrule can add some to those that he has."""
    return [blow for blow in engagement.blows if not blow.judged and not blow.parry]


def on_target_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    """Ask the GM which blows are on target, before any of them is parried (M9)."""
    blows = unjudged_blows(engagement)

    def fields() -> list[Field]:
        on_target = [blow for blow in blows if blow.on_target]
        return [_blows_field(fight, "on_target", Text("On target"), blows, on_target)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        engagement.step = "parry"
        for blow in blows:
            blow.judged = True
            blow.on_target = blow.attacker in values.picks("on_target")
            if not blow.on_target:
                attacker = fight.figures[blow.attacker]
                target = fight.figures[blow.target]
                draft.log(MISSES(attacker=attacker, target=target))

    return Prompt(
        "judge_blows",
        GM,
        Text("Which blows would hit? ({figure})", figure=fight.figures[engagement.lone]),
        resolve,
        fields,
        about=exchange_key(fight, engagement),
        submit=Text("Confirm the hits"),
        rule="M9",
    )


def needs_verdict(fight: Melee, engagement: Engagement) -> bool:
    """Whether `verdict_prompt` has anything to ask."""
    return bool(_hits_to_judge(fight, engagement) or _parries_to_judge(fight, engagement))


def verdict_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    """Ask the GM for the harm of each hit (M28), and which parries break a series (M12)."""
    landed = _hits_to_judge(fight, engagement)
    parried = _parries_to_judge(fight, engagement)

    def fields() -> list[Field]:
        asked: list[Field] = [harm_field(fight, blow.attacker, blow) for blow in landed]
        if parried:
            broken = [blow for blow in parried if blow.breaks]
            asked.append(_blows_field(fight, "broken", Text("Series broken"), parried, broken))
        return asked

    def resolve(draft: MeleeDraft, values: Values) -> None:
        for blow in parried:
            blow.breaks = blow.attacker in values.picks("broken")
        typed_harm = {blow.attacker: values.number(blow.attacker) for blow in landed}
        conclude_exchange(draft, engagement, typed_harm)

    return Prompt(
        "verdict",
        GM,
        Text("What came of the blows? ({figure})", figure=fight.figures[engagement.lone]),
        resolve,
        fields,
        about=exchange_key(fight, engagement),
        submit=verdicts.GIVE_VERDICT,
        rule="M28",
    )


def _hits_to_judge(fight: Melee, engagement: Engagement) -> list[Blow]:
    """The blows whose harm the GM types."""
    if not fight.options.typed_harm:
        return []
    return [blow for blow in engagement.blows if blow.lands]


def _parries_to_judge(fight: Melee, engagement: Engagement) -> list[Blow]:
    """The parried blows of which the GM says whether they break their attacker's series."""
    if not fight.options.typed_breaks:
        return []
    return [
        blow for blow in engagement.blows if blow.parried and blow.attacker in engagement.series
    ]
