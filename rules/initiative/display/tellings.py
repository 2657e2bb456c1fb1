"""How screens tell this rule set's events, and what its example tells a newcomer."""

from rules.api import Telling, Text, telling
from rules.initiative import health
from rules.initiative.flow import rolling, rounds
from rules.initiative.gm import placing
from rules.initiative.moves import concentration

TELLINGS: dict[str, Telling] = {
    rounds.TURN.kind: telling.HEADING,
    rounds.SIDES_TURN.kind: telling.HEADING,
    rounds.ENDS_TURN.kind: telling.folding(Text("{figures} end their turns.")),
    rolling.RESULT.kind: telling.folding(Text("{figures} have initiative {total}.")),
    placing.MOVED.kind: telling.folding(Text("{figures} get other places in the order."), "move"),
    health.ROLLED.kind: telling.ASIDE,
    health.ABSORBED.kind: telling.ASIDE,
    health.FALLS.kind: telling.falling(Text("{figures} fall.")),
    health.RISES.kind: telling.NEWS,
    concentration.REMINDER.kind: telling.NEWS,
}

TIPS: dict[str, Text] = {
    "roll_initiative": Text(
        "Everyone rolls at once. With real dice, tap “My dice” and type your whole result."
    ),
    "end_turn": Text(
        "Play the turn by your own book. Dice and bonuses in the stat block roll with a tap."
    ),
    "initiative.proposes": Text(
        "Whoever deals damage proposes it. The GM has the last word on how much."
    ),
    "initiative.concentration": Text(
        "Roll as your game says, and then tell the table how it went."
    ),
    "initiative.waits": Text("Whoever waits can step in at any time, and keeps that new place."),
}
