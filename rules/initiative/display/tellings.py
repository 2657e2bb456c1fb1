"""How screens tell this rule set's events, and what its example tells a newcomer."""

from rules.basics.text import Text
from rules.engine.views.telling import ASIDE, HEADING, NEWS, Telling, falling, folding
from rules.initiative import health
from rules.initiative.flow import rolling, rounds
from rules.initiative.gm import placing
from rules.initiative.moves import concentration

TELLINGS: dict[str, Telling] = {
    rounds.TURN.kind: HEADING,
    rounds.SIDES_TURN.kind: HEADING,
    rounds.ENDS_TURN.kind: folding(Text("{figures} end their turns.")),
    rolling.RESULT.kind: folding(Text("{figures} have initiative {total}.")),
    placing.MOVED.kind: folding(Text("{figures} get other places in the order."), "move"),
    health.ROLLED.kind: ASIDE,
    health.ABSORBED.kind: ASIDE,
    health.FALLS.kind: falling(Text("{figures} fall.")),
    health.RISES.kind: NEWS,
    concentration.REMINDER.kind: NEWS,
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
