"""The two forms that are no list of fields: a figure's sheet, and an ability's sentence."""

from collections.abc import Sequence
from string import Formatter
from urllib.parse import urlencode

from django.http import HttpRequest
from msgspec import structs

from combat.auth.actors import Actor
from combat.rendering import ability_sentences
from combat.rendering.data import Data
from combat.selectors.abilities import kept_abilities
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics import faces, names
from rules.basics.abilities import Ability
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import Edition, SheetLine
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities import templates
from rules.engine.tools import sheets
from rules.engine.views.voice import Voice

_HEAD = ("token_face", "name", "count")
_ROLE = ("side", "seat", "player")
_BESIDE_THE_SENTENCE = ("check_name", "needs", "words")


def figure_sheet(
    fields: Sequence[Data],
    rules: AnyRuleSet,
    edition: Edition,
    actor: Actor,
    *,
    is_new: bool,
    asks_side: bool = False,
) -> Data:
    """For partials/figure_form.html. Side and seat fold away, unless the form `asks_side`."""
    say = voice(actor.language)
    by_name = {field["name"]: dict(field, is_compact=True) for field in fields}
    is_hero = "player" not in by_name
    head = {name: by_name.pop(name) for name in _HEAD if name in by_name}
    stat_block = by_name.pop(rules.import_places.stat_block, None)
    numbers: list[Data] = []
    flags, others = [], []
    for name, field in by_name.items():
        is_on_sheet = name in rules.sheet_editables
        if is_hero and is_on_sheet and not rules.sheet_editables[name].for_heroes:
            continue
        if name in edition.labels:
            field["label"], field["help"] = say(edition.labels[name]), None
        if is_on_sheet and field["type"] == "choice":
            field["style"] = "menu"
        if name == "is_boss":
            field["section"] = None
        elif name in _ROLE and not is_hero and not asks_side:
            field["section"] = say(Text("Side and player"))
        elif (is_hero and field["type"] == "flag" and not field["section"]) or (
            stat_block and field.get("multiline") and not field["section"]
        ):
            field["section"] = say(Text("More values"))

        if field["section"]:
            others.append(field)
        elif field["type"] == "flag":
            flags.append(field)
        else:
            (numbers if is_on_sheet else others).append(field)
    columns = list(sheets.columns(rules))
    numbers.sort(key=lambda field: [*columns, field["name"]].index(field["name"]))
    name = head["name"]["default"] if "name" in head else ""
    example = rules.book_lines.example if rules.book_lines and is_new and not is_hero else None
    return {
        "head": head,
        "suggested_face": faces.suggested(name) if name else "",
        "numbers": numbers,
        "flags": flags,
        "others": others,
        "others_lead": not is_new and not is_hero,
        "line_example": example and say(example),
        "stat_block": stat_block,
        "is_hero": is_hero,
        "lines": [_sheet_line(line, say) for line in edition.sheet_lines],
        "lines_go_above": edition.lines_go_above,
    }


def _sheet_line(line: SheetLine, say: Voice) -> Data:
    """Its `parts` are its words and its gaps, in the order of the reader's language."""
    parts: list[object] = []
    for words, name, _, _ in Formatter().parse(say.catalogue.gettext(line.text.template)):
        parts.append(words)
        if name:
            gap = line.gaps[name]
            options = [say(option) for option in gap.options]
            parts.append({"label": say(gap.label), "default": say(gap.default), "options": options})
    return {"title": say(line.title), "parts": parts, "is_single": line.is_single}


def ability_sentence(
    request: HttpRequest,
    table: TableState,
    actor: Actor,
    rules: AnyRuleSet,
    fields: Sequence[Data],
    edited: Ability | None,
) -> Data:
    """For partials/ability_form.html. A new ability starts from what the address names."""
    say = voice(actor.language)
    starts = {} if edited else _starts(table, actor, rules)
    picked = request.GET.get("start", "")
    if picked not in starts:
        picked = next(iter(starts), "")
    ability = edited or starts[picked]

    by_name = {field["name"]: dict(field, conditional=False) for field in fields}
    by_name["name"]["default"] = say(ability.label)
    by_name["words"]["default"] = say(names.label(ability.app_names, "words", ability.words))
    by_name["needs"]["default"] = ability.needs
    query = [(key, values) for key, values in request.GET.lists() if key != "start"]
    chips = []
    for key, start in starts.items():
        address = f"{request.path}?{urlencode([*query, ('start', key)], doseq=True)}"
        symbol = templates.SYMBOLS.get(key, "📖")
        chips.append((symbol, say(start.label), address, key == picked))
    return {
        "starts": chips,
        "name": by_name["name"],
        "parts": ability_sentences.parts(ability, rules, say),
        "say": say,
        "further": [by_name[name] for name in _BESIDE_THE_SENTENCE if name in by_name],
        "delete": by_name.get("delete"),
    }


def _starts(table: TableState, actor: Actor, rules: AnyRuleSet) -> dict[str, Ability]:
    """The templates, and for the GM the library's abilities."""
    starts = {}
    for key, template in templates.for_game(rules).items():
        ability = roster.worded_ability(template, voice(actor.language))
        # What its sentence says has to hold, whatever else is changed in it.
        starts[key] = structs.replace(ability, affects=ability.is_for)
    if actor.is_gm:
        starts |= {f"kept:{one.name}": one for one in kept_abilities(table, rules)}
    return starts
