"""A hero at 0 hit points (I14)."""

from msgspec import structs

from rules.api import Mark, Roll, Saying, Text
from rules.initiative import health
from rules.initiative.fifth.figures import is_dead, is_dying
from rules.initiative.sheet import DEATH_SAVES
from rules.initiative.state import Draft, Figure

DC = 10

SUCCEEDS = Saying(
    "initiative.5e.death_save_made", "{figure} makes a death save: {count} of 3.", "I14"
)
FAILS = Saying(
    "initiative.5e.death_save_failed", "{figure} fails a death save: {count} of 3.", "I14"
)
RALLIES = Saying("initiative.5e.rallies", "{figure} rolls a 20, and regains 1 hit point.", "I14")
STABLE = Saying("initiative.5e.stable", "{figure} is stable.", "I14")
DIES = Saying("initiative.5e.dies", "{figure} dies.", "I14")
_MASSIVE = Saying("initiative.5e.massive", "{amount} damage below 0, with a maximum of {maximum}")


def after_harm(draft: Draft, hero: Figure, beyond: int, *, was_down: bool, critical: bool) -> None:
    """`beyond` is the damage that was left when its hit points had run out."""
    if not health.has_fallen(hero) or is_dead(hero):
        return
    if beyond >= hero.sheet.maximum:
        hero.health = structs.replace(hero.health, successes=0, failures=DEATH_SAVES)
        draft.log(DIES(figure=hero), _MASSIVE(amount=beyond, maximum=hero.sheet.maximum))
    elif was_down:
        if not is_dying(hero):
            hero.health = structs.replace(hero.health, successes=0)
        _fail(draft, hero, 2 if critical else 1)


def take_death_save(draft: Draft, hero: Figure, roll: Roll, working: Text, *, made: bool) -> None:
    if roll.total == 20:
        draft.log(RALLIES(figure=hero), working)
        health.heal(draft, hero, 1)
    elif roll.total == 1 or not made:
        _fail(draft, hero, 2 if roll.total == 1 else 1, working)
    else:
        count = hero.health.successes + 1
        hero.health = structs.replace(hero.health, successes=count)
        draft.log(SUCCEEDS(figure=hero, count=count), working)
        if count == DEATH_SAVES:
            stabilise(draft, hero)


def stabilise(draft: Draft, hero: Figure) -> None:
    hero.health = structs.replace(hero.health, successes=DEATH_SAVES, failures=0)
    draft.log(STABLE(figure=hero))


def fate(hero: Figure) -> Text:
    if is_dead(hero):
        return Text("dead")
    return Text("dying") if is_dying(hero) else Text("stable")


def mark(hero: Figure) -> Mark:
    if not is_dying(hero):
        return Mark("💀" if is_dead(hero) else "🩹", fate(hero))
    made = ("✓" * hero.health.successes).ljust(DEATH_SAVES, "○")
    failed = ("✗" * hero.health.failures).ljust(DEATH_SAVES, "○")
    return Mark("🩸", Text("dying {made} {failed}", made=made, failed=failed))


def _fail(draft: Draft, hero: Figure, failures: int, working: Text | None = None) -> None:
    count = min(hero.health.failures + failures, DEATH_SAVES)
    hero.health = structs.replace(hero.health, failures=count)
    draft.log(FAILS(figure=hero, count=count), working)
    if is_dead(hero):
        draft.log(DIES(figure=hero))
