"""Exact chances, by trying every face of every die that some code rolls."""

from collections import Counter
from fractions import Fraction


class OutOfFaces(Exception):
    pass


def outcomes(play_with, faces=()):
    """Each result that `play_with(die)` can give after these faces, with the chance of the rest."""
    unread = iter(faces)

    def die(sides):
        face = next(unread, None)
        if face is None:
            raise OutOfFaces(sides)
        return face

    try:
        return Counter({play_with(die): Fraction(1)})
    except OutOfFaces as needed:
        (sides,) = needed.args
    chances = Counter()
    for face in range(1, sides + 1):
        for result, chance in outcomes(play_with, (*faces, face)).items():
            chances[result] += chance / sides
    return chances
