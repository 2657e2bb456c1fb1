"""Z1 to Z32 in our own words, each clause marked with whose it is."""

from rules.api import HOUSE, READING, SOURCE, Chapter, Clause, Rule, Rulebook, Text
from rules.zones.rulebook.actions import ACTIONS
from rules.zones.rulebook.harm import HARM, MORALE, OPTIONS

_FIGURES = Chapter(
    Text("Figures and checks"),
    [
        Rule(
            "Z1",
            Text("Checks"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "From another post about the game: roll 2d6 and add the modifiers. From 8 "
                        "up you succeed, and a 7 is a partial success."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "A 6 is a partial success too; anything lower fails. If you type a total, "
                        "type what the dice show, without modifiers."
                    ),
                ),
            ],
        ),
        Rule(
            "Z2",
            Text("The sheet"),
            [
                Clause(
                    SOURCE,
                    Text("A figure has stamina and armour, and as a rule one action a round."),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Leather is armour 1, mail 2 and plate 3, and a shield adds 1. The sheet "
                        "also holds combat skill, morale, a save against poison, a speed, and the "
                        "number of attacks in one action. A figure can be minor or a leader."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Each of its weapons has damage dice, a range in zones and a size, and can "
                        "be piercing, poisoned or a morale weapon. A thrown weapon also serves in "
                        "melee; a bow never does."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "A player figure stays one whoever moves it. Figures that were added "
                        "together are of one kind."
                    ),
                ),
            ],
        ),
    ],
)
_ZONES = Chapter(
    Text("Zones"),
    [
        Rule(
            "Z3",
            Text("Zones and distance"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Nobody measures. The field consists of zones, each about one move wide in "
                        "the open, and it does not matter where in a zone you stand. You can fight "
                        "anyone in your zone, and one action takes you into a neighbouring one."
                    ),
                ),
                Clause(
                    SOURCE,
                    Text(
                        "From another post about the game: walking away gives nobody a free blow, "
                        "but a foe who blocks your way is an obstacle."
                    ),
                ),
            ],
        ),
        Rule(
            "Z4",
            Text("Obstacles and guards"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Not every border is open: the terrain may be in the way, or someone who "
                        "holds it. Getting across then takes one action or more."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "The GM sets the number of actions and whether the last needs a check. A "
                        "success gets you through. So does a partial success, with −1 on your next "
                        "check. After a failure you start again."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "You may do other things in between. The actions that you have spent on a "
                        "border count until you leave the zone or fail its check."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "It takes an action to go on guard at a border. Guards stop only their "
                        "foes, fight and are fought on both sides of it, and give partial cover "
                        "against attacks across it. The obstacle lasts as long as one of them "
                        "does. A ring of guards encloses a zone of its own."
                    ),
                ),
            ],
        ),
        Rule(
            "Z5",
            Text("Hemming in"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "A foe who is surrounded, or kept from moving freely, is left with a "
                        "smaller zone."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Spend an action on a check, at +1 for each figure by which your side "
                        "outnumbers his there, up to +2. After a full success he can strike in "
                        "melee only those who hem him in, needs a check to leave and cannot flee. "
                        "It ends when they fall or go."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "A net, a spell or a like ability does the same from afar. The sheet says "
                        "across how many zones, or the GM rules it."
                    ),
                ),
            ],
        ),
    ],
)
_ORDER = Chapter(
    Text("Order of play"),
    [
        Rule(
            "Z6",
            Text("Turns go by seat"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Play goes clockwise round the table. An evident aggressor starts; failing "
                        "that, the highest roll of 2d6 does."
                    ),
                ),
                Clause(
                    READING,
                    Text(
                        "The GM and every seat with a figure roll, and those tied for the highest "
                        "roll again. The order lasts for the fight. On your turn you move your "
                        "figures in any order. A player figure without a seat has a turn of its "
                        "own, after the seats, and the GM plays it."
                    ),
                ),
            ],
        ),
        Rule(
            "Z7",
            Text("A round is one instant"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Taking turns only keeps the table orderly. In the story everything "
                        "happens together, so a figure that goes down still gets that round's "
                        "action."
                    ),
                ),
                Clause(
                    READING,
                    Text(
                        "Only a pre-empt costs a figure its action. Being out, penalties from "
                        "wounds and a strangler's hold start when the round is over. Until then, "
                        "those whom you walk away from can still strike you in melee; for flight, "
                        "see Z25. Stamina, death dice and protection change at once. Both sides "
                        "can fall in the same round."
                    ),
                ),
            ],
        ),
        Rule(
            "Z8",
            Text("One action"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Most figures have one action a round. Everything but moving about within "
                        "a zone uses one."
                    ),
                ),
            ],
        ),
        Rule(
            "Z9",
            Text("Changes during a round"),
            [
                Clause(
                    READING,
                    Text(
                        "The GM can add, remove, hide or re-seat anyone at any time. No figure "
                        "gains or loses an action by it, and the turn stays where it is as long as "
                        "that seat has someone to move."
                    ),
                ),
            ],
        ),
    ],
)

