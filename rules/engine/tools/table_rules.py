"""The chapter that every rules page ends with. All of it is ours."""

from rules.basics.text import Text
from rules.engine.mechanics.abilities.form import MAX_ABILITIES
from rules.engine.mechanics.abilities.offer import UNASKED_USES
from rules.engine.mechanics.conditions import MAX_CONDITIONS
from rules.engine.tools import arrivals, playing_on
from rules.engine.views.rulebook import OURS, Chapter, Clause, Rulebook, own_rule

CHAPTER = Chapter(
    Text("At the table, in every rule set"),
    (
        own_rule(
            "T1",
            Text("Harm and healing"),
            Text(
                "Harm that is no blow ignores armour, and otherwise counts like any other. Dice are"
                " rolled once for all, and half is rounded down. Healing never passes the maximum."
            ),
        ),
        own_rule(
            "T2",
            Text("Effects"),
            Text(
                "A condition can add a number or dice to attack, defence, damage or all checks, or"
                " change health at the end of each round or second. Effects stack, up to {limit}"
                " conditions on a figure. The server rolls their dice, and adds them to a typed"
                " result too.",
                limit=MAX_CONDITIONS,
            ),
            Text("A secret effect counts, but players are shown every sum and chance without it."),
            Text(
                "A duration counts the present round or second as its first. If the figure has had"
                " its turn, it counts that figure's next turns instead. An effect on defence counts"
                " from the next round or second if any foe has had its turn."
            ),
            Text(
                "A condition can be counted in any figure's turns. If that figure falls or leaves,"
                " the condition runs on, and counts down at the end of each round or second."
            ),
        ),
        own_rule(
            "T3",
            Text("Abilities"),
            Text(
                "A figure has up to {limit} abilities. Using one costs its action, in games that"
                " have actions. Otherwise a figure may use one each round or second. Hidden"
                " figures are never targets.",
                limit=MAX_ABILITIES,
            ),
            Text(
                "Each game has its own check, and a usual number that it needs. An ability can name"
                " another number. A target who succeeds gets no condition."
            ),
            Text(
                "Between fights, a hero can use an ability that heals on anyone in the party."
                " One who has fallen can still be given what heals only oneself, such as a potion."
                " Uses that count in each fight count once more for the time between two fights."
            ),
            Text(
                "Defaults heal those at half health or less, leave a condition on those who lack"
                " it, and never harm an ally. They save an area's harm for two foes or more. They"
                " heal or hinder with an unlimited ability at most {count} times a fight.",
                count=UNASKED_USES,
            ),
        ),
        own_rule(
            "T4",
            Text("Reserves"),
            Text(
                "Up to {limit} reserves wait off the board, and count for nothing. When their round"
                " or second begins, or the fight would end without them, the GM is asked whether"
                " they come.",
                limit=arrivals.MAX_RESERVES,
            ),
        ),
        own_rule(
            "T5",
            Text("Playing on"),
            Text(
                "A seat or a figure on automatic takes every default. One that sits the fight out"
                " leaves the board until the GM brings it back. Its conditions wait for it, except"
                " those that someone had to keep up."
            ),
            Text(
                "The GM can play on with everyone's defaults, as one step. That stops after"
                " {answers} answers or {lines} lines of the log, and sooner with more than"
                " {figures} figures. So does whatever else answers itself, such as one order for a"
                " crowd; the next answer takes it up again.",
                answers=playing_on.MAX_ANSWERS,
                lines=playing_on.MAX_EVENTS,
                figures=playing_on.MAX_WORK // playing_on.MAX_ANSWERS,
            ),
        ),
        own_rule(
            "T6",
            Text("No empty questions"),
            Text(
                "A player's roll that can only turn out one way, and leaves nothing to choose, is"
                " made at once. Each player can turn that off. It is off wherever the GM's figures"
                " do not roll by themselves."
            ),
            Text(
                "A player can also leave to the app every roll that has nothing to choose, until"
                " they take that back. This holds in every encounter, unless the table types all"
                " its results."
            ),
        ),
        own_rule(
            "T7",
            Text("Allies"),
            Text(
                "An ally fights on a hero's side and is played from that hero's seat, but does not"
                " join the party. When its time is up, a summoned one vanishes, and a befriended"
                " one returns to its old side."
            ),
        ),
        own_rule(
            "T8",
            Text("Sides"),
            Text(
                "Every side fights all the others. A foe without a side joins the other foes, and"
                " the first foe with a side of its own does not split them: before the fight they"
                " take its side. Later, or if it is hidden or in reserve, it takes theirs."
            ),
            Text(
                "For a third side, add a foe with yet another one, or edit a figure's side. Begin"
                " then says who fights whom."
            ),
        ),
        own_rule(
            "T9",
            Text("Conditions that hold"),
            Text(
                "A condition can stop a figure, which then cannot act, or pin it, so that it"
                " cannot leave its place. A stopped figure is pinned too, and its turn passes."
            ),
            Text(
                "Besides with time, any condition can end on harm, on a check, or on either. Every"
                " hit counts as harm, even one that armour takes. The check is the one against an"
                " ability, and comes at the end of each of the figure's turns or seconds."
            ),
            Text(
                "Of a secret one, players see only that the figure does nothing. The server makes"
                " its checks. After a whole round or second in which nobody could act, the GM is"
                " asked to let time pass."
            ),
        ),
    ),
)


def with_those_of_the_table(book: Rulebook) -> list[Chapter]:
    """A game's chapters, and then this one with all that the game adds to it."""
    rules = []
    for rule in CHAPTER.rules:
        if rule.id in book.at_the_table:
            rule = rule._replace(clauses=[*rule.clauses, Clause(OURS, book.at_the_table[rule.id])])
        rules.append(rule)
    return [*book.chapters, Chapter(CHAPTER.title, rules)]
