"""How screens tell this rule set's events, and what its example tells a newcomer."""

from rules.api import Telling, Text, telling
from rules.initiative import health
from rules.initiative.fifth import acting, attacks, dying, outcomes, saves, tools
from rules.initiative.flow import rolling, rounds
from rules.initiative.gm import placing
from rules.initiative.moves import concentration

_HIT = Telling("hit", on="target", amount="amount")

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
    acting.USES.kind: Telling("cause"),
    acting.USES_ON.kind: Telling("cause"),
    attacks.HITS.kind: _HIT,
    attacks.HITS_CRITICALLY.kind: _HIT._replace(memorable=True),
    attacks.MISSES.kind: Telling("miss", on="target"),
    outcomes.TAKES.kind: _HIT._replace(rolled_by=""),
    outcomes.PROPOSED.kind: telling.ASIDE,
    saves.MAKES.kind: Telling(
        "resists", on="figure", of_many=Text("{figures} make the saving throw: {action}.")
    ),
    saves.FAILS.kind: telling.folding(
        Text("{figures} fail the saving throw: {action}."), "succumbs"
    ),
    saves.LEGENDARY.kind: telling.MEMORABLE,
    tools.CALLS.kind: Telling("cause"),
    dying.SUCCEEDS.kind: telling.NEWS,
    dying.FAILS.kind: telling.NEWS,
    dying.RALLIES.kind: telling.NEWS._replace(memorable=True),
    dying.STABLE.kind: telling.NEWS,
    dying.DIES.kind: telling.FATE._replace(memorable=True),
}

TIPS: dict[str, Text] = {
    "roll_initiative": Text(
        "Everyone rolls at once. With real dice, tap “My dice” and type your whole result."
    ),
    "end_turn": Text(
        "Play the turn, and then end it. Dice and bonuses in the stat block roll with a tap."
    ),
    "use_action": Text("Pick what you do, and on whom. The app rolls and does the sums."),
    "death_save": Text(
        "10 or more succeeds. Three successes make you stable, and three failures kill."
    ),
    "initiative.proposes": Text(
        "Whoever deals damage proposes it. The GM has the last word on how much."
    ),
    "initiative.concentration": Text(
        "Roll as your game says, and then tell the table how it went."
    ),
    "initiative.waits": Text("Whoever waits can step in at any time, and keeps that new place."),
}
