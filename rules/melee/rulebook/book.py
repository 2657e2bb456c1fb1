"""The melee rules in our own words, for the rules page and the docs."""

from rules.api import Rulebook, Text
from rules.melee.rulebook import further_rules, many_against_many, one_against_many

RULEBOOK = Rulebook(
    credit=Text(
        "An unofficial adaptation of the rules for fighting several opponents in the role-playing "
        "game “Das System”. Its authors have no part in it. Their page names no dice, no hit "
        "threshold and no damage, so we filled these gaps with house rules that you can change."
    ),
    address="https://das-system.de",
    chapters=(*one_against_many.CHAPTERS, *many_against_many.CHAPTERS, *further_rules.CHAPTERS),
    at_the_table={
        "T2": Text("Here, defence is the parry, and damage is the force of a blow."),
        "T3": Text(
            "Here, an ability takes the place of one blow of a series. A fighter without an "
            "opponent may use one a second. Its checks are formation checks that need one and a "
            "half times the hit threshold."
        ),
        "T9": Text(
            "Here, a stopped fighter has no place, no series, no position and no parry. His "
            "formation result is 0, and nobody has to alternate with a group that is all stopped. "
            "A pinned fighter cannot flee, join or make a manoeuvre, and parries as if he stood "
            "fast. An ability stops its targets from the next second, and whoever is woken by a "
            "hit is startled until that second ends."
        ),
    },
    defaults=(
        Text("The larger side spreads evenly over the smaller one."),
        Text(
            "A fighter with the initiative strikes, and aims at the legal target that looks "
            "weakest to the players. Nobody flees or starts a manoeuvre unasked."
        ),
        Text(
            "A defender parries first the group with the most blows, and of equal groups the "
            "weaker. Where chances are shown, a player is offered the safest order instead."
        ),
        Text("An attacker faces the two groups that hold the most places."),
        Text(
            "A free fighter draws half the opponents off the most outnumbered ally, or else sets "
            "on the foe with the fewest opponents. He does not leave a position for that."
        ),
        Text(
            "A fighter with a missile stays back if his side has enough others, and shoots at the "
            "foe who looks weakest. He aims first if he could hit an ally."
        ),
        Text("Stopped foes are attacked last."),
        Text("Whoever is called into a position joins it."),
        Text("Hidden foes come out when no others are left. At the time limit the fight is drawn."),
    ),
    glossary=(
        ("Attackebasis", "attack base"),
        ("Aufstellung", "formation"),
        ("Ausdauer", "stamina"),
        ("Fernkampf", "ranged combat"),
        ("Front", "front"),
        ("Gefecht", "engagement"),
        ("Gesamtzustand", "overall condition"),
        ("Geschosswucht", "missile force"),
        ("Gruppe", "group"),
        ("Initiative", "initiative"),
        ("Kämpfender Rückzug", "fighting retreat"),
        ("Kampfkoordinierung", "combat coordination, the parent skill of formation"),
        ("Kreis", "circle"),
        ("Parade", "parry"),
        ("Paradebasis", "parry base"),
        ("Angriffsplatz", "place"),
        ("Probe", "check"),
        ("Rücken an Rücken", "back to back"),
        ("Rüstung", "armour"),
        ("Schwere", "force"),
        ("Serie", "series"),
        ("Stangenwaffe", "polearm"),
        ("Stellung", "position"),
        ("Übertrag", "carry"),
        ("Waffenwucht", "weapon force"),
        ("Zweihändige Waffe", "two-handed weapon"),
    ),
)