RULEBOOK = Rulebook(
    credit=Text(
        "An unofficial adaptation of the combat rules of “In die Tiefen” by Belchion. The source "
        "gives hardly any numbers: those marked as house rules are ours, not the author's, and you "
        "can change them in an encounter's settings."
    ),
    address="https://belchion.rsp-blogs.de",
    chapters=[_FIGURES, _ZONES, _ORDER, ACTIONS, MORALE, HARM, OPTIONS],
    at_the_table={
        "T1": Text(
            "Here, harm at 0 stamina calls for death dice. Healing wakes the unconscious, but "
            "mends no injury and does not save the dying."
        ),
        "T2": Text(
            "Here, defence counts against the attacker's roll. Morale and death dice are no checks."
        ),
        "T3": Text(
            "Here, full cover protects from all abilities but those that fill a zone. A user's "
            "check adds combat skill and needs a partial success; a target's adds the save and "
            "needs a full one."
        ),
        "T9": Text(
            "Here, a stopped figure has no action and is helpless (Z18). It gives up its delay, "
            "parry, guard and holds. A pinned one can neither move nor flee. Since a round is one "
            "instant (Z7), an ability or a verdict stops its targets from the next round, and "
            "whoever is woken by a hit is startled until the round ends. What the GM puts on "
            "directly is an overrule, and holds at once. Defaults attack stopped foes last. "
            "They still roll for morale with their kind, and flee only once they can act."
        ),
    },
    defaults=[
        Text(
            "A figure goes on with a crossing that it has begun. Otherwise it attacks the "
            "weakest-looking foe that it can hit, or flanks one in full cover. With none in reach "
            "it tends a dying ally in its zone, or else goes towards the nearest foe, or else "
            "delays. Figures under one order spread their attacks."
        ),
        Text(
            "Guards, those inside their ring and hidden figures stay where they are for the first "
            "four rounds. A figure does not delay while it is hidden or beaten, or once all its "
            "foes are done for."
        ),
        Text(
            "A strangler keeps squeezing. A held figure attacks its holder if it can, and else "
            "tries to break free. A figure whose morale is broken flees, or surrenders if there is "
            "no way out."
        ),
        Text(
            "The holder of a delay strikes whenever it can hit. Nobody pursues, the last hidden "
            "foes are revealed, and an offered draw is accepted."
        ),
        Text("What is proposed to a player never depends on anything that the player cannot see."),
    ],
    glossary=[
        ("Ausdauer", "stamina"),
        ("Deckung (teilweise, volle)", "cover (partial, full)"),
        ("Flankieren", "flanking"),
        ("Flucht und Verfolgung", "flight and pursuit"),
        ("Handlung", "action"),
        ("Hindernis", "obstacle"),
        ("Hinterhältiger Angriff", "backstab"),
        ("Kampffertigkeit", "combat skill"),
        ("Moralwaffe", "morale weapon"),
        ("Moralwurf", "morale roll"),
        ("Parieren", "parrying"),
        ("Probe", "check"),
        ("Rüstung", "armour"),
        ("Sammeln", "rallying"),
        ("Stich ins Herz", "stab to the heart"),
        ("Teilerfolg", "partial success"),
        ("Todeswürfel", "death die"),
        ("Umzingeln", "hemming in"),
        ("Verletzung", "injury"),
        ("Verzögern", "delaying"),
        ("Würgen", "strangling"),
        ("Zug (im Original), Runde", "round"),
        ("Zuvorkommen", "pre-empting"),
    ],
)
