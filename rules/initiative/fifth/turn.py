"""The question of what a figure does: in its turn, or out of it (I11, I13)."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.api import (
    GM,
    Chance,
    Choice,
    ChoiceField,
    ChoicesField,
    Declaration,
    Field,
    Formula,
    Offer,
    Prompt,
    Reach,
    Refusal,
    Saying,
    Text,
    Values,
    Viewer,
    choices_of,
    use_ability,
)
from rules.initiative.fifth import acting, d20, defaults, dying, words
from rules.initiative.fifth.block import Action
from rules.initiative.fifth.figures import (
    block_of,
    can_act,
    counter,
    counter_for,
    is_dying,
    is_up,
    left,
    targets_in,
)
from rules.initiative.fifth.typed_dice import OpenRoll
from rules.initiative.state import Draft, Fight, Figure, OpenSave, Turn

KIND = "use_action"
OTHER = Saying("initiative.5e.other", "{figure} does something else.", "I11")

_OTHER, _STABILISE = "other", "stabilise"
_NOBODY = Refusal(Text("Nobody is there to use it on."), "I11")
_MOST_DOTS = 6


def offered(figure: Figure) -> dict[str, Action]:
    """By the values of their choices: all that is understood, or that spends something."""
    found = {}
    for index, action in enumerate(block_of(figure).actions):
        if action.is_understood or action.limit or action.is_spell or action.section == "legendary":
            found[str(index)] = action
    return found


def required(reach: Reach, fight: Fight, figure: Figure) -> Prompt | None:
    """For a figure that is up, until it has done what a turn usually holds."""
    if not can_act(figure) or not _has_more_to_do(reach, fight, figure):
        return None
    prompt = _prompt(reach, fight, figure)
    # The end of its turn is a button beside this question, and no further one.
    prompt.acting = [figure.id]
    return prompt


def optional(reach: Reach, fight: Fight) -> Iterator[Prompt]:
    """For a further action, a reaction or a legendary action."""
    for figure in fight.figures.values():
        is_asked = is_up(fight, figure) and _has_more_to_do(reach, fight, figure)
        if can_act(figure) and not is_asked and (offered(figure) or figure.abilities):
            prompt = _prompt(reach, fight, figure)
            if is_up(fight, figure) and figure.seat:
                prompt.place, prompt.short_title = "question", Text("Another action")
            yield prompt


def use_legendary_actions(draft: Draft, after: Figure) -> None:
    """With nobody to choose, each figure that has any uses one after another's turn."""
    fight = draft.fight
    for figure in list(fight.figures.values()):
        if figure is after or figure.secret or not can_act(figure):
            continue
        if action := defaults.legendary_action(fight, figure):
            targets = defaults.targets(fight, figure, action)
            acting.use(draft, figure, action, targets, Values((), {}))


def chance(
    fight: Fight, viewer: Viewer, user: Figure, action: Action, target: Figure, mode: str
) -> Chance | None:
    """To hit, or for the target to fail its save. None if the viewer may not know it."""
    if not fight.shows_odds(viewer, target):
        return None
    if action.attack:
        return d20.attack_roll(user, target, action.attack, mode).chance(viewer)
    # Saving throws are part of a foe's stat block, which players never see.
    if not action.save or not (viewer.is_gm or target.with_players):
        return None
    _, check = d20.saving_throw(target, action.save.stat, mode, against_spell=action.is_spell)
    to_succeed = check and check.known_to(viewer).chance(action.save.dc)
    return Chance(1 - to_succeed.value) if to_succeed else None


def uses_left(figure: Figure, action: Action) -> str:
    """As `●●○`. Empty if it has no limit."""
    found = counter(figure, counter_for(figure, action.limit)) if action.limit else None
    return dots(left(figure, found.name), found.maximum) if found else ""


def dots(count: int, maximum: int) -> str:
    return ("●" * count).ljust(maximum, "○") if maximum <= _MOST_DOTS else f"{count}/{maximum}"


def _has_more_to_do(reach: Reach, fight: Fight, figure: Figure) -> bool:
    """A player is also asked if the defaults see nothing worth doing."""
    has_a_choice = figure.seat and (offered(figure) or figure.abilities or _dying(fight, figure))
    if has_a_choice and not acting.turn_of(fight, figure).actions:
        return True
    return _proposal(reach, fight, figure) is not None


def _proposal(reach: Reach, fight: Fight, figure: Figure) -> str | None:
    """The value of the choice that the defaults make."""
    if not is_up(fight, figure):
        action = defaults.legendary_action(fight, figure)
    elif acting.turn_of(fight, figure).actions or not figure.abilities:
        action = defaults.next_action(fight, figure)
    else:
        offer = Offer(reach, fight, figure)
        action = defaults.next_action(fight, figure)
        if ability := offer.sensible() or (None if action else offer.last_resort()):
            return ability
    return str(block_of(figure).actions.index(action)) if action else None


