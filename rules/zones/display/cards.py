"""What can be read off a figure: its marks for all to see, and its harm for those who know it."""

from collections.abc import Iterator

from rules.api import Card, Mark, Text, counted
from rules.zones.flow.defaults import stamina_meter
from rules.zones.mechanics import ground, harm
from rules.zones.mechanics.standing import has_action, is_beaten, is_broken, is_held, takes_part
from rules.zones.sheet import FATES
from rules.zones.state import Fight, Figure, Stance

_COVERS = {"partial": Mark("🧱", Text("partial cover")), "full": Mark("🧱", Text("full cover"))}
_PRESENCES = {
    "fleeing": Mark("💨", Text("fleeing")),
    "gone": Mark("💨", Text("got away")),
    "surrendered": Mark("🏳️", Text("surrendered")),
}
_FLAGS = {
    "delayed": Mark("⏳", Text("delays")),
    "parrying": Mark("✋", Text("parrying")),
    "invisible": Mark("🌫️", Text("invisible")),
    "unaware": Mark("😶", Text("unaware")),
    "helpless": Mark("😶", Text("helpless")),
    "stumbling": Mark("💫", Text("off balance")),
    "sickened": Mark("🤢", Text("poisoned")),
}


def card(fight: Fight, figure: Figure) -> Card:
    marks = list(_marks(fight, figure))
    details = list(_details(fight, figure))
    return Card([stamina_meter(figure)], marks, details, is_beaten(figure), _fate(fight, figure))


def _fate(fight: Fight, figure: Figure) -> Text | None:
    health = figure.health
    if health.fate in ("dead", "dying", "unconscious"):
        return FATES[health.fate]
    if is_beaten(figure):
        is_maimed = health.maimings and figure.with_players
        return Text("maimed: {parts}", parts=harm.maimings_of(figure)) if is_maimed else None
    presence = fight.state.stances[figure.id].presence
    return _PRESENCES.get("gone" if presence == "fleeing" else presence)


def _marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    """Yield what anyone can see of the figure."""
    stance = fight.state.stances[figure.id]
    if is_beaten(figure):
        yield from _beaten_marks(fight, figure)
        if fight.phase != "running":
            return
        if stance.out:
            yield from _helpless_marks(fight, figure)
            return
    if stance.presence != "fighting":
        yield _PRESENCES[stance.presence]
        # One who flees can still be attacked, and may have a check to make (Z25).
        if stance.presence == "fleeing" and fight.phase == "running":
            yield from _modifying_marks(stance)
        return
    # Delays, parries and ties would only clutter the summary of a finished fight.
    if fight.phase != "finished":
        yield from _stance_marks(fight, figure)
        yield from _tie_marks(fight, figure)


def _beaten_marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    still_acts = has_action(fight, figure)
    if fight.phase == "running" and still_acts:
        yield Mark("⚡", Text("beaten, still acts"))
    fate = figure.health.fate
    # A minor figure reads like any other that is out: being minor is on its sheet.
    if fate == "standing":
        fate = "out"
    if fate != "out" or not still_acts:
        yield FATES[fate]


def _helpless_marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    """Yield what leaves a figure that is out open to a stab to the heart (Z18)."""
    stance = fight.state.stances[figure.id]
    if figure.health.fate == "dead":
        return
    if stance.presence == "surrendered":
        yield _PRESENCES[stance.presence]
    if stance.helpless:
        yield _FLAGS["helpless"]


def _modifying_marks(stance: Stance) -> Iterator[Text]:
    if stance.cover != "none":
        yield _COVERS[stance.cover]
    if stance.staggered or stance.staggered_next:
        yield Mark("💫", Text("staggered"))
    for flag, label in _FLAGS.items():
        if getattr(stance, flag):
            yield label


def _stance_marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    stance = fight.state.stances[figure.id]
    if is_broken(fight, figure):
        yield Mark("😱", Text("must flee or yield"))
    elif stance.breaks_in:
        yield Mark("😱", Text("morale broken"))
    if stance.holds_delay and not is_broken(fight, figure):
        yield Mark("⏳", Text("can pre-empt"))
    yield from _modifying_marks(stance)
    for zone_id in stance.crossings:
        yield Text("on the way to “{zone}”", zone=ground.zone_of(fight.state, zone_id).label)
    if stance.cowed_by or stance.cowed_next:
        # A wielder can be in both lists. The keys of a dict drop repeats and keep the order.
        wielder_ids = dict.fromkeys(stance.cowed_by + stance.cowed_next)
        yield Text("shies from {figures}", figures=fight.named(wielder_ids))


def _tie_marks(fight: Fight, figure: Figure) -> Iterator[Text]:
    state = fight.state
    if figure.id in state.guards:
        yield Mark("🚧", Text("on guard"))
    if figure.id in state.flanks:
        yield Text("flanks {figure}", figure=fight.figures[state.flanks[figure.id]])
    if figure.id in state.flanks.values():
        yield Mark("↪️", Text("flanked"))
    if figure.id in state.hems:
        yield Text("hems in {figure}", figure=fight.figures[state.hems[figure.id]])
    if figure.id in state.hems.values():
        yield Mark("🔗", Text("hemmed in"))
    if figure.id in state.holds:
        yield Text("strangles {figure}", figure=fight.figures[state.holds[figure.id]])
    if figure.id in state.holds.values():
        yield (
            Mark("🔗", Text("held fast"))
            if is_held(fight, figure)
            else Mark("🔗", Text("held from next round"))
        )
    if figure.id in state.protects:
        yield Text("protects {figure}", figure=fight.figures[state.protects[figure.id]])
    if figure.id in state.protects.values():
        yield Mark("☂️", Text("protected"))


def _details(fight: Fight, figure: Figure) -> Iterator[Text]:
    """Yield the harm that only those who know the figure's values see."""
    health = figure.health
    dies_in = fight.state.stances[figure.id].dies_in
    wounds = None
    if health.wounds:
        wounds = Mark("💔", counted("{count} wound", "{count} wounds", health.wounds))
    if health.fate == "dead":
        # They weigh on what the figure still does in this round (Z7).
        if wounds and fight.phase == "running" and takes_part(fight, figure):
            yield wounds
        return
    if dies_in:
        yield Mark("⚰️", Text("until round {round}", round=dies_in))
    if health.death_dice:
        yield counted("{count} death die", "{count} death dice", health.death_dice)
    if wounds:
        yield wounds
    if health.maimings:
        yield Mark("🤕", Text("maimed: {parts}", parts=harm.maimings_of(figure)))
