"""How screens tell the events of a zone fight."""

from rules.basics.text import Text
from rules.engine.views.telling import (
    ASIDE,
    FALL,
    FATE,
    NEWS,
    Telling,
    falling,
    folding,
    without_blow,
)

_HIT = Telling("hit", on="foe", amount="damage")
_AT_A_FOE = Telling(on="foe")


def _fate(of_many: Text) -> Telling:
    return FATE._replace(of_many=of_many)


TELLINGS = {
    "zones.hits": _HIT,
    "zones.glances": _HIT,
    "zones.backstabs": _HIT,
    "zones.strangles": _HIT,
    "zones.stabs_for": _HIT,
    "zones.stabs": Telling("hit", on="foe"),
    "zones.menaces": Telling("hit", on="foe", harmless=True),
    "zones.misses": Telling("miss", on="foe", of_many=Text("{figures} miss {foe}.")),
    "zones.slips": Telling("miss", on="foe"),
    "zones.stops": Telling("parry", on="foe"),
    "zones.takes_damage": without_blow("damage", Text("{figures} take {damage} damage.")),
    "zones.poison.harms": without_blow("damage"),
    "zones.flanks": _AT_A_FOE,
    "zones.hems": _AT_A_FOE,
    "zones.seizes": _AT_A_FOE,
    "zones.saves": Telling("fate", on="ally"),
    "zones.beaten": falling(Text("{figures} are beaten.")),
    "zones.knocked_out": falling(Text("{figures} are knocked out.")),
    "zones.passes_out": FALL,
    "zones.dies": falling(Text("{figures} die.")),
    "zones.death.own_wording": _fate(Text("{figures}: {wording}")),
    "zones.death.staggered": _fate(Text("{figures} are staggered.")),
    "zones.death.wound": _fate(Text("{figures} are seriously wounded.")),
    "zones.death.maimed": falling(Text("{figures} are maimed and beaten.")),
    "zones.death.dying": falling(Text("{figures} are dying.")),
    "zones.death.dead": falling(Text("{figures} are killed.")),
    "zones.poison.sickens": FATE,
    "zones.poison.takes_hold": FATE,
    "zones.death.graze": NEWS,
    "zones.exhausted": NEWS,
    "zones.recovers": NEWS,
    "zones.arranged": ASIDE,
    "zones.death_table_edited": ASIDE,
    "zones.declares": ASIDE,
    "zones.forms_up": ASIDE,
    "zones.forms_up_unseen": folding(Text("{figures} make formation checks."), "aside"),
    "zones.delays": folding(Text("{figures} delay, ready to pre-empt next round.")),
    "zones.parries": folding(Text("{figures} parry.")),
    "zones.waits": folding(Text("{figures} do nothing.")),
    "zones.flees": folding(Text("{figures} flee.")),
    "zones.surrenders": folding(Text("{figures} surrender.")),
    "zones.gone": folding(Text("{figures} are gone.")),
    "zones.takes_cover": folding(Text("{figures} take cover.")),
    "zones.guards": folding(Text("{figures} bar the border to “{zone}”.")),
    "zones.moves": folding(Text("{figures} move to “{zone}”."), "move"),
    "zones.gets_through": folding(Text("{figures} get through to “{zone}”."), "move"),
    "zones.stumbles": folding(Text("{figures} stumble through to “{zone}”."), "move"),
    "zones.held_back": folding(Text("{figures} do not get through to “{zone}”.")),
    "zones.placed": folding(Text("The GM puts {figures} in “{zone}”."), "move"),
    "zones.no_place": folding(Text("{figures} find no place against {foe}, and keep the action.")),
}