def _dying(fight: Fight, figure: Figure) -> list[Figure]:
    return [one for one in defaults.allies(fight, figure) if is_dying(one)]


def _prompt(reach: Reach, fight: Fight, figure: Figure) -> Prompt:
    def fields() -> list[Field]:
        return _Form(reach, fight, figure).fields()

    def notes() -> list[Text]:
        made, total, _ = defaults.multiattack(fight, figure)
        is_under_way = is_up(fight, figure) and 0 < made < total
        progress = Text("Attacks made: {made} of {total}.", made=made, total=total)
        listed = [progress] if is_under_way else []
        if figure.seat or is_up(fight, figure):
            listed += _second_dice(fight, figure)
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        value = values.text("action") if values.typed("action") else None
        value = value or _proposal(reach, fight, figure) or _OTHER
        if action := offered(figure).get(value):
            acting.use(draft, figure, action, _targets(fight, figure, value, values), values)
            return
        if value.startswith(Offer.PREFIX):
            use_ability(
                reach, draft, figure, _declaration(Offer(reach, fight, figure), value, values)
            )
        elif value == _STABILISE:
            dying_ones = _dying(fight, figure)
            picked = [one for one in _picked(fight, value, values) if one in dying_ones]
            hero = (picked or dying_ones)[0]
            tending = OpenSave(draft.new_id(), figure.id, "medicine", None, dying.DC, by=hero.id)
            fight.state.saves.append(tending)
        else:
            draft.log(OTHER(figure=figure))
        if is_up(fight, figure):
            fight.state.turns.setdefault(figure.id, Turn()).actions.append("")

    return Prompt(
        KIND,
        figure.mover,
        Text("What does {figure} do?", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        notes=notes,
        usual_fields=tuple,
        submit=Text("Do it"),
        rule="I11",
        basis=figure.sheet.stat_block,
        shared=True,
        unseen=figure.secret,
        place="details",
    )


def _second_dice(fight: Fight, figure: Figure) -> list[Text]:
    """Whoever rolls real dice has to know beforehand which attacks take two."""
    foes = defaults.foes(fight, figure)
    attacks: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for action in offered(figure).values():
        if action.attack:
            targets: dict[str, list[str]] = {}
            for foe in foes:
                die = d20.attack_roll(figure, foe, action.attack, d20.BY_THE_BOOK).die
                targets.setdefault(die.mode, []).append(foe.id)
            targets.pop("plain", None)
            for mode, ids in targets.items():
                attacks.setdefault((mode, tuple(ids)), []).append(action.name)
    notes = []
    for (mode, aimed_at), names in attacks.items():
        whom = Text("everyone") if 1 < len(aimed_at) == len(foes) else fight.named(aimed_at)
        if mode == "advantage":
            notes.append(Text("{actions}: advantage against {whom}.", actions=names, whom=whom))
        else:
            notes.append(Text("{actions}: disadvantage against {whom}.", actions=names, whom=whom))
    return notes


def _picked(fight: Fight, value: str, values: Values) -> list[Figure]:
    if values.typed("targets") and values.picks("targets"):
        return fight.named(values.picks("targets"))
    return fight.named([values.text(f"aim_{value}")] if values.typed(f"aim_{value}") else [])


def _targets(fight: Fight, user: Figure, value: str, values: Values) -> list[Figure]:
    action = offered(user)[value]
    if action.on_self:
        return [user]
    picked = _picked(fight, value, values)
    if not defaults.helps(action):
        # The GM may have selected the figure itself, only to look at it.
        picked = [one for one in picked if one is not user]
    if not picked and values.typed("targets") and defaults.is_area(action):
        raise Refusal(Text("First pick those who are in its area."), "I12", "targets")
    most = 1 if action.attack else action.targets
    if action.is_understood and 0 < most < len(picked):
        raise Refusal(Text("Pick at most {count}.", count=most), "I11", "targets")
    targets = picked or defaults.targets(fight, user, action)
    if action.is_understood and not targets:
        raise Refusal(Text("Pick at least one figure."), field="targets")
    return targets


def _declaration(offer: Offer, value: str, values: Values) -> Declaration:
    """The GM's selection stands in for the ability's own aim."""
    if not values.typed("action"):
        return offer.declared_by_default(value)
    declaration = offer.declared(value, values)
    ability = offer.ability(declaration)
    picked = values.picks("targets") if values.typed("targets") else []
    if not ability or not picked or ability.targets not in ("one", "several"):
        return declaration
    aim = tuple(picked[: 1 if ability.targets == "one" else ability.most])
    aimed = structs.replace(declaration, aim=aim)
    if objection := offer.objection(aimed):
        raise objection
    return aimed


class _Form:
    """A player picks a deed and then its target, so each deed has a field for that.

    The GM's figures, and programs, name their `targets`.
    """

    def __init__(self, reach: Reach, fight: Fight, figure: Figure) -> None:
        self.fight = fight
        self.figure = figure
        self.offer = Offer(reach, fight, figure)
        self.actions = offered(figure)
        self.default = _proposal(reach, fight, figure) or _OTHER
        self.has_aims = figure.mover != GM

    def fields(self) -> list[Field]:
        action = ChoiceField("action", Text("What now"), self.default, self._choices)
        proposed = self.actions.get(self.default)
        aimed_at = defaults.targets(self.fight, self.figure, proposed) if proposed else []
        dice = acting.main_dice(self.figure, proposed) if proposed else []
        everyone, targets = self.fight.figures.values(), targets_in(self.fight)
        candidates = [one for one in everyone if one in targets or one is self.figure]
        following: list[Field] = [
            ChoicesField(
                "targets",
                Text("On whom"),
                [one.id for one in aimed_at],
                lambda: choices_of(candidates),
                docked=self.has_aims,
            ),
            *self._aims(),
            OpenRoll("attack", Text("To hit"), formula=d20.D20),
            OpenRoll("damage", Text("Damage or healing"), formula=sum(dice, Formula())),
        ]
        for field in following:
            field.conditional = self.has_aims or field.type == "roll"
        mode = d20.mode_field()
        mode.section = Text("Advantage or disadvantage") if self.has_aims else None
        return [*self.offer.beside(action), *following, mode]

    def _choices(self) -> list[Choice]:
        listed = [self._choice(value, action) for value, action in self.actions.items()]
        if _dying(self.fight, self.figure):
            name, check = Text("Stabilise"), Text("Medicine {dc}", dc=dying.DC)
            listed.append(
                Choice(_STABILISE, name, detail=check, deed=name, shows=("aim_stabilise",))
            )
        other = Text("Something else")
        return [*listed, Choice(_OTHER, other, deed=other)]

    def _choice(self, value: str, action: Action) -> Choice:
        shows = ["attack"] if action.attack else []
        if any(formula.dice for formula in acting.main_dice(self.figure, action)):
            shows.append("damage")
        if self._takes_one(action):
            shows.append(f"aim_{value}")
        elif action.is_understood and not action.on_self:
            shows.append("targets")
        closed = acting.objection(self.fight, self.figure, action)
        if action.is_understood and not action.on_self and not self._candidates(action):
            closed = closed or _NOBODY
        parts = [part for part in (uses_left(self.figure, action), words.summary(action)) if part]
        is_usual = action.is_understood and action.section not in ("trait", "reaction")
        return Choice(
            value,
            action.name,
            detail=words.joined(parts),
            rare=not is_usual,
            closed=closed,
            shows=tuple(shows),
            deed=Text("{text}", text=action.name),
        )

    def _takes_one(self, action: Action) -> bool:
        is_single = bool(action.attack) or action.targets == 1
        return self.has_aims and action.is_understood and is_single and not action.on_self

    def _candidates(self, action: Action) -> list[Figure]:
        side = defaults.allies if defaults.helps(action) else defaults.foes
        return side(self.fight, self.figure)

    def _aims(self) -> Iterator[Field]:
        for value, action in self.actions.items():
            candidates = self._candidates(action) if self._takes_one(action) else []
            if candidates:
                [first, *_] = defaults.targets(self.fight, self.figure, action) or candidates
                choices = [self._target(action, target) for target in candidates]
                yield _aim_field(value, first, choices)
        if self.has_aims and (heroes := _dying(self.fight, self.figure)):
            yield _aim_field(_STABILISE, heroes[0], choices_of(heroes))

    def _target(self, action: Action, target: Figure) -> Choice:
        choice = Choice(target.id, target, figure=target.id)
        odds = chance(
            self.fight, Viewer(self.figure.mover), self.figure, action, target, d20.BY_THE_BOOK
        )
        if odds and action.attack:
            choice.detail = Text("hits {chance}", chance=odds)
        elif is_dying(target):
            choice.detail = Text("dying")
        return choice


def _aim_field(value: str, default: Figure, choices: Sequence[Choice]) -> Field:
    return ChoiceField(f"aim_{value}", Text("On whom"), default.id, lambda: choices, docked=True)
