"""M1 to M18: one fighter and his opponents."""

from rules.api import HOUSE, READING, SOURCE, Chapter, Clause, Rule, Text

M1 = Rule(
    "M1",
    Text("Checks"),
    [
        Clause(
            HOUSE,
            Text(
                "A check adds the table's dice, 2d10×100 unless changed, to the fighter's value. "
                "You can type the faces instead, or a finished result that replaces the whole "
                "sum."
            ),
        )
    ],
)
M2 = Rule(
    "M2",
    Text("The sheet"),
    [
        Clause(
            SOURCE,
            Text(
                "From another page of the game's site: attack base, parry base, force, stamina "
                "and overall condition are the game's own values."
            ),
        ),
        Clause(
            READING,
            Text(
                "One value, formation, stands for both that skill and its parent, combat "
                "coordination."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "Weapon force and armour are single numbers. The share of the attack base that "
                "goes into force can be changed before any blow."
            ),
        ),
    ],
)
M3 = Rule(
    "M3",
    Text("Forming groups"),
    [
        Clause(
            SOURCE,
            Text(
                "Everyone in the engagement makes a formation check. Go through the opponents "
                "from the highest result down: a group closes once its total exceeds the lone "
                "fighter's result. Against 2400, the results 1700, 1300, 1100, 1100 and 1000 make "
                "a group of two and a group of three."
            ),
        )
    ],
)
M4 = Rule(
    "M4",
    Text("Leftovers, ties and duels"),
    [
        Clause(
            SOURCE,
            Text("Whoever remains makes up a last group."),
        ),
        Clause(
            READING,
            Text(
                "Equal results keep the order of the roster. Groups come first and places after. "
                "A duel has no groups to roll for."
            ),
        ),
    ],
)
M5 = Rule(
    "M5",
    Text("Places"),
    [
        Clause(
            SOURCE,
            Text(
                "Only those with a place strike. A group has two places at most, for its highest "
                "results. Around one fighter there is room for four normal weapons, three "
                "two-handed ones or six polearms."
            ),
        )
    ],
)
M6 = Rule(
    "M6",
    Text("Mixed weapons"),
    [
        Clause(
            READING,
            Text(
                "Each point of the limit gives 3 units of room, so 12 in the open. A normal "
                "weapon takes 3, a two-handed one 4, a polearm 2. Every group's best is placed "
                "first, then every group's second; one who does not fit is skipped. The rest wait "
                "until a place falls free or the groups form anew."
            ),
        )
    ],
)
M7 = Rule(
    "M7",
    Text("New groups"),
    [
        Clause(
            SOURCE,
            Text("When the initiative changes, everyone checks formation again."),
        ),
        Clause(
            READING,
            Text(
                "This costs no time. The GM can call for it at any moment, set a result, or put a "
                "fighter into another group, where he stays until the next formation checks."
            ),
        ),
        Clause(
            READING,
            Text(
                "What the GM changes counts at once, until the harm of that second is dealt. "
                "Whoever loses his place loses his blow, unless its parry has been rolled. "
                "Whoever gains a place strikes. What each parry needs is worked out again."
            ),
        ),
    ],
)
M8 = Rule(
    "M8",
    Text("Seconds and initiative"),
    [
        Clause(
            READING,
            Text(
                "All engagements live through the same second side by side. In each, one side has "
                "the initiative and attacks."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "The GM says who begins. Otherwise the many do, and in a duel the higher "
                "formation check; ties are rolled again."
            ),
        ),
    ],
)
M9 = Rule(
    "M9",
    Text("A blow"),
    [
        Clause(
            SOURCE,
            Text(
                "From another page of the game's site: what goes into the force of a blow is "
                "missing from its attack."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "The attack is a check on what is left of the attack base, and is on target from "
                "1200. Force is the share put into it plus the weapon force. As an option the GM "
                "says which blows are on target."
            ),
        ),
    ],
)
M10 = Rule(
    "M10",
    Text("The order of parries"),
    [
        Clause(
            SOURCE,
            Text("The defender decides which group he parries first, which second, and so on."),
        ),
        Clause(
            READING,
            Text(
                "He does so before he sees the attacks, and the order stands until he changes it "
                "or the groups form anew. Once an attack is known, any new order counts from the "
                "next second."
            ),
        ),
    ],
)
M11 = Rule(
    "M11",
    Text("What a parry needs"),
    [
        Clause(
            SOURCE,
            Text(
                "A parry must reach the attack plus the carry. The carry is the sum of the best "
                "attack of each group parried earlier in this second; misses and force do not "
                "count. The groups (1300, 1500), (1400) and (1200) need 1300 and 1500, then 2900, "
                "then 4100."
            ),
        ),
        Clause(
            READING,
            Text("Each blow takes a parry roll of its own, and a parried blow is carried too."),
        ),
    ],
)
M12 = Rule(
    "M12",
    Text("A series"),
    [
        Clause(
            SOURCE,
            Text("Attacks come in series. A miss ends one, and the defender can break one."),
        ),
        Clause(
            SOURCE,
            Text(
                "From another page of the game's site: a series has at most one blow for each "
                "full 100 stamina."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "The blows are counted when the series starts, and there is at least one. A parry "
                "that is 500 above its need breaks the series. As an option the GM says which "
                "series break."
            ),
        ),
    ],
)
M13 = Rule(
    "M13",
    Text("Gaining the initiative"),
    [
        Clause(SOURCE, Text("The defender gets to attack once no series against him is running.")),
        Clause(
            READING,
            Text(
                "Only those with a place have a series. When it ends they keep the place and stop "
                "striking. Whoever moves up into a place starts a series."
            ),
        ),
    ],
)
M14 = Rule(
    "M14",
    Text("Two groups in front"),
    [
        Clause(SOURCE, Text("He can take on two groups at most, and strikes at them by turns.")),
        Clause(
            READING,
            Text(
                "If there are more, he picks the two. When one is wiped out, the next moves in "
                "front of him."
            ),
        ),
    ],
)
M15 = Rule(
    "M15",
    Text("Groups at his back"),
    [
        Clause(
            SOURCE,
            Text(
                "While he attacks, any further group strikes from behind, and he cannot parry it."
            ),
        ),
        Clause(
            READING,
            Text(
                "Only its place-holders strike, once a second. They can miss, and they do not end "
                "his series. A position lowers the limit, but gives him no parry against them. "
                "The exception is a confined front: nobody gets behind it, so there he parries "
                "them as in M11."
            ),
        ),
        Clause(
            HOUSE,
            Text("A setting, off by default, lets every position cover the back in this way."),
        ),
    ],
)
M16 = Rule(
    "M16",
    Text("Targets"),
    [
        Clause(SOURCE, Text("His targets are those who struck at him last.")),
        Clause(
            READING,
            Text(
                "If a group in front holds none of them, or he opened the fight, any member will "
                "do. Opponents that he took over are targets too."
            ),
        ),
    ],
)
M17 = Rule(
    "M17",
    Text("Losing the initiative"),
    [Clause(READING, Text("With the end of his series the initiative goes back to the many."))],
)
M18 = Rule(
    "M18",
    Text("Getting out"),
    [
        Clause(
            SOURCE,
            Text(
                "He need not attack: he can flee, retreat fighting, or try whatever the table "
                "comes up with, such as intimidation."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "A fugitive takes one unparryable blow from each place-holder. One who retreats "
                "gives up the initiative and is gone when it would return. Anything else is a "
                "check in place of a blow, and the GM says who backs off. One of the many can "
                "flee unharmed instead of striking."
            ),
        ),
    ],
)

CHAPTERS = (
    Chapter(Text("Fighters and checks"), [M1, M2]),
    Chapter(Text("Groups and places"), [M3, M4, M5, M6, M7]),
    Chapter(Text("The lone fighter defends"), [M8, M9, M10, M11, M12, M13]),
    Chapter(Text("The lone fighter attacks"), [M14, M15, M16, M17, M18]),
)
