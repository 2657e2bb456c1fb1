"""Orc 1, Orc 2: numbers that never change once players have seen them, and betray nobody.

A figure gets its number when players first can know of it. Until then the GM sees a letter.
"""

from itertools import count, product
from string import ascii_uppercase

from rules.basics.figures import PUBLIC, AnyFigure
from rules.engine.fight import AnyFight


def assign(fight: AnyFight, figure: AnyFigure) -> None:
    """Give a figure that has no number the next one under its name, or a letter if it is secret."""
    if figure.number:
        return
    if figure.secret:
        figure.suffix = figure.suffix or _free_letter(fight, figure)
        return
    name = figure.public_name
    number = fight.numbers_given.get(name, 0) + 1
    # Someone may have been given the name "Orc 3" by hand.
    while number > 1 and _numbered(fight, f"{name} {number}"):
        number += 1
    figure.number = fight.numbers_given[name] = number
    _write_suffixes(fight, name)


def give_back(fight: AnyFight, figure: AnyFigure, number: int) -> None:
    """A figure that returns to the fight has the number that players know it by."""
    name = figure.public_name
    figure.number = number
    fight.numbers_given[name] = max(number, fight.numbers_given.get(name, 0))
    _write_suffixes(fight, name)


def withdraw(fight: AnyFight, figure: AnyFigure, name: str) -> None:
    """Take back a figure's number under `name`. Before the fight begins, the others close up."""
    number, figure.number, figure.suffix = figure.number, 0, ""
    if number and fight.phase == "setup":
        for other in _numbered(fight, name):
            if other.number > number:
                other.number -= 1
        fight.numbers_given[name] -= 1
        _write_suffixes(fight, name)


def forget_unused(fight: AnyFight, name: str) -> None:
    """Before the fight begins, the next of this name follows the last one who is left."""
    if fight.phase != "setup":
        return
    if left := _numbered(fight, name):
        fight.numbers_given[name] = max(figure.number for figure in left)
        _write_suffixes(fight, name)
    else:
        fight.numbers_given.pop(name, None)


def _numbered(fight: AnyFight, name: str) -> list[AnyFigure]:
    return [one for one in fight.figures.values() if one.number and one.public_name == name]


def _write_suffixes(fight: AnyFight, name: str) -> None:
    for figure in _numbered(fight, name):
        figure.suffix = str(figure.number) if fight.numbers_given[name] > 1 else ""
    # If "Orc 3" by name and the third orc would still look alike, the former shows its own number.
    known = [figure for figure in fight.figures.values() if figure.number]
    labels = {figure.label(PUBLIC) for figure in known if figure.suffix}
    for figure in known:
        if not figure.suffix and figure.public_name in labels:
            figure.suffix = str(figure.number)


def _free_letter(fight: AnyFight, figure: AnyFigure) -> str:
    namesakes = [one for one in fight.figures.values() if one.name == figure.name]
    if len(namesakes) == 1:
        return ""
    taken = {one.suffix for one in namesakes}
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    return next(letter for letter in letters if letter not in taken)
