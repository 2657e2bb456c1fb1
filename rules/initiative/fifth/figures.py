"""What the rules ask about a figure: its block, its usual conditions, and what it has left."""

from rules.api import Condition, folded, names
from rules.initiative import health
from rules.initiative.counters import Counter
from rules.initiative.fifth import uses
from rules.initiative.fifth.block import Block, Limit
from rules.initiative.fifth.reading import blocks
from rules.initiative.state import Fight, Figure
from rules.initiative.usual_conditions import USUAL_BY_NAME

STOPPING = frozenset(["incapacitated", "paralysed", "petrified", "stunned", "unconscious"])

_SPELLINGS = {name: name for name in USUAL_BY_NAME}
_SPELLINGS |= {"paralyzed": "paralysed", "exhaustion": "exhausted"}


def block_of(figure: Figure) -> Block:
    return blocks.read(figure.sheet.stat_block)


def usual_name(condition: Condition) -> str:
    """The English name of one of the usual conditions. Empty for any other."""
    label = condition.label
    english = label.english if isinstance(label, names.AppName) else folded(label)
    return _SPELLINGS.get(english, "")


def conditions_of(figure: Figure) -> list[str]:
    """Without the secret ones, which a second die would give away."""
    listed = [usual_name(one) for one in figure.conditions if not one.secret]
    if health.has_fallen(figure):
        listed += ["unconscious", "prone"]
    return listed


def is_dead(figure: Figure) -> bool:
    return health.has_fallen(figure) and (not figure.player or figure.health.has_failed_thrice)


def is_dying(figure: Figure) -> bool:
    return health.has_fallen(figure) and health.gets_turns(figure)


def can_act(figure: Figure) -> bool:
    return not health.has_fallen(figure) and not figure.is_stopped


def is_up(fight: Fight, figure: Figure) -> bool:
    return figure.id in fight.state.round.active


def targets_in(fight: Fight) -> list[Figure]:
    """Hidden foes are passed over, so that nobody can probe for them."""
    figures = fight.figures.values()
    return [
        one for one in figures if not one.secret and health.has_health(one) and not is_dead(one)
    ]


def counter(figure: Figure, name: str) -> Counter | None:
    return uses.counters_in(figure.sheet.stat_block).get(name)


def left(figure: Figure, name: str) -> int:
    found = counter(figure, name)
    return health.left_of(figure, found) if found else 0


def counter_for(figure: Figure, limit: Limit) -> str:
    """The name of the one that pays for a use. A spell takes the lowest slot that is left."""
    if limit.kind != "slot":
        return uses.uses_of(limit)
    for level in range(limit.number, len(block_of(figure).slots) + 1):
        if left(figure, uses.slots_of(level)):
            return uses.slots_of(level)
    return uses.slots_of(limit.number)
