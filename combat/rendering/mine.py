"""The lines of the players' own figures. Their frame holds all, and each page picks its own."""

from msgspec import Struct

from combat.rendering.filters import View
from combat.rendering.frame import Frame
from combat.selectors.state import EncounterState
from rules.engine.tools.between_fights import healing_abilities


class StandingChoice(Struct):
    """It holds until it is changed. Every player gets it, so it has no token."""

    kind: str
    about: str
    title: str
    short_title: str


class PlayedFigure(Struct):
    """`healer` is its origin in the party, while it can heal between fights."""

    figure: View
    standing: list[StandingChoice]
    healer: str


def played_figures(frame: Frame) -> list[PlayedFigure]:
    players = {seat.id for seat in frame.table.players}
    played = []
    for figure in frame.pieces.values():
        if figure["seat"] in players:
            healer = _healer(frame.table.require_encounter(), figure)
            played.append(PlayedFigure(figure, _standing_choices(frame, figure), healer))
    return played


def _standing_choices(frame: Frame, figure: View) -> list[StandingChoice]:
    choices = []
    for prompt in frame.offered_to(figure["seat"]):
        if prompt.place == "panel" and prompt.figure == figure["id"]:
            title, short_title = frame.say(prompt.title), frame.say(prompt.short_title or "")
            choices.append(StandingChoice(prompt.kind, prompt.about, title, short_title))
    return choices


def _healer(encounter: EncounterState, figure: View) -> str:
    if encounter.fight.phase == "running" or encounter.as_they_were:
        return ""
    origin = encounter.fight.figures[figure["id"]].origin
    member = encounter.party.members.get(origin)
    can_heal = member and member.seat == figure["seat"] and healing_abilities(member)
    return origin if can_heal else ""
