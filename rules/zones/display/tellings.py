"""How screens tell the events of a zone fight."""

from rules.engine.telling import ASIDE, FATE, NEWS, Telling, folding
from rules.text import Text

_HIT = Telling("hit", on="foe", amount="damage")
_HARM = Telling("hit", by="", on="figure", amount="damage")
_AT_A_FOE = Telling(on="foe")

TELLINGS = {
    "zones.hits": _HIT,
    "zones.glances": _HIT,
    "zones.backstabs": _HIT,
    "zones.strangles": _HIT,
    "zones.stabs": Telling("hit", on="foe"),
    "zones.menaces": Telling("hit", on="foe"),
    "zones.misses": Telling("miss", on="foe", of_many=Text("{figures} miss {foe}.")),
    "zones.slips": Telling("miss", on="foe"),
    "zones.stops": Telling("parry", on="foe"),
    "zones.takes_damage": _HARM,
    "zones.poison.harms": _HARM,
    "zones.flanks": _AT_A_FOE,
    "zones.hems": _AT_A_FOE,
    "zones.seizes": _AT_A_FOE,
    "zones.saves": Telling("fate", on="ally"),
    "zones.beaten": FATE._replace(of_many=Text("{figures} are beaten.")),
    "zones.knocked_out": FATE,
    "zones.passes_out": FATE,
    "zones.dies": FATE,
    "zones.death.own_wording": FATE,
    "zones.death.staggered": FATE,
    "zones.death.wound": FATE,
    "zones.death.maimed": FATE,
    "zones.death.dying": FATE,
    "zones.death.dead": FATE,
    "zones.poison.sickens": FATE,
    "zones.poison.takes_hold": FATE,
    "zones.death.graze": NEWS,
    "zones.exhausted": NEWS,
    "zones.recovers": NEWS,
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
