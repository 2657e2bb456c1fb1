"""How screens tell the events of a zone fight."""

from rules.api import Telling, Text, telling

_HIT = Telling("hit", on="foe", amount="damage")
_AT_A_FOE = Telling(on="foe")


def _fate(of_many: Text) -> Telling:
    return telling.FATE._replace(of_many=of_many)


TELLINGS = {
    "zones.hits": _HIT,
    "zones.glances": _HIT,
    "zones.backstabs": _HIT._replace(memorable=True),
    "zones.strangles": _HIT,
    "zones.stabs_for": _HIT._replace(memorable=True),
    "zones.stabs": Telling("hit", on="foe"),
    "zones.menaces": Telling("hit", on="foe", harmless=True),
    "zones.misses": Telling("miss", on="foe", of_many=Text("{figures} miss {foe}.")),
    "zones.slips": Telling("miss", on="foe"),
    "zones.stops": Telling("parry", on="foe"),
    "zones.takes_damage": telling.without_blow("damage", Text("{figures} take {damage} damage.")),
    "zones.poison.harms": telling.without_blow("damage"),
    "zones.flanks": _AT_A_FOE,
    "zones.hems": _AT_A_FOE,
    "zones.seizes": _AT_A_FOE,
    "zones.saves": Telling("fate", on="ally", memorable=True),
    "zones.morale.breaks": telling.MEMORABLE,
    "zones.rally.stands": telling.MEMORABLE,
    "zones.escape.caught": telling.MEMORABLE,
    "zones.beaten": telling.falling(Text("{figures} are beaten.")),
    "zones.knocked_out": telling.falling(Text("{figures} are knocked out.")),
    "zones.passes_out": telling.FALL,
    "zones.dies": telling.falling(Text("{figures} die.")),
    "zones.death.own_wording": _fate(Text("{figures}: {wording}")),
    "zones.death.staggered": _fate(Text("{figures} are staggered.")),
    "zones.death.wound": _fate(Text("{figures} are seriously wounded.")),
    "zones.death.maimed": telling.falling(Text("{figures} are maimed and beaten.")),
    "zones.death.dying": telling.falling(Text("{figures} are dying.")),
    "zones.death.dead": telling.falling(Text("{figures} are killed.")),
    "zones.poison.sickens": telling.FATE,
    "zones.poison.takes_hold": telling.FATE,
    "zones.death.graze": telling.NEWS,
    "zones.exhausted": telling.NEWS,
    "zones.recovers": telling.NEWS,
    "zones.arranged": telling.ASIDE,
    "zones.death_table_edited": telling.ASIDE,
    "zones.declares": telling.ASIDE,
    "zones.forms_up": telling.ASIDE,
    "zones.forms_up_unseen": telling.folding(Text("{figures} make formation checks."), "aside"),
    "zones.delays": telling.folding(Text("{figures} delay, ready to pre-empt next round.")),
    "zones.parries": telling.folding(Text("{figures} parry.")),
    "zones.waits": telling.folding(Text("{figures} do nothing.")),
    "zones.flees": telling.folding(Text("{figures} flee.")),
    "zones.surrenders": Telling(of_many=Text("{figures} surrender."), memorable=True),
    "zones.gone": telling.folding(Text("{figures} are gone.")),
    "zones.takes_cover": telling.folding(Text("{figures} take cover.")),
    "zones.guards": telling.folding(Text("{figures} bar the border to “{zone}”.")),
    "zones.moves": telling.folding(Text("{figures} move to “{zone}”."), "move"),
    "zones.gets_through": telling.folding(Text("{figures} get through to “{zone}”."), "move"),
    "zones.stumbles": telling.folding(Text("{figures} stumble through to “{zone}”."), "move"),
    "zones.held_back": telling.folding(Text("{figures} do not get through to “{zone}”.")),
    "zones.placed": telling.folding(Text("The GM puts {figures} in “{zone}”."), "move"),
    "zones.no_place": telling.folding(
        Text("{figures} find no place against {foe}, and keep the action.")
    ),
}
