"""M19 to M31: several engagements, harm and the end."""

from rules.api import HOUSE, READING, SOURCE, Chapter, Clause, Rule, Text

M19 = Rule(
    "M19",
    Text("Who faces whom"),
    [
        Clause(
            SOURCE,
            Text(
                "The larger side divides itself among the smaller as it likes. What results are "
                "duels and fights of one against many."
            ),
        ),
        Clause(
            READING,
            Text(
                "Equal sides roll formation for the choice. Of three or more sides the two "
                "largest begin, and the others join. When all engagements are over and foes "
                "remain, they divide again."
            ),
        ),
    ],
)
M20 = Rule(
    "M20",
    Text("Joining"),
    [
        Clause(
            HOUSE,
            Text(
                "A fighter without an opponent joins with the next second. Either he sets on a "
                "foe, makes a formation check, and the groups form anew from the standing "
                "results. Or he draws some opponents off an outnumbered ally into a new "
                "engagement. A hidden figure is revealed by joining."
            ),
        )
    ],
)
M21 = Rule(
    "M21",
    Text("Manoeuvres"),
    [
        Clause(
            SOURCE,
            Text("Only a fighter who has the initiative can change how the fight is divided."),
        ),
        Clause(
            READING,
            Text(
                "A manoeuvre takes the place of one blow, and the series goes on. It takes effect "
                "as the second ends. Each second spent waiting for allies uses up one more blow."
            ),
        ),
    ],
)
M22 = Rule(
    "M22",
    Text("Taking over"),
    [
        Clause(
            SOURCE,
            Text(
                "A fighter who faces one group can relieve his allies of opponents, as long as "
                "old and new together make one group."
            ),
        ),
        Clause(
            READING,
            Text("They bring their standing results along. Anyone who has none makes a check."),
        ),
    ],
)
M23 = Rule(
    "M23",
    Text("Positions"),
    [
        Clause(
            SOURCE,
            Text(
                "Fighters who each face one group can take a position together, for which the GM "
                "should ask a formation check. The limit falls from four to three for two back to "
                "back, for one against a wall and for a circle of three to nine. It falls to two "
                "for a circle of ten or more and for a front of at least two. A circle can "
                "shelter others, and nobody gets past a front in a confined space."
            ),
        ),
        Clause(
            READING,
            Text(
                "Each check must beat the best standing result among that fighter's opponents; if "
                "one fails, nobody moves. The GM can waive the checks in the settings. Others "
                "can also shelter behind a confined front."
            ),
        ),
    ],
)
M24 = Rule(
    "M24",
    Text("The back strike"),
    [
        Clause(
            SOURCE,
            Text(
                "A fighter who faces one group can pay with his initiative for a blow in the back "
                "of a foe in a neighbouring fight. What it does is up to the GM."
            ),
        ),
        Clause(
            READING,
            Text(
                "All engagements are neighbours until the GM sets one apart, which bars every "
                "manoeuvre between it and the others. A foe whose back is covered (M15) is safe "
                "from it."
            ),
        ),
        Clause(
            HOUSE,
            Text("The GM is offered the harm of one unparryable blow."),
        ),
    ],
)
M25 = Rule(
    "M25",
    Text("The wall"),
    [
        Clause(
            READING,
            Text(
                "If the GM has given the scene a wall, a lone fighter can put his back to it "
                "however many groups he faces."
            ),
        )
    ],
)
M26 = Rule(
    "M26",
    Text("A front in the open"),
    [
        Clause(
            READING,
            Text(
                "The source gives two limits for the groups that a member of such a front can "
                "face: one, and two. We let the front hold against two, since a single group has "
                "only two places anyway. A setting makes it break at the second group."
            ),
        ),
    ],
)
M27 = Rule(
    "M27",
    Text("When a position thins"),
    [
        Clause(
            READING,
            Text(
                "A position is what its remaining members make it. A circle of ten becomes one of "
                "nine, a circle of three becomes back to back and shelters nobody, and a pair "
                "dissolves. Whoever joins the many against a foe leaves his position. The GM can "
                "set positions at any time, also before the fight."
            ),
        )
    ],
)
M28 = Rule(
    "M28",
    Text("Harm"),
    [
        Clause(
            HOUSE,
            Text(
                "A blow that is on target and not parried takes its force, less armour, off the "
                "overall condition. At 0 a fighter is out. All blows of an engagement's second "
                "land together. As an option the GM types each harm."
            ),
        )
    ],
)
M29 = Rule(
    "M29",
    Text("Tiring"),
    [
        Clause(
            SOURCE,
            Text(
                "From another page of the game's site: fighting uses up stamina, and after that "
                "the overall condition."
            ),
        ),
        Clause(
            HOUSE,
            Text(
                "A second in which a fighter strikes or parries costs 10. Between fights, a "
                "breather restores stamina, and a full recovery the condition too."
            ),
        ),
    ],
)
M30 = Rule(
    "M30",
    Text("Standing fast"),
    [
        Clause(
            SOURCE,
            Text(
                "From another page of the game's site: a defender who chooses to give no ground "
                "has 500 less on his parries."
            ),
        ),
        Clause(
            READING,
            Text(
                "The same goes for one who has no room to give ground. It is a switch on the "
                "fighter. Positions are meant as an advantage, so they do not throw it unless a "
                "setting says so."
            ),
        ),
    ],
)
M31 = Rule(
    "M31",
    Text("The end of the fight"),
    [
        Clause(
            HOUSE,
            Text(
                "The fight is over when no two sides have fighters left, or when the GM says so. "
                "If only hidden foes remain, the GM decides whether they join. Every 300 seconds "
                "the GM is offered a draw."
            ),
        )
    ],
)

CHAPTERS = (
    Chapter(Text("Many against many"), [M19, M20, M21, M22, M23, M24, M25, M26, M27]),
    Chapter(Text("Harm and the end"), [M28, M29, M30, M31]),
)
