"""M32 to M37: series that run on, abilities in defence, and missiles."""

from rules.api import HOUSE, SOURCE, Chapter, Clause, Rule, Text

M32 = Rule(
    "M32",
    Text("Keeping on striking"),
    [
        Clause(
            HOUSE,
            Text(
                "An attacker can have his further blows struck for him, at the same target "
                "wherever the rules allow it. He is asked again when his series ends, when he is "
                "hurt or called into a position, when the groups form anew, and when an opponent "
                "or an ally comes, falls, leaves, is stopped or wakes."
            ),
        )
    ],
)
M33 = Rule(
    "M33",
    Text("An ability in place of parries"),
    [
        Clause(
            HOUSE,
            Text(
                "A defender who has seen the attacks may drink or cast instead of parrying. Every "
                "blow of that second that is on target then lands."
            ),
        )
    ],
)
M34 = Rule(
    "M34",
    Text("Shooting and throwing"),
    [
        Clause(SOURCE, Text("There is no parry against a missile.")),
        Clause(
            HOUSE,
            Text(
                "A fighter with a missile force and no opponent can shoot once a second, at any "
                "foe who is not sheltered. He rolls with his whole attack base, and is on target "
                "from 2000. The missile lands when the second ends, with its force less armour. "
                "Nobody counts arrows. If a foe reaches him in a second that he has spent on a "
                "shot, an aim or an ability, he parries, but strikes only from the next."
            ),
        ),
    ],
)
M35 = Rule(
    "M35",
    Text("Aiming"),
    [
        Clause(SOURCE, Text("Whoever spends a second on aiming makes an aimed shot.")),
        Clause(
            HOUSE,
            Text("It has +600, if it follows in the next second and goes at the same target."),
        ),
    ],
)
M36 = Rule(
    "M36",
    Text("Range"),
    [
        Clause(SOURCE, Text("The further away the target is, the lower the attack.")),
        Clause(
            HOUSE,
            Text(
                "The GM sets one range for the scene: near is −200, middling −400 and far −600. "
                "An engagement that is apart from the others is one step further off."
            ),
        ),
    ],
)
M37 = Rule(
    "M37",
    Text("Shooting into a melee"),
    [
        Clause(
            HOUSE,
            Text(
                "A shot that misses by more than 400 hits an ally who is fighting its target. Of "
                "several, that is the first in the list of figures."
            ),
        )
    ],
)

CHAPTERS = (
    Chapter(Text("Fewer questions, more choices"), [M32, M33]),
    Chapter(Text("Missiles"), [M34, M35, M36, M37]),
)
