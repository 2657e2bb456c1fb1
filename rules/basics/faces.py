"""The face on a piece: the one that was chosen, else one that its name suggests, else initials."""

import re
import unicodedata
from functools import lru_cache

from rules.basics.text import Refusal, Text

MAX_FACE = 16
"""Characters. One emoji can be made of several."""

_MAX_LETTERS = 2
_MIN_IN_COMPOUND = 4
_JOINER = "\u200d"

# English and German words. None of these emoji is newer than 2018, for the sake of televisions.
_WORDS_BY_FACE = {
    "🛡️": "fighter warrior paladin kämpfer kämpferin krieger kriegerin",
    "🏹": "ranger hunter scout waldläufer waldläuferin jäger jägerin späher",
    "🎯": "archer crossbowman schütze schützin",
    "🗡️": "adventurer rogue thief assassin abenteurer abenteurerin schurke dieb diebin",
    "⚔️": "trantor duellist swordsman fechter",
    "🧔": "gloron dwarf barbarian zwerg zwergin barbar",
    "🔮": "mage wizard sorcerer witch magier magierin zauberer zauberin hexe",
    "🧙": "priest priestess cultist shaman priester priesterin kultist schamane",
    "📿": "cleric monk healer kleriker klerikerin mönch heiler heilerin",
    "🎒": "porter träger trägerin",
    "🌾": "peasant farmer villager bauer bäuerin",
    "💂": "guard soldier wache wächter soldat",
    "🔱": "pikeman spearman pikenier speerträger",
    "🏇": "knight rider ritter ritterin reiter reiterin",
    "💰": "mercenary merchant söldner söldnerin händler",
    "🤠": "bandit robber pirate räuber pirat",
    "⛓️": "slaver sklavenjäger sklavenhändler",
    "👑": "king queen chief chieftain könig königin häuptling",
    "🧝": "elf elfe",
    "🎻": "bard barde bardin",
    "🌿": "druid druide druidin",
    "👺": "goblin kobold",
    "👹": "orc ork grukmaz",
    "🦍": "ogre ape oger affe",
    "🗿": "troll giant golem riese",
    "💀": "skeleton lich skelett",
    "🧟": "zombie ghoul mummy ghul mumie",
    "🧛": "vampire vampir",
    "👻": "ghost wraith spirit geist gespenst",
    "👿": "demon devil imp dämon teufel",
    "🐲": "dragon wyvern drache",
    "🐺": "wolf warg",
    "🐕": "dog hound hund",
    "🐻": "bear bär höhlenbär",
    "🐗": "boar eber wildschwein",
    "🕷️": "spider spinne",
    "🐍": "snake serpent schlange",
    "🐀": "rat ratte",
    "🦇": "bat fledermaus",
    "🐴": "horse pony pferd",
    "🦅": "eagle hawk harpy adler falke harpyie",
    "🦎": "lizard echse",
    "🐙": "kraken krake",
}
_FACE_BY_WORD = {word: face for face, words in _WORDS_BY_FACE.items() for word in words.split()}
_LONGEST_FIRST = sorted(_FACE_BY_WORD, key=len, reverse=True)


@lru_cache(maxsize=1024)
def suggested(name: str) -> str:
    """The last word counts most, and so does the end of a compound: a "Goblinschütze" shoots."""
    for word in reversed(re.findall(r"[^\W\d_]+", name.lower())):
        if word in _FACE_BY_WORD:
            return _FACE_BY_WORD[word]
        for ending in _LONGEST_FIRST:
            if len(ending) >= _MIN_IN_COMPOUND and word.endswith(ending):
                return _FACE_BY_WORD[ending]
    return _initials(name)


def checked(face: str) -> str:
    """For a form: a face has to fit on a piece."""
    symbols = _symbols(face)
    if len(symbols) > (_MAX_LETTERS if face.isalnum() else 1):
        raise Refusal(Text("Type one emoji, or at most two letters."))
    return face


def _initials(name: str) -> str:
    words = [_symbols(word) for word in name.split() if not word.isdigit()] or [["?"]]
    first, last = words[0], words[-1]
    if not first[0].isalnum():
        return first[0]
    return first[0] + last[0] if len(words) > 1 else "".join(first[:_MAX_LETTERS])


def _symbols(text: str) -> list[str]:
    """What a reader counts as characters. Accents, skin tones and joined emoji count as none."""
    symbols: list[str] = []
    for character in text:
        is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
        modifies = is_skin_tone or unicodedata.category(character) in ("Mn", "Me", "Cf")
        is_joined = symbols and symbols[-1].endswith(_JOINER) and not character.isalnum()
        ends_flag = _is_flag_half(character) and symbols and _is_flag_half(symbols[-1])
        if symbols and (modifies or ends_flag or is_joined):
            symbols[-1] += character
        else:
            symbols.append(character)
    return symbols


def _is_flag_half(symbol: str) -> bool:
    return len(symbol) == 1 and "\U0001f1e6" <= symbol <= "\U0001f1ff"
