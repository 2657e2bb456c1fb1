"""An attacker who keeps striking without being asked, until something changes (M32)."""

from collections.abc import Iterator

from rules.api import Field, FlagField, Prompt, Text, Values
from rules.melee.mechanics.fighters import engagement_of, is_active
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft, Onslaught


def target_id(fight: Melee, engagement: Engagement, fighter: Fighter) -> str:
    """Whom he keeps striking at. It is empty if he has to be asked."""
    onslaught = fight.state.onslaughts.get(fighter.id)
    if onslaught and onslaught.as_they_were == _how_things_stand(fight, engagement, fighter):
        return onslaught.target
    return ""


def _how_things_stand(fight: Melee, engagement: Engagement, fighter: Fighter) -> list[str]:
    """All that could make him think again. A new series has newly formed groups."""
    things = [f"formed {engagement.formed}", f"condition {fighter.health.condition}"]
    for other in fight.figures.values():
        matters = other.side == fighter.side or other.id in engagement.fighters
        if matters and is_active(fight, other):
            things.append(f"{other.id} {other.is_stopped}")
    for call in fight.state.calls:
        if fighter.id in call.position.members:
            things.append("called")
    return things


def fields(fight: Melee, engagement: Engagement, fighter: Fighter) -> list[Field]:
    """The flag `keep_on`, if there is a further blow in his series. It waits for `Choice.shows`."""
    if fight.options.real_dice or engagement.series.get(fighter.id, 0) < 2:
        return []
    is_on = fight.app_rolls_for(fighter.mover) or bool(target_id(fight, engagement, fighter))
    label = Text("Keep striking until something changes")
    return [FlagField("keep_on", label, is_on, conditional=True)]


def note(
    fight: Melee, engagement: Engagement, fighter: Fighter, target: Fighter, values: Values
) -> None:
    """He has struck at the target, and the answer says whether he goes on so."""
    if "keep_on" in values and values.flag("keep_on"):
        things = _how_things_stand(fight, engagement, fighter)
        fight.state.onslaughts[fighter.id] = Onslaught(target.id, things)


def stop_prompts(fight: Melee) -> Iterator[Prompt]:
    for fighter in fight.named(fight.state.onslaughts):
        engagement = engagement_of(fight.state, fighter.id)
        has_series = engagement and engagement.series.get(fighter.id)
        if engagement and has_series and target_id(fight, engagement, fighter):
            yield _stop_prompt(fight, fighter)


def _stop_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        del fight.state.onslaughts[fighter.id]

    title = Text("Ask before the next blow")
    return Prompt(
        "stop_striking", fighter.mover, title, resolve, figure=fighter.id, place="question"
    )
