"""One figure's abilities at this moment, as choices and fields for its action prompt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.basics import amounts
from rules.basics.abilities import Ability, Declaration
from rules.basics.figures import GM_VIEWER, PUBLIC, AnyFigure
from rules.basics.text import Refusal, Text, counted
from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, RollField
from rules.engine.fight import AnyFight
from rules.engine.mechanics.abilities import checking
from rules.engine.mechanics.abilities.reach import Area, Reach
from rules.engine.mechanics.abilities.wording import summary
from rules.engine.values import Values

RULE = "T3"
UNASKED_USES = 3
"""How often defaults heal or hinder with an ability that has no limit. Fights have to end."""

_USED_UP = Refusal(Text("It has no uses left."), RULE)
_NOBODY = Refusal(Text("Nobody that it could affect is within its range."), RULE)


class _Unsealed:
    """Who is within reach changes while others act, and that must not cost a form its token."""

    def terms(self) -> object:
        return None


@dataclass(slots=True)
class _AimField(_Unsealed, ChoiceField):
    pass


@dataclass(slots=True)
class _AimsField(_Unsealed, ChoicesField):
    pass


@dataclass(slots=True, kw_only=True)
class _WithAbilities(ChoiceField):
    """Its token rests on the `plain` field alone, for the same reason."""

    plain: Field

    def terms(self) -> object:
        return self.plain.terms()


class Offer:
    """Everything here rests only on what the figure's player may know."""

    PREFIX = "ability:"
    """The value of an ability's choice is this and its position among the figure's."""
    RULE = RULE

    def __init__(self, reach: Reach, fight: AnyFight, figure: AnyFigure) -> None:
        self.reach = reach
        self.fight = fight
        self.figure = figure
        self.viewer = PUBLIC if figure.with_players else GM_VIEWER
        # Choices, fields and defaults all ask for these, and each takes a look at every figure.
        self._default_aims: dict[str, list[str]] = {}
        self._reached_areas: dict[tuple[int, str, bool], list[Area]] = {}
        self._shares_left: dict[str, float] = {}

    def choices(self) -> list[Choice]:
        listed = []
        for index, ability in enumerate(self.figure.abilities):
            choice = Choice(
                f"{Offer.PREFIX}{index}",
                ability.label,
                detail=self._detail(ability),
                group=Text("Abilities"),
                closed=self.objection(self.by_default(ability)),
                shows=tuple(f"ability_{index}_{part}" for part in ("aim", "check", "amount")),
                deed=Text("Use {ability}", ability=ability.label),
            )
            listed.append(choice)
        return listed

    def beside(self, action: ChoiceField, default: str | None = None) -> list[Field]:
        """A rule set's field for what the figure does, with its abilities, and their fields."""
        if not self.figure.abilities:
            return [action]

        def choices() -> list[Choice]:
            usual = [choice for choice in action.listed() if not choice.rare]
            rare = [choice for choice in action.listed() if choice.rare]
            return [*usual, *self.choices(), *rare]

        extended = _WithAbilities(
            action.name,
            action.label,
            default or action.default,
            choices,
            explain=action.explain,
            plain=action,
        )
        return [extended, *self.fields()]

    def has_uses_left(self) -> bool:
        """Every write asks this of every figure, so it does not look at who is within reach."""
        return any(one.uses_left(self.figure.uses) != 0 for one in self.figure.abilities)

    def ability_field(self) -> ChoiceField:
        """For a prompt that offers nothing but the abilities. Its empty value uses none."""
        choices = self.choices()
        if all(choice.closed for choice in choices):
            choices.append(Choice("", Text("None has anyone within reach")))
        first = next(choice for choice in choices if not choice.closed)
        return ChoiceField("action", Text("Ability"), first.value, lambda: choices)

    def fields(self) -> list[Field]:
        """They wait for their ability's choice."""
        fields = []
        for index, ability in enumerate(self.figure.abilities):
            fields += self._fields(f"ability_{index}", ability)
        for field in fields:
            field.conditional = True
        return fields

    def declared(self, value: str, values: Values) -> Declaration:
        """What an answer with this choice asks for, or a `Refusal`."""
        index = int(value.removeprefix(Offer.PREFIX))
        ability = self.figure.abilities[index]
        name = f"ability_{index}"
        aim: Sequence[str] = ()
        if ability.targets == "several":
            aim = values.picks(f"{name}_aim")
        elif ability.targets != "self":
            aim = [values.text(f"{name}_aim")]
        typed = {}
        for part in ("check", "amount"):
            if values.typed(f"{name}_{part}"):
                typed[part] = values.roll(f"{name}_{part}")
        declaration = Declaration(ability.key, tuple(aim), **typed)
        if objection := self.objection(declaration):
            raise objection
        return declaration

    def by_default(self, ability: Ability) -> Declaration:
        return Declaration(ability.key, tuple(self._default_aim(ability)))

    def ability(self, declaration: Declaration) -> Ability | None:
        return next((one for one in self.figure.abilities if one.key == declaration.name), None)

    def objection(self, declaration: Declaration) -> Refusal | None:
        ability = self.ability(declaration)
        if ability is None or ability.uses_left(self.figure.uses) == 0:
            return _USED_UP
        if not self.targets(ability, declaration.aim):
            return _NOBODY
        return None

    def targets(self, ability: Ability, aim: Sequence[str]) -> list[AnyFigure]:
        """Those whom the ability reaches now, if it is aimed so."""
        if ability.targets == "self":
            return [self.figure]
        if ability.targets == "area":
            return [one for area in self._areas(ability) if area.key in aim for one in area.figures]
        aimed_at = [one for one in self.fight.figures.values() if one.id in aim]
        return self._in_range(ability, aimed_at)

    def declared_by_default(self, value: str) -> Declaration:
        return self.by_default(self.figure.abilities[int(value.removeprefix(Offer.PREFIX))])

    def sensible(self) -> str | None:
        """The value of the first ability that is worth more than an attack now, if one is."""
        for index, ability in enumerate(self.figure.abilities):
            if ability.uses_left(self.figure.uses) != 0 and self._is_worth_it(ability):
                return f"{Offer.PREFIX}{index}"
        return None

    def last_resort(self) -> str | None:
        """For a figure that has nobody to attack: any ability that harms only foes."""
        for index, ability in enumerate(self.figure.abilities):
            if ability.health.startswith("-") and ability.uses_left(self.figure.uses) != 0:
                targets = self.targets(ability, self._default_aim(ability))
                if self._gain(ability, targets) > 0:
                    return f"{Offer.PREFIX}{index}"
        return None

    def _is_worth_it(self, ability: Ability) -> bool:
        if ability.is_words_alone:
            return False
        gain = self._gain(ability, self.targets(ability, self._default_aim(ability)))
        if ability.uses:
            # What is meant for a crowd is saved for one.
            return gain > 1 if _harms(ability) and ability.targets == "area" else gain > 0
        if _harms(ability):
            return gain > 1
        return gain > 0 and self.figure.uses.get(ability.key, 0) < UNASKED_USES

    def _gain(self, ability: Ability, targets: Sequence[AnyFigure]) -> int:
        """How many it does some good against or for. Hitting the wrong side rules it out."""
        for target in targets:
            if self._is_ally(target) != _helps(ability) and self._fights_on(target):
                return -1
        return sum(self._needs_it(ability, target) for target in targets)

    def _needs_it(self, ability: Ability, target: AnyFigure) -> bool:
        if self._is_ally(target) != _helps(ability) or not self._fights_on(target):
            return False
        if _harms(ability):
            return True
        if ability.health:
            return self._share_left(target) <= 0.5
        known = [one for one in target.conditions if self.viewer.is_gm or not one.secret]
        if ability.stops and target.is_best_left_alone(self.viewer):
            return False
        return all(condition.text != ability.text for condition in known)

    def _default_aim(self, ability: Ability) -> list[str]:
        if ability.key not in self._default_aims:
            self._default_aims[ability.key] = self._best_aim(ability)
        return self._default_aims[ability.key]

    def _best_aim(self, ability: Ability) -> list[str]:
        if ability.targets == "self":
            return []
        if ability.targets == "area":
            areas = self._areas(ability)
            best = max(areas, key=lambda area: self._gain(ability, area.figures), default=None)
            return [best.key] if best else []

        helps = _helps(ability)

        def rank(figure: AnyFigure) -> tuple[bool, bool, float]:
            wrong_side = self._is_ally(figure) != helps
            return wrong_side, not self._needs_it(ability, figure), self._share_left(figure)

        ranked = sorted(self._candidates(ability), key=rank)
        if ability.targets == "one":
            return [figure.id for figure in ranked[:1]]
        fitting = [figure for figure in ranked if self._is_ally(figure) == helps]
        return [figure.id for figure in (fitting or ranked[:1])[: ability.most]]

    def _candidates(self, ability: Ability) -> list[AnyFigure]:
        return self._in_range(ability, self.fight.figures.values())

    def _in_range(self, ability: Ability, figures: Iterable[AnyFigure]) -> list[AnyFigure]:
        candidates = []
        for other in self._affected(ability, figures):
            is_self = other is self.figure
            if is_self or self.reach.in_range(self.fight, self.figure, other, ability.range):
                candidates.append(other)
        return candidates

    def _areas(self, ability: Ability) -> list[Area]:
        key = ability.range, ability.is_for, _heals(ability)
        if key not in self._reached_areas:
            areas = self._reached_areas[key] = []
            for area in self.reach.areas(self.fight, self.figure, ability.range):
                affected = self._affected(ability, area.figures)
                if affected:
                    areas.append(area._replace(figures=affected))
        return self._reached_areas[key]

    def _affected(self, ability: Ability, figures: Iterable[AnyFigure]) -> list[AnyFigure]:
        """Hidden figures are passed over, so that nobody can probe for them."""
        is_for = ability.is_for
        if is_for != "everyone":
            side, for_allies = self.figure.side, is_for == "allies"
            figures = [other for other in figures if (other.side == side) == for_allies]
        # Only healing has anything to offer to the fallen.
        heals = _heals(ability)
        affected = []
        for other in figures:
            if other.hidden and other is not self.figure:
                continue
            if self._fights_on(other) or (heals and self.reach.is_there(self.fight, other)):
                affected.append(other)
        return affected

    def _is_ally(self, other: AnyFigure) -> bool:
        return other.side == self.figure.side

    def _fights_on(self, other: AnyFigure) -> bool:
        return self.reach.fights_on(self.fight, other)

    def _share_left(self, other: AnyFigure) -> float:
        if other.id not in self._shares_left:
            self._shares_left[other.id] = self._known_share_left(other)
        return self._shares_left[other.id]

    def _known_share_left(self, other: AnyFigure) -> float:
        # The table sees whom it picks, so even the GM's figures go by values that are known.
        if not self._is_ally(other) and not self.fight.knows(PUBLIC, other):
            return 1
        if not self.fight.knows(self.viewer, other):
            return 1
        value, maximum = self.reach.health(self.fight, other)
        return value / max(1, maximum)

    def _detail(self, ability: Ability) -> Text:
        parts: list[object] = [summary(ability, self.fight.options.time_unit)]
        if ability.check == "user":
            demand = checking.to_use(self.reach, self.fight, self.figure, ability)
            chance = demand.chance(self.viewer)
            if chance:
                parts.append(Text("{chance} to succeed", chance=chance))
            elif demand.is_bare:
                parts.append(Text("needs {needed}, and no bonus is known", needed=demand.needed))
        left = ability.uses_left(self.figure.uses)
        if left is not None:
            parts.append(counted("{count} use left", "{count} uses left", left))
        return Text("{parts}", parts=parts)

    def _fields(self, name: str, ability: Ability) -> list[Field]:
        fields = []
        if ability.targets != "self":
            aim = self._aim_field(f"{name}_aim", ability)
            aim.docked = True
            fields.append(aim)
        if ability.check == "user":
            demand = checking.to_use(self.reach, self.fight, self.figure, ability)
            if demand.is_bare or demand.name:
                fields.append(demand.field(f"{name}_check"))
            else:
                fields.append(demand.check.field(f"{name}_check", Text("Check"), self.viewer))
        if ability.health and amounts.size(ability.health).dice:
            label = Text("Damage") if _harms(ability) else Text("Healing")
            fields.append(RollField(f"{name}_amount", label, formula=amounts.size(ability.health)))
        return fields

    def _aim_field(self, name: str, ability: Ability) -> Field:
        def choices() -> list[Choice]:
            if ability.targets != "area":
                return [self._target_choice(ability, one) for one in self._candidates(ability)]
            listed = []
            for area in self._areas(ability):
                detail = Text("{figures}", figures=list(area.figures))
                listed.append(Choice(area.key, area.label, detail=detail, area=area.on_board))
            return listed

        aim = self._default_aim(ability)
        if ability.targets == "several":
            label = Text("Aimed at up to {count}", count=ability.most)
            return _AimsField(name, label, aim, choices, maximum=ability.most)
        if not aim:
            # The ability is closed, but the field has to stay, or its form would get a new token.
            return _AimField(name, Text("Aimed at"), "", lambda: [Choice("", Text("Nobody"))])
        return _AimField(name, Text("Aimed at"), aim[0], choices)

    def _target_choice(self, ability: Ability, target: AnyFigure) -> Choice:
        choice = Choice(target.id, target, figure=target.id)
        if ability.check in ("halves", "avoids"):
            demand = checking.to_resist(self.reach, self.fight, target, ability)
            if chance := demand.chance(self.viewer):
                choice.detail = Text("{chance} to resist", chance=chance)
        return choice


def _harms(ability: Ability) -> bool:
    return ability.health.startswith("-")


def _heals(ability: Ability) -> bool:
    return ability.health.startswith("+")


def _helps(ability: Ability) -> bool:
    """Whether it is meant for the user's own side."""
    if ability.health:
        return not _harms(ability)
    if ability.stops or ability.pins:
        return False
    if ability.amount:
        return amounts.direction(ability.amount) > 0
    return ability.targets == "self" or ability.affects == "allies"
