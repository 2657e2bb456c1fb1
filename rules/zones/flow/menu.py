"""The prompt for one figure's action: every legal order as a choice, the rare ones folded away."""

from collections.abc import Iterator, Sequence

from rules.engine.fields import Choice, ChoiceField, Field, TextField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.text import Refusal, Text, counted
from rules.zones.flow import declaring, defaults
from rules.zones.mechanics import reach
from rules.zones.mechanics.standing import foes_of, has_forced_action, is_beaten, is_broken
from rules.zones.moves import actions
from rules.zones.moves.attacks import ATTACK, UNARMED, best_strike, dice_fields
from rules.zones.moves.base import Action
from rules.zones.moves.improvise import MAX_WORDS
from rules.zones.sheet import weapons_of
from rules.zones.state import Draft, Fight, Figure, Order

CROWD = 6
"""Beyond this many aims, attacks fold away, and other actions list look-alikes only once."""

_ACTION = Text("Action")
_GO = Text("Do it")
_WORDS = TextField("words", Text("What do you do?"), maximum=MAX_WORDS, conditional=True)
_PLAIN = Text("Or instead")
_MORE = Text("Anything else")
_NO_FOE = Refusal(Text("No foe is in sight."), "Z10")
_NO_BACKSTAB = Refusal(
    Text("Attack from hiding, or a foe whom the GM has marked unaware: that is a backstab."), "Z17"
)


