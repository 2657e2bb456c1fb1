"""The rulebook's chapters on morale, harm and the two options."""

from rules.api import HOUSE, SOURCE, Chapter, Clause, Rule, Text

MORALE = Chapter(
    Text("Morale and flight"),
    [
        Rule(
            "Z23",
            Text("Morale"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Player figures have no morale. Any other that fails a morale roll has two "
                        "choices in the next round: run or give up."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Morale holds if 2d6 is no higher than the value; a value of 12 is never "
                        "tested. Each kind rolls once at the end of a round in which its side had "
                        "its first loss, was down to half or lost its leader, or in which a "
                        "creature on its own was down to half its stamina. A kind that has held "
                        "twice stops rolling."
                    ),
                ),
            ],
        ),
        Rule(
            "Z24",
            Text("Rallying"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "A flight need not be final while a player figure is there to call the "
                        "runners back."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Spend an action on a check. It reaches allies up to one zone away who "
                        "flee or are about to. On a success they stand; on a partial success they "
                        "roll for morale again."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text("A leader may try it too."),
                ),
            ],
        ),
        Rule(
            "Z25",
            Text("Flight and pursuit"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "As long as anyone of your side still fights, running away costs you "
                        "nothing."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Fleeing is an action and needs no roll, only a way out. The figure counts "
                        "as one zone further off until the end of the next round, and is then "
                        "gone."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "When a whole side runs, attacks on it have +1, and those in the zone that "
                        "it has left still reach it in melee. If it is pursued, it makes one "
                        "check: +1 if its slowest is faster than every pursuer, −1 if slower than "
                        "one. On a success it escapes, on a partial success without some gear or "
                        "loot. If it is caught, it surrenders, unless it is the party: that fights "
                        "on, and the pursuers open every round."
                    ),
                ),
            ],
        ),
    ],
)
HARM = Chapter(
    Text("Harm"),
    [
        Rule(
            "Z26",
            Text("Stamina and injuries"),
            [
                Clause(
                    SOURCE,
                    Text(
                        "Damage costs stamina and nothing else while there is some left. After "
                        "that, every hit is an injury: take one more death die, then roll all that "
                        "you have and look up the total on the death table."
                    ),
                ),
                Clause(SOURCE, Text("The hit that takes the last stamina is the first injury.")),
            ],
        ),
        Rule(
            "Z27",
            Text("The death table"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "Death dice are d6. 1–3: a graze. 4–5: staggered, −1 on checks next round. "
                        "6–8: a serious wound, −1 on checks until it heals, −2 at most. 9–11: "
                        "maimed and out (1d6: 1–2 an arm, 3–4 a leg, 5 an eye, 6 scars). 12–14: "
                        "out and dying. 15 or more: dead."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "The dying last 1d6 rounds. An ally in the zone saves them with an action "
                        "and at least a partial success. The GM can change the table's rows, "
                        "effects and wording."
                    ),
                ),
            ],
        ),
        Rule(
            "Z28",
            Text("Minor figures"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "A minor figure has no death dice: it is beaten at 0 stamina. This departs "
                        "from the source, where everyone rolls, so a figure is minor only if its "
                        "sheet says so."
                    ),
                ),
            ],
        ),
        Rule(
            "Z29",
            Text("Poison"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "Make a check and add your save. Unless it is a full success you take 1d6 "
                        "damage, or 3d6 from deadly poison. Like any damage, it gives a death die "
                        "only at 0 stamina."
                    ),
                ),
            ],
        ),
        Rule(
            "Z30",
            Text("The end of a fight, and rest"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "A fight is over at the end of a round in which no more than one side can "
                        "fight, or when the GM says so. It goes on while the winners have dying "
                        "allies to tend; the dying of other sides die. If a side's only foes are "
                        "hidden, the GM is asked about them. After ten rounds without harm the GM "
                        "is offered a draw."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "A short rest restores stamina and wakes the unconscious. A night's rest "
                        "also removes death dice and gets the maimed back on their feet. Wounds "
                        "stay until the GM heals them."
                    ),
                ),
            ],
        ),
    ],
)
OPTIONS = Chapter(
    Text("Options, off by default"),
    [
        Rule(
            "Z31",
            Text("Partial results count"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "The author writes that he would now give partial successes more weight; "
                        "the numbers are ours. A partial hit does half damage, rounded up. A "
                        "partial success against poison only gives −1 on checks for the rest of "
                        "the fight."
                    ),
                ),
            ],
        ),
        Rule(
            "Z32",
            Text("Outnumbered"),
            [
                Clause(
                    HOUSE,
                    Text(
                        "This borrows the groups of the other rule set (M3 to M6). You are engaged "
                        "with the foe you last attacked in melee until one of you leaves the zone. "
                        "Once two are engaged with the same figure, all three roll 2d6 plus combat "
                        "skill. Latecomers roll when they arrive, and all results stand."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "Best first, the foes add up to groups that each beat the figure's result. "
                        "Two of a group have a place, and in all there is room for 4 normal "
                        "weapons, 3 two-handed ones or 6 polearms. Attacks already made this round "
                        "keep their room. A foe without a place keeps the action for something "
                        "else."
                    ),
                ),
                Clause(
                    HOUSE,
                    Text(
                        "An attack has +1 for each other group that has hit the figure this round. "
                        "The figure can spend an action to roll its check again."
                    ),
                ),
            ],
        ),
    ],
)
