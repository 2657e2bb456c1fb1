"""How screens tell the events of a melee."""

from rules.api import Telling, Text, telling

_ATTEMPT = Telling("attempt", "attacker", "target")
_CHECKS = telling.folding(Text("{figures} make formation checks."), "aside")

TELLINGS = {
    "melee.blow.strikes": _ATTEMPT._replace(of_many=Text("{figures} strike at {target}.")),
    "melee.blow.behind": _ATTEMPT._replace(memorable=True),
    "melee.shot.made": _ATTEMPT,
    "melee.shot.strays": _ATTEMPT,
    "melee.shot.misses": Telling("miss", "attacker", "target"),
    "melee.parry.fails": _ATTEMPT._replace(rolled_by="target"),
    "melee.blow.misses": Telling(
        "miss", "attacker", "target", of_many=Text("{figures} miss {target}.")
    ),
    "melee.parry.holds": Telling(
        "parry",
        "attacker",
        "target",
        of_many=Text("{target} parries {figures}."),
        rolled_by="target",
    ),
    "melee.harm.dealt": Telling("hit", "attacker", "target", "harm"),
    "melee.harm.hit": Telling("hit", "attacker", "target"),
    "melee.harm.spent": Telling("hit", "", "figure", "harm"),
    "melee.harm.falls": telling.falling(Text("{figures} are out of the fight.")),
    "melee.group.formed": Telling(
        by="members", of_many=Text("{count} groups form against {lone}.")
    ),
    "melee.harm.rises": telling.NEWS,
    "melee.position.taken": telling.MEMORABLE,
    "melee.take_over.takes": telling.MEMORABLE,
    "melee.formation.result": _CHECKS,
    "melee.formation.made": _CHECKS,
    "melee.order.parries": telling.ASIDE,
    "melee.order.faces": telling.ASIDE,
    "melee.series.runs_out": telling.folding(
        Text("The series of {figures} have run their course.")
    ),
    "melee.series.broken": telling.folding(Text("{target} breaks the series of {figures}.")),
    "melee.join.against": telling.folding(Text("{figures} join the attack on {foe}.")),
    "melee.fighter.leaves": Telling(of_many=Text("{figures} have left the fight."), memorable=True),
}
