"""The game's words in English and German, and the patterns for them."""

import re
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rules.initiative.fifth.block import ConditionName, DamageType, Section, Stat

T = TypeVar("T")


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def any_of(sources: Iterable[str]) -> str:
    return f"(?:{'|'.join(sources)})"


class Words(Generic[T]):
    """Meanings with their spellings. In an f-string, it is the pattern for any of them."""

    def __init__(self, spellings: Mapping[T, str]) -> None:
        self._patterns = {meaning: pattern(source) for meaning, source in spellings.items()}
        self._source = any_of(spellings.values())
        self._whole_word = pattern(rf"\b{self._source}\b")

    def __str__(self) -> str:
        return self._source

    def get(self, word: str) -> T | None:
        if not self._whole_word.fullmatch(word):
            return None
        for meaning, spelling in self._patterns.items():
            if spelling.fullmatch(word):
                return meaning
        return None

    def __getitem__(self, word: str) -> T:
        meaning = self.get(word)
        if meaning is None:
            raise KeyError(word)
        return meaning

    def within(self, text: str) -> list[T]:
        return [self[word] for word in self._whole_word.findall(text)]


STAT = Words[Stat](
    {
        "str": "strength|stärke|str|stä",
        "dex": "dexterity|geschicklichkeit|dex|ges",
        "con": "constitution|konstitution|con|kon",
        "int": "intelligence|intelligenz|int",
        "wis": "wisdom|weisheit|wis|wei",
        "cha": "charisma|cha",
    }
)
DAMAGE_TYPE = Words[DamageType](
    {
        "acid": "acid|säure",
        "bludgeoning": "bludgeoning|wucht",
        "cold": "cold|kälte",
        "fire": "fire|feuer",
        "force": "force|energie",
        "lightning": "lightning|blitz",
        "necrotic": "necrotic|nekrotisch(?:e[nmr]?)?",
        "piercing": "piercing|stich",
        "poison": "poison|gift",
        "psychic": "psychic|psychisch(?:e[nmr]?)?",
        "radiant": "radiant|glei(?:ß|ss)end(?:e[nmr]?)?",
        "slashing": "slashing|hieb",
        "thunder": "thunder|schall",
    }
)
CONDITION = Words[ConditionName](
    {
        "blinded": "blinded|blind|geblendet",
        "charmed": "charmed|bezaubert",
        "deafened": "deafened|taub",
        "exhausted": "exhaustion|exhausted|erschöpfung|erschöpft",
        "frightened": "frightened|verängstigt",
        "grappled": "grappled|gepackt",
        "incapacitated": "incapacitated|kampfunfähig",
        "invisible": "invisible|unsichtbar",
        "paralysed": "paraly[sz]ed|gelähmt",
        "petrified": "petrified|versteinert",
        "poisoned": "poisoned|vergiftet",
        "prone": "prone|liegend|umgestoßen",
        "restrained": "restrained|festgesetzt",
        "stunned": "stunned|betäubt",
        "unconscious": "unconscious|bewusstlos",
    }
)
_ENDING = "(?:e[nmrs]?)?"
SIZE = Words(
    dict(
        enumerate(
            (
                f"tiny|winzig{_ENDING}",
                f"small|klein{_ENDING}",
                f"medium|mittelgroß{_ENDING}",
                f"large|groß{_ENDING}",
                f"huge|riesig{_ENDING}",
                f"gargantuan|gigantisch{_ENDING}",
            )
        )
    )
)
HEADING = Words[Section](
    {
        # What happens in a lair, or to a creature reborn, is never offered on its turn.
        "trait": "(?:special )?traits|special abilities|merkmale|hortaktionen"
        "|(?:lair|mythic|villain) actions|regional effects",
        "action": "actions?|aktionen",
        "bonus": "bonus actions?|bonusaktionen",
        "reaction": "reactions?|reaktionen",
        "legendary": "legendary actions?|legendäre aktionen",
    }
)
_NUMBER_WORDS = Words(
    {
        1: "one|an?|ein(?:e[nmrs]?)?",
        2: "two|zwei",
        3: "three|drei",
        4: "four|vier",
        5: "five|fünf",
        6: "six|sechs",
        7: "seven|sieben",
        8: "eight|acht",
        9: "nine|neun",
        10: "ten|zehn",
    }
)
NUMBER = rf"(?:[0-9]{{1,3}}|{_NUMBER_WORDS})\b"
SIGNED = r"[+-] ?[0-9]{1,2}(?![0-9])"


def number(word: str) -> int:
    """What `NUMBER` or `SIGNED` has matched."""
    return _NUMBER_WORDS.get(word) or int(word.replace(" ", ""))
