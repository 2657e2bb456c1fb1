"""The rulebook's chapter on actions."""

from rules.api import HOUSE, READING, SOURCE, Chapter, Clause, Rule, Text

ACTIONS = Chapter(
    Text("Actions"),
    [
        Rule(
            "Z10",
            Text("Attacking"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "One roll decides whether you hit and another how hard. A good hit does no "
                        "more damage than a narrow one."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Add your combat skill to 2d6 and subtract the foe's armour; a partial "
                        "success is a hit. Two sixes always hit and two ones always miss. A hit "
                        "does at least 1 damage."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "A hidden figure cannot be attacked. It shows itself when it acts on "
                        "another figure."
                    ),
                ),
            ],
        ),
        Rule(
            "Z11",
            Text("Flanking"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "As nobody has a position, you get into a foe's flank by spending an "
                        "action."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "There is no roll. In melee with that foe you have +2 and your allies +1, "
                        "until one of you two leaves the zone or he uses an action to turn."
                    ),
                ),
            ],
        ),
        Rule(
            "Z12",
            Text("Parrying blows"),
            [
                Clause(SOURCE, Text("You can use your action to parry.")),
                Clause(HOUSE, Text("Until you act again, your armour is 2 higher in melee.")),
            ],
        ),
        Rule(
            "Z13",
            Text("Protecting"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "From another post about the game: you can use your action to protect "
                        "someone."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Pick an ally in your zone. Until you act again, attacks on that ally are "
                        "made against you."
                    ),
                ),
            ],
        ),
        Rule(
            "Z14",
            Text("Cover"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Partial cover counts as extra armour, and so does being invisible. A "
                        "figure in full cover cannot be attacked."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "The extra armour is 1, however many reasons there are for it. Cover "
                        "counts in melee as it does against missiles. Where a zone offers cover, "
                        "taking it is an action. You lose it when you are flanked, when you leave, "
                        "or when the zone no longer has it. You step out of full cover for a "
                        "moment whenever you attack or move."
                    ),
                ),
            ],
        ),
        Rule(
            "Z15",
            Text("Delaying"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Give up this round's action, and next round you may step in to stop the "
                        "action of any other figure. That is how you catch a foe who keeps to "
                        "cover."
                    ),
                ),
            ],
        ),
        Rule(
            "Z16",
            Text("Pre-empting"),
            [
                Clause(
                    READING,
                    Text(
                        "While someone holds a delay, each action is declared first. The holders "
                        "are asked in seat order, and only then is it rolled. A pre-empt takes "
                        "effect at once, and nobody can pre-empt it."
                    ),
                ),
                Clause(
                    READING,
                    Text(
                        "You can simply stop the action of a figure that one move or one of your "
                        "weapons would reach. Nothing is rolled, nobody is hurt, and the action is "
                        "spent."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Or you strike first, or try a check. A hit or a full success also cancels "
                        "the action; a setting makes every pre-empt do that. A hidden figure's "
                        "action cannot be pre-empted."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "You keep your own action. A delay is used once and lapses at the end of "
                        "that round. In a round in which you pre-empt you cannot delay, and if you "
                        "already have, you give that delay up."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "As you delay, say whom you wait for: foes within your reach, all foes, "
                        "certain figures or nobody. That stands until you change it. There is no "
                        "timer, and the GM can answer for you."
                    ),
                ),
            ],
        ),
        Rule(
            "Z17",
            Text("Backstab"),
            [
                Clause(SOURCE, Text("The backstab is one of the special attacks.")),
                Clause(
                    HOUSE,
                    Text(
                        "An attack from hiding, or on a foe whom the GM has marked unaware, has +2 "
                        "and does double damage. After it he is aware."
                    ),
                ),
            ],
        ),
        Rule(
            "Z18",
            Text("Stab to the heart"),
            [
                Clause(SOURCE, Text("The stab to the heart is one of the special attacks.")),
                Clause(
                    HOUSE,
                    Text(
                        "You need a piercing weapon. Against a foe who is unconscious, has "
                        "surrendered or is marked helpless it simply works; against a held one "
                        "your attack must be a full success. He drops to 0 stamina, gains 4 death "
                        "dice and rolls once."
                    ),
                ),
            ],
        ),
        Rule(
            "Z19",
            Text("Strangling"),
            [
                Clause(SOURCE, Text("Strangling is one of the special attacks.")),
                Clause(
                    HOUSE,
                    Text(
                        "Attack without subtracting armour; cover counts. A partial success holds "
                        "the foe, a full one also does 1d4 damage. Every further action does 1d4 "
                        "without a check; do anything else and you let go. At 0 stamina he passes "
                        "out and gains no death die."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "The hold binds from the next round, unless he has left or you are held "
                        "yourself. Neither of you has cover then. He can only attack you or try to "
                        "break free, which needs a full success. Anyone's hit on you frees him "
                        "too."
                    ),
                ),
            ],
        ),
        Rule(
            "Z20",
            Text("Fighting unarmed"),
            [
                Clause(SOURCE, Text("Unarmed combat is one of the special attacks.")),
                Clause(
                    HOUSE,
                    Text(
                        "A hit does 1d2. Where the death table would maim or kill, the foe is only "
                        "knocked out."
                    ),
                ),
            ],
        ),
        Rule(
            "Z21",
            Text("Morale weapons"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "With a torch you frighten those whose armour keeps you from hurting them. "
                        "They roll for morale, and may keep their distance or run."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Armour means 1 or more on the sheet; anyone else takes 1d4. If the roll "
                        "fails by 1 or 2, he cannot attack the wielder next round. If it fails by "
                        "more, his morale is broken. Player figures do not roll."
                    ),
                ),
            ],
        ),
        Rule(
            "Z22",
            Text("Something else"),
            [
                Clause(
                    READING,
                    Text(
                        "Say what your figure does, and make a check if it is in doubt. The GM "
                        "decides what comes of it."
                    ),
                ),
            ],
        ),
    ],
)
