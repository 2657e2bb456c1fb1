"""What can be read off a figure: its marks for all to see, and its harm for those who know it."""

from collections.abc import Iterator

from rules.engine.contract import Card
from rules.text import Text, counted
from rules.zones.flow.defaults import stamina_meter
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import has_action, is_beaten, is_broken
from rules.zones.sheet import FATES
from rules.zones.state import Fight, Figure

_COVERS = {"partial": Text("partial cover"), "full": Text("full cover")}
_PRESENCES = {
    "fleeing": Text("fleeing"),
    "gone": Text("got away"),
    "surrendered": Text("surrendered"),
}
_FLAGS = {
    "delayed": Text("delays"),
    "parrying": Text("parrying"),
    "invisible": Text("invisible"),
    "unaware": Text("unaware"),
    "helpless": Text("helpless"),
    "stumbling": Text("off balance"),
    "sickened": Text("poisoned"),
}


def card(fight: Fight, figure: Figure) -> Card:
    return Card([stamina_meter(figure)], list(_marks(fight, figure)), list(_details(fight, figure)))


def _marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    stance = fight.state.stances[figure.id]
    if is_beaten(figure):
        if fight.phase == "running" and has_action(fight, figure):
            yield Text("beaten, still acts")
        fate = figure.health.fate
        # A minor figure reads like any other that is out: being minor is on its sheet.
        if stance.out or fate not in ("standing", "out") or not has_action(fight, figure):
            yield FATES["out" if fate == "standing" else fate]
        if stance.out or fight.phase != "running":
            return
    if stance.presence != "fighting":
        yield _PRESENCES[stance.presence]
        return
    if stance.breaks_in:
        yield Text("must flee or yield") if is_broken(fight, figure) else Text("morale broken")
    if stance.holds_delay and not is_broken(fight, figure):
        yield Text("can pre-empt")
    if stance.cover != "none":
        yield _COVERS[stance.cover]
    if stance.staggered or stance.staggered_next:
        yield Text("staggered")
    yield from (label for flag, label in _FLAGS.items() if getattr(stance, flag))
    if stance.crossing:
        yield Text("on the way to “{zone}”", zone=ground.zone_of(fight.state, stance.crossing).name)
    if stance.cowed_by or stance.cowed_next:
        wielders = fight.named(dict.fromkeys(stance.cowed_by + stance.cowed_next))
        yield Text("shies from {figures}", figures=wielders)
    yield from _ties(fight, figure)


def _ties(fight: Fight, figure: Figure) -> Iterator[Text]:
    state, figures, me = fight.state, fight.figures, figure.id
    if me in state.guards:
        yield Text("on guard")
    if me in state.flanks:
        yield Text("flanks {figure}", figure=figures[state.flanks[me]])
    if me in state.flanks.values():
        yield Text("flanked")
    if me in state.hems:
        yield Text("hems in {figure}", figure=figures[state.hems[me]])
    if me in state.hems.values():
        yield Text("hemmed in")
    if me in state.holds:
        yield Text("strangles {figure}", figure=figures[state.holds[me]])
    if me in state.holds.values():
        yield Text("held fast")
    if me in state.protects:
        yield Text("protects {figure}", figure=figures[state.protects[me]])
    if me in state.protects.values():
        yield Text("protected")


def _details(fight: Fight, figure: Figure) -> Iterator[Text]:
    health, dies_in = figure.health, fight.state.stances[figure.id].dies_in
    if health.fate == "dead":
        return
    if dies_in:
        yield Text("until round {round}", round=dies_in)
    if health.death_dice:
        yield counted("{count} death die", "{count} death dice", health.death_dice)
    if health.wounds:
        yield counted("{count} wound", "{count} wounds", health.wounds)
    if health.maimings:
        yield Text("maimed: {parts}", parts=health.maimings)
