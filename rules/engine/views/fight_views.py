"""What a viewer may know of a fight. Each view adds permitted facts; none starts from the state."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from msgspec import Struct, to_builtins

from rules.basics import faces, names
from rules.basics.abilities import Ability
from rules.basics.figures import PUBLIC, AnyFigure, Description, Viewer
from rules.basics.names import Label
from rules.basics.text import Saying, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import private_names
from rules.engine.events import Event, Phrase
from rules.engine.fight import ANY_UNIT, WHOLE_BOARD, AnyFight
from rules.engine.mechanics.abilities.wording import summary
from rules.engine.mechanics.conditions import STOPPED_SYMBOL, as_mark, symbol_of
from rules.engine.views import secrecy
from rules.engine.views.cards import Mark, Meter, Slot
from rules.engine.views.voice import Voice

_PERCENT_BY_BAND = (33, 67, 100)


class MeterView(Struct):
    label: Text
    value: int
    maximum: int


class AbilityView(Struct):
    name: Label
    summary: Text
    uses_left: int | None


class FigureView(Struct, kw_only=True):
    id: str
    name: Label
    side: Label
    shape: int
    hidden: bool
    player: bool
    seat: str | None
    out: bool
    marks: list[Text]
    hits_dealt: int
    hits_taken: int
    suffix: str = ""
    face: str = ""
    portrait: str = ""
    boss: bool = False
    beaten: bool = False
    """It has fallen, though it may not be `out` yet."""
    stopped: bool = False
    fate: Text | None = None
    """What has become of it, once the fight is over."""
    health: int | None = None
    """In percent, and only as exact as the viewer may know it."""
    symbols: str = ""
    """The marks, in brief."""
    meters: Sequence[MeterView] = ()
    state: Text | None = None
    sheet: dict[str, object] | None = None
    shown_name: str | None = None
    notes: str | None = None
    abilities: Sequence[AbilityView] = ()


class FightView(Struct, kw_only=True):
    ruleset: str
    phase: str
    finished: bool
    winner: Label | None
    clock: Text | None
    figures: list[FigureView]
    order: Sequence[Slot]
    board: object
    pictures: Mapping[str, str] = {}


class LogLine(Struct):
    kind: str
    text: str
    working: str | None
    rule: str
    clock: int


def fight_view(rules: AnyRuleSet, fight: AnyFight, viewer: Viewer) -> FightView:
    unveiled = is_unveiled(fight, viewer)
    figures = figures_in_view(fight, viewer)
    shapes = fight.side_shapes()
    view = FightView(
        ruleset=fight.ruleset,
        phase=fight.phase,
        finished=fight.phase == "finished",
        winner=fight.winner and fight.side_label(fight.winner),
        clock=rules.clock_name(fight.clock) if fight.clock else None,
        figures=[figure_view(rules, fight, one, viewer, shapes[one.side]) for one in figures],
        order=rules.order(fight, viewer) if fight.phase == "running" else (),
        board=rules.board(fight, viewer) if unveiled else None,
        pictures=pictures_on_board(rules, fight) if unveiled else {},
    )
    # These parts come from the rule set. The engine has built the others for this viewer itself.
    given = [view.board, view.order, [figure.marks for figure in view.figures]]
    secrecy.check_view(given, rules.stored_types)
    return view


def is_unveiled(fight: AnyFight, viewer: Viewer) -> bool:
    """Of a fight in set-up, players see their own figures and nothing else."""
    return viewer.is_gm or fight.phase != "setup"


def figures_in_view(fight: AnyFight, viewer: Viewer) -> list[AnyFigure]:
    unveiled = is_unveiled(fight, viewer)
    return [one for one in fight.seen_by(viewer) if unveiled or one.with_players]


def pictures_on_board(rules: AnyRuleSet, fight: AnyFight) -> dict[str, str]:
    """Without those of areas that are gone."""
    if not fight.pictures:
        return {}
    areas = {WHOLE_BOARD, *rules.areas(fight)}
    return {area: picture for area, picture in fight.pictures.items() if area in areas}


def readable_part(event: Event, viewer: Viewer) -> tuple[Phrase | None, Phrase | None]:
    """The line and the working, each as far as the viewer may read it."""
    if event.audience == "all" or viewer.is_gm:
        return event.line, event.working
    if event.audience == "outcome":
        return event.instead or event.line, None
    return None, None


def log_line(event: Event, voice: Voice) -> LogLine | None:
    line, working = readable_part(event, voice.viewer)
    if line is None:
        return None
    saying = Saying.known.get(line.kind)
    rule = saying.rule if saying else ""
    return LogLine(line.kind, voice(line), voice(working) if working else None, rule, event.clock)


def figure_view(
    rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure, viewer: Viewer, shape: int
) -> FigureView:
    card = rules.card(fight, figure)
    unit = fight.options.time_unit
    conditions = [one for one in figure.conditions if viewer.is_gm or not one.secret]
    if not rules.reach.fights_on(fight, figure):
        conditions = [one for one in conditions if not one.stops]
    view = FigureView(
        id=figure.id,
        name=figure.label_to_word(viewer),
        side=figure.side_label,
        shape=shape,
        hidden=figure.hidden,
        player=figure.player,
        seat=figure.seat,
        out=rules.is_out(fight, figure),
        marks=[
            *card.marks,
            *(Mark(symbol_of(one), as_mark(rules, fight, one, viewer)) for one in conditions),
        ],
        hits_dealt=figure.hits_dealt,
        hits_taken=figure.hits_taken,
        suffix=figure.suffix,
        # The name that players know, so that neither face nor size gives a disguise away.
        face=figure.token_face or faces.suggested(figure.public_name),
        portrait=figure.portrait_id,
        boss=figure.is_boss and (viewer.is_gm or not _hides_among_lesser(fight, figure)),
    )
    view.stopped = any(one.stops and not one.is_setting_in for one in conditions)
    if fight.phase == "finished":
        view.fate = card.fate or (Text("fallen") if view.out else None)
    view.beaten = view.out or card.beaten
    disclosure = fight.disclosure(figure, viewer)
    if disclosure == "exact":
        view.meters = [MeterView(*meter) for meter in card.meters]
        view.health = _percent(card.meters[0]) if card.meters else None
        view.marks += card.details
        view.sheet = _sheet_view(rules, figure, viewer)
    elif disclosure == "words" and card.meters and not view.out:
        view.state = in_words(card.meters[0])
        view.health = _PERCENT_BY_BAND[card.meters[0].band]
    if figure.is_automatic or fight.seat_is_automatic(figure.seat):
        view.marks.append(Mark("🤖", Text("automatic")))
    if figure.loan and (viewer.is_gm or figure.with_players):
        view.marks.append(Text("ally until {clock}", clock=rules.clock_name(figure.loan.until)))
    symbols = [mark.symbol for mark in view.marks if isinstance(mark, Mark)]
    # A piece has room for only a few, and draws the one for a stopped figure on a disc.
    symbols.sort(key=lambda symbol: symbol != STOPPED_SYMBOL)
    view.symbols = " ".join(dict.fromkeys(symbols))
    # Even where a foe's values are open, players learn of an ability only when it is used.
    if viewer.is_gm or figure.with_players:
        view.abilities = [ability_view(one, figure.uses, unit) for one in figure.abilities]
    if viewer.is_gm:
        view.shown_name = figure.shown_name or None
        view.notes = figure.notes
    return view


def _hides_among_lesser(fight: AnyFight, figure: AnyFigure) -> bool:
    namesakes = [one for one in fight.seen_by(PUBLIC) if one.public_name == figure.shown_name]
    return not all(one.is_boss for one in namesakes)


def ability_view(ability: Ability, uses: Mapping[str, int], unit: Text = ANY_UNIT) -> AbilityView:
    return AbilityView(ability.label, summary(ability, unit), ability.uses_left(uses))


def details_view(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure, voice: Voice) -> object:
    details = rules.details(fight, figure, voice)
    secrecy.check_view(details, rules.stored_types)
    return details


def withheld(rules: AnyRuleSet, figure: Description, viewer: Viewer) -> set[str]:
    """The attributes of its sheet that the viewer does not get, even with its values open."""
    return set() if viewer.is_gm or figure.with_players else private_names(rules.sheet_type)


def _sheet_view(rules: AnyRuleSet, figure: AnyFigure, viewer: Viewer) -> dict[str, object]:
    sheet: dict[str, Any] = to_builtins(figure.sheet)
    for name in withheld(rules, figure, viewer):
        del sheet[name]
    for source in names.only(figure.app_names, sheet):
        sheet[source.attribute] = names.label(
            figure.app_names, source.attribute, sheet[source.attribute]
        )
    return sheet


def _percent(meter: Meter) -> int:
    """Rounded up, so that a ring is empty only at 0."""
    return min(100, max(0, ceil(100 * meter.value / (meter.maximum or 1))))


def in_words(meter: Meter) -> Text:
    return (Text("badly hurt"), Text("hurt"), Text("unhurt"))[meter.band]
