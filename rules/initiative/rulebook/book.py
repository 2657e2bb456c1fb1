"""I1 to I9. All of it is ours, and holds in any game."""

from rules.api import Chapter, Rulebook, Text, own_rule
from rules.initiative.counters import MAX_COUNTERS
from rules.initiative.rulebook import fifth

_ORDER = Chapter(
    Text("Figures and their order"),
    [
        own_rule(
            "I1",
            Text("The sheet"),
            Text(
                "A figure has hit points, a defence, an initiative and a stat block. Dice for hit"
                " points are rolled for each figure as it enters; for a member of the party, they"
                " count as their average."
            ),
            Text(
                "It can have up to {limit} counters, such as spell slots. Each refills at the start"
                " of every round or of its figure's turn, with a rest, or never.",
                limit=MAX_COUNTERS,
            ),
        ),
        own_rule(
            "I2",
            Text("Initiative"),
            Text(
                "Initiative is the table's roll, 1d20 unless it is changed, plus the figure's own."
                " All players roll at once, or type their whole result. The GM's figures roll by"
                " themselves, and those of one kind together if the settings say so."
            ),
            Text("The highest goes first. A tie goes to the higher bonus, and then by the roster."),
        ),
        own_rule(
            "I3",
            Text("Other ways to take turns"),
            Text(
                "The lowest result can go first, and everyone can roll again each round. Presets"
                " set the usual combinations."
            ),
            Text(
                "Whole sides can take turns, in the order of their best results. All of a side are"
                " then up at once, and end their turns in any order."
            ),
            Text(
                "Or whoever ends a turn picks the next from those who have had none. The last of a"
                " round picks who begins the next."
            ),
        ),
        own_rule(
            "I4",
            Text("Turns"),
            Text(
                "A turn ends with one tap by its player, or one key by the GM. Undo leads back to"
                " the previous turn."
            ),
            Text(
                "A figure can wait. When it steps in, it comes after the present turn, and keeps"
                " that place. If the GM gives it a later place, it acts there. Otherwise it gets"
                " its turn last in the round."
            ),
            Text(
                "The GM can drag a figure to another place, set its initiative, or give it the turn"
                " at once. Whoever has had a turn gets no second one in that round, and whoever"
                " was due one still gets it."
            ),
            Text(
                "A newcomer rolls and is sorted in. If its place has come up already, it begins in"
                " the next round, unless it is hidden, or an ally for a limited time."
            ),
        ),
        own_rule(
            "I5",
            Text("The fallen, the hidden and the lifeless"),
            Text(
                "At 0 hit points a figure falls. One of the GM's is then skipped, while a player"
                " figure keeps its turn. An entry whose hit points are 0 from the start, such as a"
                " lair or a fire, has a place in the order and never falls."
            ),
            Text(
                "A hidden figure's turn tells players nothing. After one of the GM's figures, that"
                " figure's turn seems to go on. Anywhere else, the next turn or round begins at"
                " once, and the GM plays the hidden figure meanwhile. If it is revealed then, it"
                " is up alone, and the interrupted figure goes on afterwards."
            ),
        ),
    ],
)

_PLAY = Chapter(
    Text("Harm, conditions and the end"),
    [
        own_rule(
            "I6",
            Text("Harm and healing"),
            Text(
                "Temporary hit points go first. Hit points stop at their maximum, and at 0 unless"
                " the settings let them go below. A player proposes harm or healing, which the GM"
                " applies, halves, changes or declines."
            ),
        ),
        own_rule(
            "I7",
            Text("Conditions and concentration"),
            Text(
                "A condition can end at the start or the end of a chosen figure's turn. The usual"
                " ones of d20 games are offered by name; what they do is for your book to say."
            ),
            Text(
                "A figure can keep a condition up. Whenever it is harmed, whoever plays it is asked"
                " whether its concentration holds. If it falls or leaves, the condition ends."
            ),
        ),
        own_rule(
            "I8",
            Text("The stat block"),
            Text(
                "The GM sees the stat block of whoever is up, and players that of their own figure."
                " Dice in it roll with a tap, and a signed bonus is added to 1d20, or to other"
                " dice if the settings say so."
            ),
            Text(
                "Dice count as damage only where the text says so: “2d6 fire damage”,"
                " “Damage 1d8”, “TP 1W6+4”, or right after an attack's bonus. Damage goes straight"
                " to the figures that the GM has selected, and its button names them. The first"
                " 150 rolls of a stat block can be tapped."
            ),
            Text(
                "With advantage or disadvantage, a single die is rolled twice, and the better or"
                " the worse counts. Critical damage has twice the dice. In a hit such as “1d8"
                " damage plus 1d6 fire damage”, Critical holds for both parts, and effects on"
                " damage count only for the first."
            ),
            Text(
                "Effects on attacks, damage and checks count in these rolls, and those on checks"
                " that are not secret in initiative too. Effects on defence change the number in"
                " the list. Of a foe's roll, players learn only the total."
            ),
        ),
        own_rule(
            "I9",
            Text("The end"),
            Text(
                "A fight can begin with one side, and ends when the GM says so. When only one side"
                " is left in sight, the GM is asked. Only 5E resolves attacks, so in any other"
                " game there is no forecast and no playing on."
            ),
        ),
    ],
)

RULEBOOK = Rulebook(
    credit=Text(
        "I1 to I9 are Kampftisch's own, and suit any game. I10 to I17 are 5E compatible. This work"
        " includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the"
        " Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the"
        " Creative Commons Attribution 4.0 International License, available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
    address="",
    chapters=[_ORDER, _PLAY, fifth.CHAPTER],
    defaults=[
        Text("The server rolls initiative, and a turn just ends."),
        Text("Concentration holds, and proposed harm is applied in full."),
        Text("With one side left, the fight goes on."),
    ],
    glossary=[
        ("Initiative", "initiative"),
        ("Trefferpunkte", "hit points"),
        ("temporäre Trefferpunkte", "temporary hit points"),
        ("Abwehr, Rüstungsklasse", "defence, armour class"),
        ("Werteblock", "stat block"),
        ("Zähler", "counter"),
        ("Zug", "turn"),
        ("abwarten", "to wait"),
        ("Zustand", "condition"),
        ("Konzentration", "concentration"),
        ("Rettungswurf, SG", "saving throw, DC"),
        ("Todesrettungswurf", "death save"),
        ("Aufladung", "recharge"),
        ("Herausforderungsgrad, EP", "challenge rating, XP"),
    ],
    at_the_table={
        "T3": Text(
            "An ability names the bonus that its check adds, such as Dex or Dodge, and each figure"
            " takes that from its stat block. One that has none is asked for its whole result."
        )
    },
)
