"""Shooting and throwing, by a fighter without an opponent (M34 to M37)."""

from collections.abc import Iterator

from rules.api import (
    PUBLIC,
    Chance,
    Check,
    Choice,
    Modifier,
    Prompt,
    Roll,
    RollField,
    Saying,
    Text,
    Values,
    Viewer,
    effects,
)
from rules.melee.mechanics import checks, harm
from rules.melee.mechanics.fighters import (
    active_fighters,
    apparent_strength,
    engagement_of,
    sheltered,
)
from rules.melee.moves import blows
from rules.melee.state import Blow, Fighter, Melee, MeleeDraft

AIMS = Saying("melee.shot.aims", "{figure} takes aim at {target}.", "M35")
SHOOTS = Saying("melee.shot.made", "{attacker} shoots at {target}.", "M34")
MISSES = Saying("melee.shot.misses", "The shot of {attacker} misses {target}.", "M34")
STRAYS = Saying("melee.shot.strays", "The shot of {attacker} strays towards {target}.", "M37")
_AIMED = Saying("melee.working.aimed", "aimed")()
_RANGE = Saying("melee.working.range", "for range")()

SHOOT_PREFIX = "shoot:"
AIM_PREFIX = "aim:"
_STEPS_OF_RANGE = {"near": 1, "middle": 2, "far": 3}


def targets(fight: Melee, shooter: Fighter) -> list[Fighter]:
    if not shooter.sheet.missile_force:
        return []
    sheltered_ids = sheltered(fight.state)
    foes = [foe for foe in active_fighters(fight) if foe.side != shooter.side]
    return [foe for foe in foes if foe.id not in sheltered_ids]


def shot_check(fight: Melee, shooter: Fighter, target: Fighter, *, aimed: bool) -> Check:
    """The whole attack base counts, since none of it goes into force."""
    options = fight.options
    steps = _STEPS_OF_RANGE[fight.state.distance]
    engagement = engagement_of(fight.state, target.id)
    if engagement and engagement.apart:
        steps += 1
    modifiers = [Modifier(-steps * options.range_penalty, _RANGE)]
    if aimed:
        modifiers.append(Modifier(options.aim_bonus, _AIMED))
    acting = effects.on(shooter, "attack", "checks")
    return Check(options.formula, modifiers, shooter.sheet.attack, acting)


def _has_aimed(fight: Melee, shooter: Fighter, target: Fighter) -> bool:
    return fight.state.aims.get(shooter.id) == target.id


def _ally_at_risk(fight: Melee, shooter: Fighter, target: Fighter) -> Fighter | None:
    """The first of the target's opponents who is on the shooter's side (M37)."""
    engagement = engagement_of(fight.state, target.id)
    opponents = fight.named(engagement.opponents_of(target.id)) if engagement else []
    return next((one for one in opponents if one.side == shooter.side), None)


def _strays_below(fight: Melee) -> int:
    return fight.options.shot_threshold - fight.options.stray_margin


def chances(
    fight: Melee, shooter: Fighter, target: Fighter, *, aimed: bool
) -> tuple[Chance, Chance] | None:
    """That the shot hits its target, and that it hits an ally."""
    if not fight.options.odds or fight.options.typed_hits:
        return None
    check = shot_check(fight, shooter, target, aimed=aimed).known_to(Viewer(shooter.mover))
    hits, is_safe = check.chance(fight.options.shot_threshold), check.chance(_strays_below(fight))
    if hits is None or is_safe is None:
        return None
    return hits, Chance(1 - is_safe.value if _ally_at_risk(fight, shooter, target) else 0)


def default_action(fight: Melee, shooter: Fighter) -> str | None:
    """Loose the shot that is aimed. Otherwise pick the weakest, and aim if an ally is at risk."""
    foes = [foe for foe in targets(fight, shooter) if _may_harm(fight, shooter, foe)]
    if not foes:
        return None
    target = min(
        foes, key=lambda foe: (not _has_aimed(fight, shooter, foe), apparent_strength(fight, foe))
    )
    snap_shot = shot_check(fight, shooter, target, aimed=False).known_to(Viewer(shooter.mover))
    can_stray = snap_shot.formula.minimum < _strays_below(fight)
    is_risky = can_stray and _ally_at_risk(fight, shooter, target) is not None
    if is_risky and not _has_aimed(fight, shooter, target):
        return AIM_PREFIX + target.id
    return SHOOT_PREFIX + target.id


def _may_harm(fight: Melee, shooter: Fighter, foe: Fighter) -> bool:
    """The table sees whom he picks, so only armour that players know of counts."""
    return not fight.knows(PUBLIC, foe) or foe.sheet.armour < shooter.sheet.missile_force


def choices(fight: Melee, shooter: Fighter) -> list[Choice]:
    shots, aims = [], []
    for target in targets(fight, shooter):
        aimed = _has_aimed(fight, shooter, target)
        shot = Choice(
            SHOOT_PREFIX + target.id,
            target,
            detail=_odds(fight, shooter, target, aimed=aimed),
            group=Text("Shoot"),
            figure=target.id,
            shows=(_field_name(shooter),),
            deed=Text("Shoot at {figure}", figure=target),
        )
        shots.append(shot)
        if not aimed:
            odds = _odds(fight, shooter, target, aimed=True)
            aim = Choice(
                AIM_PREFIX + target.id,
                target,
                detail=Text("then {odds}", odds=odds) if odds else None,
                group=Text("Take aim"),
                figure=target.id,
                deed=Text("Aim at {figure}", figure=target),
            )
            aims.append(aim)
    return shots + aims


