"""I10 to I17: the game `5e`."""

from rules.api import HOUSE, READING, SOURCE, Chapter, Clause, Rule, Text
from rules.initiative.flow.ending import LONG_FIGHT


def _rule(rule_id: str, title: Text, *clauses: tuple[Text, Text]) -> Rule:
    return Rule(rule_id, title, [Clause(*clause) for clause in clauses])


CHAPTER = Chapter(
    Text("5E compatible"),
    [
        _rule(
            "I10",
            Text("What is understood"),
            (
                READING,
                Text(
                    "With the game set to 5E, a figure plays by its stat block, in the English of"
                    " the reference documents 5.1 and 5.2 or in German. Where their rules differ,"
                    " those of 5.2 hold. Hit points, AC and initiative are those of the sheet,"
                    " which a pasted block fills in."
                ),
            ),
            (
                READING,
                Text(
                    "Each action shows what was read, and the part of its text that is left to the"
                    " GM. What is not understood stays text whose dice can be tapped, and never"
                    " acts by itself."
                ),
            ),
        ),
        _rule(
            "I11",
            Text("Attacks and damage"),
            (
                SOURCE,
                Text(
                    "An attack hits if 1d20 plus its bonus reaches the AC. A 1 always misses. A 20"
                    " always hits, and rolls the damage dice twice. For each type of damage,"
                    " resistance halves it, vulnerability then doubles it, and immunity leaves"
                    " none."
                ),
            ),
            (
                READING,
                Text(
                    "A Multiattack is counted along, but no further action is refused. Real dice"
                    " are typed without their bonus. If a typed hit turns out critical, the server"
                    " rolls the second set of dice."
                ),
            ),
        ),
        _rule(
            "I12",
            Text("Saving throws"),
            (
                SOURCE,
                Text(
                    "Each target adds its own bonus, and has to reach the DC. Damage is rolled"
                    " once for all, and half is rounded down. A legendary resistance turns a"
                    " failure into a success, and Magic Resistance gives advantage against spells."
                ),
            ),
            (
                READING,
                Text(
                    "Whoever uses an action picks who is in its area. A figure whose stat block has"
                    " no such bonus is asked for its whole result. The GM can call for a saving"
                    " throw against a trap, or a spell that a stat block only names."
                ),
            ),
        ),
        _rule(
            "I13",
            Text("Uses, legendary actions and concentration"),
            (
                SOURCE,
                Text(
                    "A spent action with a recharge rolls 1d6 at the start of its figure's turn."
                    " Legendary actions refill then too, and are used after the turns of others."
                ),
            ),
            (
                SOURCE,
                Text(
                    "Damage calls for a Constitution save to keep concentrating. Its DC is half the"
                    " damage, from 10 up to 30. Concentration also ends with a second such spell,"
                    " or when the figure cannot act."
                ),
            ),
            (
                READING,
                Text(
                    "Legendary actions are on offer throughout the turns of others, and hold"
                    " nobody up. A spell takes the lowest slot that is left for it, and does not"
                    " grow with it."
                ),
            ),
        ),
        _rule(
            "I14",
            Text("Dying and resting"),
            (
                SOURCE,
                Text(
                    "A monster dies at 0 hit points. A hero makes a death save in each turn, and"
                    " needs 10. Three successes make her stable, and three failures kill. A 1"
                    " counts as two failures, and a 20 gives back 1 hit point."
                ),
            ),
            (
                SOURCE,
                Text(
                    "Damage at 0 is a failure, or two from a critical hit. Damage that goes as far"
                    " below 0 as her maximum kills. Any healing wakes her, still prone, and a"
                    " Medicine check of 10 makes her stable."
                ),
            ),
            (
                HOUSE,
                Text(
                    "After a short rest, a living hero has at least 1 hit point. She spends each"
                    " Hit Die that she can use in full, for her maximum divided by her level. No"
                    " rest helps the dead, but the GM can set their hit points."
                ),
            ),
        ),
        _rule(
            "I15",
            Text("The usual conditions"),
            (
                SOURCE,
                Text(
                    "Incapacitated, paralysed, petrified, stunned and unconscious figures cannot"
                    " act. All but the first are attacked with advantage, and fail Strength and"
                    " Dexterity saves. A petrified one resists all damage."
                ),
            ),
            (
                SOURCE,
                Text(
                    "Blinded, frightened, poisoned, prone and restrained figures attack with"
                    " disadvantage, and invisible or hidden ones with advantage. The blinded and"
                    " restrained are attacked with advantage, and the unseen with disadvantage. The"
                    " restrained have disadvantage on Dexterity saves. Each level of exhaustion"
                    " takes 2 off attacks and saves."
                ),
            ),
            (
                READING,
                Text(
                    "An attack counts as made from within 5 feet: it has advantage on the prone,"
                    " and hits the paralysed and unconscious critically. One that can only be"
                    " ranged has disadvantage on the prone instead. The prone stand up in their"
                    " next turn. Charmed, deafened and grappled are left to the table."
                ),
            ),
            (
                READING,
                Text(
                    "Choosing how the d20 is rolled overrules all of this. A secret condition stops"
                    " its figure, but changes no roll. Players mark their own conditions and"
                    " concentration."
                ),
            ),
        ),
        _rule(
            "I16",
            Text("The players' damage"),
            (
                HOUSE,
                Text("It lands at once, unless the settings say that the GM has to accept it."),
            ),
        ),
        _rule(
            "I17",
            Text("Difficulty and experience"),
            (
                SOURCE,
                Text(
                    "The heroes' levels give XP budgets for a low, a moderate and a high"
                    " difficulty. An encounter has the lowest that covers its foes' XP."
                ),
            ),
            (
                READING,
                Text(
                    "The heroes share the XP of the foes who have fallen. A forecast plays only"
                    " what is understood, without reactions, traits or blessings, and says what it"
                    " has left out. After {rounds} rounds the GM is offered a draw, which it"
                    " takes.",
                    rounds=LONG_FIGHT,
                ),
            ),
        ),
    ],
)
