"""What each parry needs, and the parries themselves (M11, M12, M30)."""

from collections.abc import Sequence

from rules.api import (
    GM_VIEWER,
    PUBLIC,
    Roll,
    Saying,
    Sum,
    Text,
    Veiled,
    Viewer,
)
from rules.melee.mechanics import checks
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft, Result

HOLDS = Saying("melee.parry.holds", "{target} parries {attacker}.", "M11")
FAILS = Saying("melee.parry.fails", "{target} fails to parry {attacker}.", "M11")
AGAINST = Saying("melee.working.parry", "Parry {check} against {needed}")


def needed_parries(groups: Sequence[Sequence[int | None]]) -> list[list[int | None]]:
    """The parry that each attack needs. Groups are in parry order, and None is a miss.

    Each group's highest attack is carried over to all blows of the groups after it.
    """
    needed = []
    carry = 0
    for attacks in groups:
        needs: list[int | None] = []
        for attack in attacks:
            needs.append(None if attack is None else attack + carry)
        needed.append(needs)
        on_target = [attack for attack in attacks if attack is not None]
        carry += max(on_target, default=0)
    return needed


def work_out(engagement: Engagement) -> None:
    """Sort the engagement's blows into parry order, and store on each the parry that it needs."""
    by_attacker = {blow.attacker: blow for blow in engagement.blows}
    engagement.blows = []
    # The lone fighter's blow is parried by its target, so it has no part in the carry.
    if lone_blow := by_attacker.pop(engagement.lone, None):
        engagement.blows.append(lone_blow)
        _set_needed([[lone_blow]])
    if not by_attacker:
        return
    blows_by_group = []
    for group in engagement.ordered_groups:
        member_ids = engagement.unranked_members(group)
        blows = [by_attacker[member_id] for member_id in member_ids if member_id in by_attacker]
        blows_by_group.append(blows)
        engagement.blows += blows
    _set_needed(blows_by_group)


def work_out_again(draft: MeleeDraft, engagement: Engagement) -> None:
    """Bring the needs up to date. A parry that is rolled stands, and has to meet its new need."""
    rolled = [(blow, blow.needed, blow.parried) for blow in engagement.blows if blow.parry]
    work_out(engagement)
    for blow, old_need, was_parried in rolled:
        if blow.needed == old_need:
            continue
        blow.breaks = _breaks_series(draft.fight, blow)
        if blow.parry and blow.parried != was_parried:
            _log_parry(draft, blow, blow.parry.logged)


def _set_needed(blows_by_group: Sequence[Sequence[Blow]]) -> None:
    """Store `needed` and `carry` on the blows that one defender parries, group after group."""
    attacks_by_group = []
    for blows in blows_by_group:
        attacks_by_group.append([_attack_to_parry(blow) for blow in blows])
    carry: tuple[int, ...] = ()
    shown_carry: tuple[int, ...] = ()
    # A needed parry is a sum of attacks, so it is secret if it could betray a secret one.
    carry_is_secret = False
    for blows, needs in zip(blows_by_group, needed_parries(attacks_by_group), strict=True):
        shown = None if shown_carry == carry else shown_carry
        attacks = []
        for blow, need in zip(blows, needs, strict=True):
            blow.carry, blow.shown_carry = carry, shown
            if need is None:
                blow.needed = None
            else:
                unseen = blow.attack.unseen + sum(carry) - sum(shown_carry)
                blow.needed = Result(need, carry_is_secret or blow.attack.secret, unseen)
                attacks.append(blow.attack)
        if attacks and blows is not blows_by_group[-1]:
            carry += (max(attack.total for attack in attacks),)
            shown_carry += (max(attack.seen_by(PUBLIC) for attack in attacks),)
            carry_is_secret = carry_is_secret or any(attack.secret for attack in attacks)


def _attack_to_parry(blow: Blow) -> int | None:
    """The blow's attack, or None if it misses or allows no parry."""
    if blow.on_target and blow.parryable:
        return blow.attack.total
    return None


def needed_sum(blow: Blow, viewer: Viewer = GM_VIEWER) -> Text | int:
    """The needed parry as a sum, `1400 + 1500 = 2900`, or as a number where nothing is carried."""
    assert blow.needed
    total = blow.needed.seen_by(viewer)
    if not blow.carry:
        return total
    return checks.ROLLED(sum=carry_sum(blow, viewer), total=total)


def carry_sum(blow: Blow, viewer: Viewer) -> Sum:
    return Sum(blow.attack.seen_by(viewer), *blow.carry_for(viewer))


def due(engagement: Engagement) -> list[Blow]:
    """The blows that still wait for their parry."""
    return [blow for blow in engagement.blows if blow.needed and not blow.parry]


def roll_parry(draft: MeleeDraft, target: Fighter, blow: Blow, roll: Roll) -> None:
    """Store a parry on its blow, with whether it breaks the attacker's series (M12), and log it."""
    fight = draft.fight
    check = checks.parry(fight, target).rolled(draft.roll_effect)
    blow.parry = checks.result_of(fight, target, check, roll)
    blow.breaks = _breaks_series(fight, blow)
    if not draft.silent:
        _log_parry(draft, blow, checks.working(check, roll))


def _breaks_series(fight: Melee, blow: Blow) -> bool:
    assert blow.parry
    assert blow.needed
    return blow.parry.total >= blow.needed.total + fight.options.break_margin


def _log_parry(draft: MeleeDraft, blow: Blow, check: object) -> None:
    assert blow.parry
    assert blow.needed
    figures = draft.fight.figures
    saying = HOLDS if blow.parried else FAILS
    needed: object = needed_sum(blow)
    if blow.attack.unseen or blow.shown_carry is not None:
        needed = Veiled(needed, needed_sum(blow, PUBLIC))
    draft.log(
        saying(target=figures[blow.target], attacker=figures[blow.attacker]),
        AGAINST(check=check, needed=needed),
        secret=blow.parry.secret or blow.needed.secret,
    )