def _odds(fight: Melee, shooter: Fighter, target: Fighter, *, aimed: bool) -> Text | None:
    found = chances(fight, shooter, target, aimed=aimed)
    if found is None:
        return None
    hits, strays = found
    if strays.value:
        return Text("hits {chance}, an ally {risk}", chance=hits, risk=strays)
    return Text("hits {chance}", chance=hits)


def _field_name(shooter: Fighter) -> str:
    return f"shot_{shooter.id}"


def roll_field(fight: Melee, shooter: Fighter) -> RollField:
    label = Text("Shot of {figure}", figure=shooter)
    field = checks.roll_field(fight, _field_name(shooter), label, _dice_hint(fight, shooter))
    field.conditional = True
    return field


def _dice_hint(fight: Melee, shooter: Fighter) -> Text | None:
    """A typed result is the whole sum (M1), and that differs with the target's range and aim."""

    def check_at(target: Fighter) -> Check:
        return shot_check(fight, shooter, target, aimed=_has_aimed(fight, shooter, target))

    by_bonus: dict[int, list[Fighter]] = {}
    for target in targets(fight, shooter):
        by_bonus.setdefault(check_at(target).bonus, []).append(target)
    if not by_bonus:
        return None
    *exceptions, most = sorted(by_bonus.values(), key=len)
    hint = checks.dice_hint(shooter, check_at(most[0]))
    for figures in exceptions:
        roll = checks.dice_hint(shooter, check_at(figures[0]))
        hint = Text("{roll} at {figures}, otherwise {rest}", roll=roll, figures=figures, rest=hint)
    return hint


def carry_out(draft: MeleeDraft, shooter: Fighter, action: str, values: Values) -> None:
    """`action` is the value of one of the `choices`."""
    fight = draft.fight
    target = fight.figures[action.partition(":")[2]]
    if action.startswith(AIM_PREFIX):
        fight.state.aims[shooter.id] = target.id
        draft.log(AIMS(figure=shooter, target=target))
    else:
        _shoot(draft, shooter, target, values.roll(_field_name(shooter)))
        fight.state.aims.pop(shooter.id, None)


def _shoot(draft: MeleeDraft, shooter: Fighter, target: Fighter, roll: Roll) -> None:
    fight = draft.fight
    threshold = fight.options.shot_threshold
    aimed = _has_aimed(fight, shooter, target)
    check = shot_check(fight, shooter, target, aimed=aimed).rolled(draft.roll_effect)
    attack = checks.result_of(fight, shooter, check, roll)
    force = shooter.sheet.missile_force
    shot = Blow(shooter.id, target.id, attack, force, attack.total >= threshold, parryable=False)
    shot.damage_effects = effects.rolled(effects.on(shooter, "damage"), draft.roll_effect)
    fight.state.shots.append(shot)

    rolled = checks.working(check, roll)
    if shot.on_target or fight.options.typed_hits:
        line, working = SHOOTS(attacker=shooter, target=target), blows.ATTACK(check=rolled)
        draft.log(line, working, uses=[shooter])
        return
    working = blows.FALLS_SHORT(check=rolled, threshold=threshold)
    draft.log(MISSES(attacker=shooter, target=target), working, uses=[shooter])
    ally = _ally_at_risk(fight, shooter, target)
    if ally and attack.total < _strays_below(fight):
        shot.target, shot.on_target = ally.id, True
        draft.log(STRAYS(attacker=shooter, target=ally))


def _needs_verdict(fight: Melee, shot: Blow) -> bool:
    return fight.options.typed_hits or (fight.options.typed_harm and shot.on_target)


def land(draft: MeleeDraft) -> None:
    """At the end of the second. All shots fall together, so none is dropped for another's harm."""
    fight = draft.fight
    for shot in list(fight.state.shots):
        if not _needs_verdict(fight, shot):
            _conclude(draft, shot, harm.usual_harm(fight, shot) if shot.on_target else None)


def _conclude(draft: MeleeDraft, shot: Blow, amount: int | None) -> None:
    draft.fight.state.shots.remove(shot)
    if amount is not None:
        harm.deal(draft, shot, amount)
    harm.pay_stamina(draft, draft.fight.figures[shot.attacker])


def verdict_prompts(fight: Melee) -> Iterator[Prompt]:
    """Where the options leave hits or harm to the GM."""
    for shot in fight.state.shots:
        yield _verdict_prompt(fight, shot)


def _verdict_prompt(fight: Melee, shot: Blow) -> Prompt:
    shooter, target = fight.named([shot.attacker, shot.target])

    def resolve(draft: MeleeDraft, values: Values) -> None:
        amount = values.number("harm")
        is_miss = fight.options.typed_hits and not amount
        if is_miss:
            draft.log(MISSES(attacker=shooter, target=target))
        _conclude(draft, shot, None if is_miss else amount)

    title = Text("What does the shot of {figure} do?", figure=shooter)
    return harm.effect_prompt(fight, shot, "shot_effect", title, "M34", resolve)
