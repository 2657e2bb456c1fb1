"""What a pasted text gives a figure's form or a roster, and what play will make of it (I10)."""

from collections.abc import Iterator

from rules.api import PastedBlock, Text, names
from rules.initiative.fifth import uses, words
from rules.initiative.fifth.block import Block
from rules.initiative.fifth.reading import blocks

_GUARDS = {
    "resistant": Text("Resistances"),
    "immune": Text("Immunities"),
    "vulnerable": Text("Vulnerabilities"),
}


def read(text: str) -> list[PastedBlock]:
    return [_pasted(one) for one in blocks.split(text)]


def understood(text: str) -> list[Text]:
    block = blocks.read(text)
    listed = [_line(Text("Saving throws"), saves(block))] if block.saves else []
    listed += guards(block)
    if block.challenge:
        listed.append(Text("Challenge {rating}, {xp} XP", rating=block.challenge, xp=block.xp or 0))
    if block.level:
        listed.append(Text("Level {level}", level=block.level))
    if block.multiattack:
        listed.append(_line(Text("Multiattack"), multiattack(block)))
    for action in block.actions:
        if action.is_understood:
            listed.append(_line(action.name, words.summary(action)))
    if counters := _counters(block, text):
        listed.append(words.joined(counters))
    unread = []
    for action in block.actions:
        if not action.is_understood:
            unread.append(words.unread(block, action))
        elif action.left_to_gm:
            unread.append(Text("part of {action}", action=action.name))
    if unread:
        listed.append(_line(Text("Left to the GM"), unread))
    return listed


def saves(block: Block) -> list[Text]:
    listed = []
    for stat, name in words.STATS.items():
        if stat in block.saves:
            listed.append(
                Text("{label} {formula}", label=name, formula=words.signed(block.saves[stat]))
            )
    return listed


def guards(block: Block) -> Iterator[Text]:
    for effect, heading in _GUARDS.items():
        listed: list[object] = []
        for guard in block.guards:
            name = words.DAMAGE_TYPES[guard.type]
            if guard.only_nonmagical_attacks:
                name = Text("{type} (not magical)", type=name)
            if guard.effect == effect:
                listed.append(name)
        if effect == "immune":
            listed += [names.AppName(name) for name in sorted(block.immune_to)]
        if listed:
            yield _line(heading, listed)
    if block.unread_guards:
        yield _line(Text("Left to the GM"), block.unread_guards)


def multiattack(block: Block) -> list[Text]:
    listed = []
    for times, options in block.multiattack:
        listed.append(Text("{count} × {name}", count=times, name=" / ".join(options)))
    return listed


def _counters(block: Block, text: str) -> list[Text]:
    amounts: dict[str, Text] = {}
    for action in block.actions:
        if limit := action.limit:
            amounts[uses.uses_of(limit)] = words.how_often(limit)
    listed = []
    for name, counter in uses.counters_in(text).items():
        listed.append(_line(counter.label, amounts.get(name, counter.maximum)))
    return listed


def _line(heading: object, content: object) -> Text:
    return Text("{field}: {reason}", field=heading, reason=content)


def _pasted(text: str) -> PastedBlock:
    block = blocks.read(text)
    numbers = block.hit_points, block.armour_class, block.initiative
    named = zip(("hit_points", "defence", "initiative"), numbers, strict=True)
    sheet = {name: number for name, number in named if number is not None}
    return PastedBlock(block.name, text, *numbers, sheet)
