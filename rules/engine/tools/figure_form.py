"""The form that describes a figure, in a fight or in the library."""

from collections.abc import Sequence

import msgspec

from rules.basics import faces, names
from rules.basics.figures import GM, Blueprint
from rules.basics.names import Label
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import fields_of, filled
from rules.engine.fields import Choice, ChoiceField, Field, FlagField, TextField, with_app_names
from rules.engine.fight import DISCLOSURES, FightSeat
from rules.engine.mechanics.health import refit_harm
from rules.engine.values import Values
from rules.engine.views.voice import Voice

MAX_NAME = 60
MAX_NOTES = 2000

_SECRETS = Text("Secrets")
_ON_THE_BOARD = Text("Token")
_SIDES = Text("Empty: a player's figure joins the heroes, any other the foes.")
_AS_SET = "default"

HEROES = Text("Heroes")
FOES = Text("Foes")
BLANK = Blueprint(name="", side="", sheet={})


def own_fields(rules: AnyRuleSet, blueprint: Blueprint) -> list[Field]:
    """What players may write about their own figure. A name behind a shown name stays the GM's."""
    name, *sheet = _name_and_sheet(rules, blueprint)
    sheet.append(_face_field(blueprint))
    return sheet if blueprint.shown_name else [name, *sheet]


def gm_fields(
    rules: AnyRuleSet, blueprint: Blueprint, seats: Sequence[FightSeat], sides: Sequence[Label] = ()
) -> list[Field]:
    name, *sheet = _name_and_sheet(rules, blueprint)
    disclosures = {_AS_SET: Text("As in the settings"), **DISCLOSURES}
    side = TextField("side", Text("Side"), blueprint.side, MAX_NAME, suggestions=sides, help=_SIDES)
    side.app_names = blueprint.app_names
    return [
        name,
        side,
        seat_field(seats, blueprint.seat),
        FlagField("player", Text("Player figure"), blueprint.player),
        FlagField("hidden", Text("Hidden"), blueprint.hidden),
        *sheet,
        _face_field(blueprint),
        FlagField(
            "is_boss", Text("Boss: a larger token"), blueprint.is_boss, section=_ON_THE_BOARD
        ),
        TextField(
            "shown_name",
            Text("Name shown to players"),
            blueprint.shown_name,
            MAX_NAME,
            section=_SECRETS,
        ),
        ChoiceField(
            "disclosure",
            Text("Players see its values"),
            blueprint.disclosure or _AS_SET,
            lambda: [Choice(value, label) for value, label in disclosures.items()],
            section=_SECRETS,
        ),
        TextField(
            "notes", Text("GM notes"), blueprint.notes, MAX_NOTES, multiline=True, section=_SECRETS
        ),
    ]


def for_a_hero(fields: list[Field], member: Blueprint) -> list[Field]:
    """Without what a hero has no use for. A member who is hidden, or no hero, keeps them all."""
    if not member.player or member.hidden:
        return fields
    needless = ("side", "player", "hidden", "is_boss", "disclosure")
    return [field for field in fields if field.name not in needless]


def seat_field(seats: Sequence[FightSeat], current: str | None) -> ChoiceField:
    listed = [seat for seat in seats if not seat.gone or seat.id == current]
    return ChoiceField(
        "seat",
        Text("Played by"),
        current if any(seat.id == current for seat in listed) and current else GM,
        lambda: [Choice(seat.id, seat.label) for seat in listed],
        style="menu",
    )


def require_name(values: Values) -> None:
    """In a fight, a nameless figure is just a "Figure". A saved one has to be found again."""
    if "name" in values and not values["name"]:
        raise Refusal(Text("Type a name first."), field="name")


def complete_from_stat_block(rules: AnyRuleSet, values: Values) -> None:
    """A page fills its form in when a block is pasted. A program may send the block alone."""
    field = rules.import_places.stat_block
    found = rules.read_stat_blocks(values.text(field)) if field else ()
    if len(found) == 1:
        for name, value in {"name": found[0].name[:MAX_NAME] or None, **found[0].sheet}.items():
            if value is not None:
                values.suggest(name, value)


def answered(rules: AnyRuleSet, blueprint: Blueprint, values: Values, voice: Voice) -> Blueprint:
    """The blueprint as an answer to `own_fields` or `gm_fields` describes it."""
    values.keep_app_names(voice)
    app_names = values.unedited(blueprint.app_names)
    old = msgspec.convert(blueprint.sheet, rules.sheet_type)
    sheet = filled(old, values)
    # A player's form lacks most of the description, and leaves that as it is.
    changes = {name: values[name] for name in blueprint.description() if name in values}
    changes["sheet"] = msgspec.to_builtins(sheet)
    if blueprint.health is not None:
        health = msgspec.convert(blueprint.health, rules.health_type)
        health, excess = refit_harm(rules, health, blueprint.excess_harm, old, sheet)
        changes |= {"health": msgspec.to_builtins(health), "excess_harm": excess}
    if changes.get("name") == "":
        name = voice.source("name", Text("Figure"))
        changes["name"], app_names = name.stored, names.joined(app_names, name)
    if changes.get("seat") == GM:
        changes["seat"] = None
    if changes.get("disclosure") == _AS_SET:
        changes["disclosure"] = None
    if changes.get("side") == "":
        # Whoever picks a seat and names no side means a hero.
        changes["player"] = changes["player"] or changes["seat"] is not None
        side = voice.source("side", HEROES if changes["player"] else FOES)
        changes["side"], app_names = side.stored, names.joined(app_names, side)
    return msgspec.structs.replace(blueprint, app_names=app_names, **changes)


def _face_field(blueprint: Blueprint) -> Field:
    return TextField(
        "token_face",
        Text("Face of the token"),
        blueprint.token_face,
        faces.MAX_FACE,
        check=faces.checked,
        help=Text("An emoji, or two letters. Empty: the name suggests one."),
        section=_ON_THE_BOARD,
    )


def _name_and_sheet(rules: AnyRuleSet, blueprint: Blueprint) -> list[Field]:
    name = TextField("name", Text("Name"), blueprint.name, MAX_NAME, blank=False)
    sheet = fields_of(msgspec.convert(blueprint.sheet, rules.sheet_type))
    return with_app_names([name, *sheet], blueprint.app_names)
