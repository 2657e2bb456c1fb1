"""A rule set's rules in our own words: the source of the rules page and of docs/."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.basics.text import Text

SOURCE = Text("Source")
READING = Text("Our reading")
HOUSE = Text("House rule")
OURS = Text("Kampftisch's own")
LEGEND = Text(
    "Each part of a rule says whose it is. Source: the game says so. Our reading: the game is"
    " unclear there. House rule: the game is silent, so the rule is ours, and the GM can change"
    " its numbers in the encounter's settings."
)


class Clause(NamedTuple):
    """Part of a rule, and whose it is: `SOURCE`, `READING` or `HOUSE`."""

    origin: Text
    text: Text


class Rule(NamedTuple):
    id: str
    title: Text
    clauses: Sequence[Clause]


def own_rule(rule_id: str, title: Text, *clauses: Text) -> Rule:
    """A rule that follows no published game."""
    return Rule(rule_id, title, [Clause(OURS, text) for text in clauses])


class Chapter(NamedTuple):
    title: Text
    rules: Sequence[Rule]


class Rulebook(NamedTuple):
    """The glossary pairs a German term with its English one.

    `at_the_table` says what a rule that all games share, such as `T2`, means in this one.
    """

    credit: Text
    address: str
    chapters: Sequence[Chapter]
    defaults: Sequence[Text] = ()
    glossary: Sequence[tuple[str, str]] = ()
    at_the_table: Mapping[str, Text] = {}

    @property
    def has_source(self) -> bool:
        """Whether it follows a game, and so has to say which parts are that game's."""
        rules = [rule for chapter in self.chapters for rule in chapter.rules]
        return any(clause.origin is SOURCE for rule in rules for clause in rule.clauses)