class Menu:
    """`preset` is the order that the figure was given as one of many."""

    __slots__ = ("_aims", "_default", "fight", "figure")

    def __init__(self, fight: Fight, figure: Figure, preset: Order | None = None) -> None:
        self.fight = fight
        self.figure = figure
        self._default = preset
        self._aims: dict[str, list[str]] = {}

    def prompt(self, kind: str = "action", *, auto: bool = False) -> Prompt:
        figure, stance = self.figure, self.fight.state.stances[self.figure.id]
        return Prompt(
            kind,
            figure.mover,
            Text("What does {figure} do?", figure=figure),
            self._resolve,
            self._fields,
            figure=figure.id,
            about=f"{self.fight.clock}.{stance.spent}.{stance.strikes_left}",
            notes=self._notes,
            submit=_GO,
            rule="Z8",
            auto=auto,
            place="figure",
        )

    @property
    def default(self) -> Order:
        if self._default is None:
            self._default = defaults.default_order(self.fight, self.figure)
        return self._default

    def _fields(self) -> list[Field]:
        return [
            ChoiceField("action", _ACTION, self.default.value, self._listed, explain=self._explain),
            _WORDS,
            *dice_fields(self.fight, self.figure),
        ]

    def _notes(self) -> list[Text]:
        figure, stance = self.figure, self.fight.state.stances[self.figure.id]
        notes = []
        if is_beaten(figure):
            notes.append(Text("Beaten, but everyone acts at once: this action still counts."))
        if left := stance.strikes_left:
            notes.append(counted("{count} more attack", "{count} more attacks", left))
        elif (total := figure.sheet.actions) > 1:
            notes.append(Text("Action {number} of {total}", number=stance.spent + 1, total=total))
        return notes

    def _resolve(self, draft: Draft, values: Values) -> None:
        order = Order.read(self.figure.id, values.text("action"))
        order.words = values.text("words")
        declaring.keep_typed_dice(self.fight, order, values)
        declaring.declare(draft, order)

    def _explain(self, value: str) -> Refusal | None:
        order = Order.read(self.figure.id, value)
        return (
            actions.objection_to_order(self.fight, order)
            if order.action in actions.ACTIONS
            else None
        )

    def _listed(self) -> list[Choice]:
        listed: dict[str, Choice] = {}
        for action in actions.ACTIONS.values():
            for choice in self._offers(action):
                listed.setdefault(choice.value, choice)
        # In a crowd, the default may be aimed at a look-alike that is not listed.
        if self.default.value not in listed:
            listed[self.default.value] = self._choice(self.default)
        return list(listed.values())

    def _offers(self, action: Action) -> Iterator[Choice]:
        fight, figure = self.fight, self.figure
        if bar := actions.objection_to_action(fight, figure, action.key):
            if action is ATTACK:
                yield Choice(action.key, action.label, closed=bar)
            return
        if action is ATTACK:
            yield from self._attacks()
            return
        if action.aimed_at not in self._aims:
            self._aims[action.aimed_at] = self._distinct(action, list(action.aims(fight, figure)))
        orders = [Order(figure.id, action.key, aim) for aim in self._aims[action.aimed_at]]
        bars = [action.objection(fight, figure, order) for order in orders]
        yield from (self._choice(order) for order, bar in zip(orders, bars, strict=True) if not bar)
        if bars and all(bars) and (action.listed_when_closed or is_broken(fight, figure)):
            yield Choice(action.key, action.label, closed=bars[0])

    def _attacks(self) -> Iterator[Choice]:
        fight, figure = self.fight, self.figure
        present = (foe for foe in foes_of(fight, figure) if not reach.absence_objection(fight, foe))
        foes = defaults.by_weakness(fight, figure, present)
        strikes = {foe.id: best_strike(fight, figure, foe) for foe in foes}
        legal = [order for order in strikes.values() if order]
        for position, order in enumerate(legal):
            choice = self._choice(order)
            choice.group, choice.figure, choice.rare = ATTACK.label, order.aim, position >= CROWD
            if weapon := self._weapon_name(order):
                choice.label = Text("{figure} ({weapon})", figure=choice.label, weapon=weapon)
            yield choice
        yield from self._closed_attacks([foe for foe in foes if not strikes[foe.id]], bool(legal))
        aims = self._distinct(ATTACK, [order.aim for order in legal])
        for index in range(len(weapons_of(figure.sheet))):
            for aim in aims:
                order = Order(figure.id, ATTACK.key, aim, index)
                if order != strikes[aim] and not ATTACK.objection(fight, figure, order):
                    choice, weapon = self._choice(order), self._weapon_name(order)
                    name = weapon or Text("main weapon")
                    choice.group, choice.rare = Text("Attack with: {weapon}", weapon=name), True
                    yield choice
        if legal and not any(
            ATTACK.blow(fight, Order(figure.id, "", one.aim)).backstab for one in legal
        ):
            yield Choice("backstab", Text("Backstab"), closed=_NO_BACKSTAB)

    def _closed_attacks(self, foes: Sequence[Figure], any_open: bool) -> Iterator[Choice]:
        """The foes who are within range and still cannot be attacked, or else why nobody can."""
        weapons = weapons_of(self.figure.sheet)
        longest = max(range(len(weapons)), key=lambda index: weapons[index].range)
        orders = [Order(self.figure.id, ATTACK.key, foe.id, longest) for foe in foes]
        bars = [ATTACK.objection(self.fight, self.figure, order) or _NO_FOE for order in orders]
        telling = [pair for pair in zip(orders, bars, strict=True) if pair[1].rule != "Z3"]
        for order, bar in telling[:CROWD]:
            yield Choice(order.value, actions.describe(self.fight, order), closed=bar)
        if not any_open and not telling:
            yield Choice(ATTACK.key, ATTACK.label, closed=bars[0] if bars else _NO_FOE)

    def _weapon_name(self, order: Order) -> Text | str:
        if order.action == UNARMED.key:
            return Text("unarmed")
        return weapons_of(self.figure.sheet)[order.weapon].name

    def _choice(self, order: Order) -> Choice:
        fight, action = self.fight, actions.ACTIONS[order.action]
        aim, bound = actions.aim_of(fight, order), has_forced_action(fight, self.figure)
        rare = action.rare and not bound
        return Choice(
            order.value,
            aim or action.label,
            detail=action.detail(fight, self.figure, order),
            group=action.label if aim else None if bound else _MORE if rare else _PLAIN,
            rare=rare,
            shows=action.field_names(fight, self.figure, order),
        )

    def _distinct(self, action: Action, aims: list[str]) -> list[str]:
        """In a crowd, the first of all figures that nothing in plain sight tells apart."""
        if len(aims) <= CROWD or action.aimed_at == "zone":
            return aims
        state, firsts = self.fight.state, dict[object, str]()
        ties = (state.flanks, state.hems, state.holds, state.protects)
        tied = {one for tie in ties for pair in tie.items() for one in pair} | set(state.guards)
        for aim in aims:
            one, stance = self.fight.figures[aim], state.stances[aim]
            marked = aim in tied or stance.helpless or stance.unaware or one.with_players
            where = stance.zone, stance.presence, stance.cover, stance.out
            look = one.public_name, one.side, one.hits_taken, one.health.fate, is_beaten(one), where
            firsts.setdefault(aim if marked else look, aim)
        return list(firsts.values())
