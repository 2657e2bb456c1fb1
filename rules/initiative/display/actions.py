"""What `5e` puts before a figure's stat block, as assets/actions.html draws it."""

from msgspec import Struct

from rules.api import Offer, Reach, Text, Viewer
from rules.initiative.fifth import acting, d20, defaults, pasting, turn_options, words
from rules.initiative.fifth.block import Action
from rules.initiative.fifth.figures import block_of, can_act, is_up
from rules.initiative.state import Fight, Figure

_MOST_CHANCES = 30
"""In a larger crowd, the further foes get none."""


class Row(Struct):
    """`chances` has one for each of the `modes`, by the id of the target."""

    value: str
    name: object
    summary: Text | None
    closed: Text | None
    section: str = "action"
    is_spell_alone: bool = False
    """Nothing is known of it but its name, and what it spends."""
    left_to_gm: str = ""
    uses: str = ""
    is_proposed: bool = False
    takes_several: bool = False
    target: str = ""
    chances: dict[str, list[Text]] = {}


class SaveView(Struct):
    stat: str
    name: Text
    bonus: str


class Actions(Struct):
    is_running: bool
    against: Text | None
    """Whom its next attack goes for while nobody is selected."""
    modes: list[tuple[str, object]]
    multiattack: Text | None
    progress: Text | None
    rows: list[Row]
    saves: list[SaveView]
    guards: list[Text]


def actions(reach: Reach, fight: Fight, figure: Figure, viewer: Viewer) -> Actions:
    block = block_of(figure)
    is_its_turn = is_up(fight, figure)
    proposed = defaults.next_action(fight, figure) if is_its_turn and can_act(figure) else None
    rows = []
    for value, action in turn_options.offered(figure).items():
        rows.append(_row(fight, figure, viewer, value, action, is_proposed=action is proposed))
    for choice in Offer(reach, fight, figure).choices():
        closed = choice.closed.reason if choice.closed else None
        rows.append(Row(choice.value, choice.label, choice.detail, closed))
    made, total, _ = defaults.multiattack(fight, figure)
    against = defaults.ranked_foes(fight, figure)[:1]
    saves = []
    for stat, name in words.STATS.items():
        if stat in block.saves:
            saves.append(SaveView(stat, name, words.signed(block.saves[stat])))
    return Actions(
        is_running=fight.phase == "running",
        against=Text("{text}", text=against) if against else None,
        modes=[(mode.value, mode.label) for mode in d20.MODES],
        multiattack=Text("{text}", text=pasting.multiattack(block)) if total else None,
        progress=Text("{made} of {total} made", made=made, total=total) if is_its_turn else None,
        rows=rows,
        saves=saves,
        guards=list(pasting.guards(block)),
    )


def _row(
    fight: Fight, figure: Figure, viewer: Viewer, value: str, action: Action, *, is_proposed: bool
) -> Row:
    closed = acting.objection(fight, figure, action)
    takes_several = action.is_understood and not action.attack and action.targets != 1
    chances = {}
    if viewer.is_gm and not closed and not takes_several and (action.attack or action.save):
        for target in defaults.foes(fight, figure)[:_MOST_CHANCES]:
            odds = [
                turn_options.chance(fight, viewer, figure, action, target, one.value)
                for one in d20.MODES
            ]
            if all(odds) and action.attack:
                chances[target.id] = [Text("hits {chance}", chance=chance) for chance in odds]
            elif all(odds):
                chances[target.id] = [Text("works {chance}", chance=chance) for chance in odds]
    targets = [] if takes_several else defaults.targets(fight, figure, action)
    uses = turn_options.uses_left(figure, action)
    if action.section == "legendary" and action.cost > 1:
        uses = "●" * action.cost
    return Row(
        value,
        action.name,
        words.summary(action),
        closed.reason if closed else None,
        action.section,
        action.is_spell and not action.is_understood,
        action.left_to_gm if action.is_understood else action.text,
        uses,
        is_proposed,
        takes_several,
        targets[0].id if targets else "",
        chances,
    )
