"""Is the zone fight a good game? Seeded simulations of its example and of its manoeuvres.

Everyone takes default answers, except a figure that uses one manoeuvre at every chance.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from rules.basics.figures import GM
from rules.engine import play
from rules.engine.draft import Draft
from rules.engine.extras import Sample
from rules.engine.fight import FightSeat
from rules.engine.mechanics import roster
from rules.engine.prompts import Prompt
from rules.engine.storage import formats
from rules.zones.mechanics.standing import is_beaten
from rules.zones.moves import actions
from rules.zones.ruleset import ZONES
from rules.zones.state import Fight, Figure, Order

SEED = 1
EXAMPLE_FIGHTS = 400
DUELS = 300
LEAST_WINS, MOST_WINS = 65, 85
MOST_SPREAD = 20
"""The points by which one hero's chance to fall may exceed another's."""
MOST_GAIN = 25
LEAST_RALLIES = 60
"""The percentage of the example's fights in which a hero must be able to rally."""

SEATS = (FightSeat(GM, ""),)
SAMPLES = {str(sample.name): sample for sample in ZONES.samples}
HEROES = ("Fighter", "Ranger", "Adventurer")
FOES = ("Goblin", "Orc", "Skeleton", "Wolf", "Ogre")

Row = tuple[str, str, bool]


class Manoeuvre(NamedTuple):
    """An action, the answer to an offered pre-empt, and the cover that the field has for it."""

    action: str
    preempt: str | None = None
    cover: str = "none"


MANOEUVRES = {
    "strangling": Manoeuvre("strangle"),
    "delaying to strike first": Manoeuvre("delay"),
    "delaying to stop": Manoeuvre("delay", preempt="stop"),
    "flanking": Manoeuvre("flank"),
    "hemming in": Manoeuvre("hem_in"),
    "parrying": Manoeuvre("parry"),
    "fighting unarmed": Manoeuvre("unarmed"),
    "taking partial cover": Manoeuvre("cover", cover="partial"),
    "taking full cover": Manoeuvre("cover", cover="full"),
}


def _answer(fight: Fight, prompt: Prompt, figure: Figure, manoeuvre: Manoeuvre) -> dict[str, str]:
    """Return the figure's answer: the manoeuvre where it is allowed, and else the default."""
    if prompt.kind == "preempt" and manoeuvre.preempt:
        return {"answer": manoeuvre.preempt}
    if prompt.kind != "action":
        return {}
    # A second delay would be given up with the first pre-empt, and make delaying look harmless.
    if manoeuvre.action == "delay" and fight.state.stances[figure.id].holds_delay:
        return {}
    for aim in actions.ACTIONS[manoeuvre.action].aims(fight, figure):
        order = Order(figure.id, manoeuvre.action, aim)
        if not actions.objection_to_order(fight, order):
            return {"action": order.value}
    return {}


def played(
    start: Fight, count: int, answer: Callable[[Fight, Prompt], dict[str, str]]
) -> Iterator[Fight]:
    """Play a fight to its end `count` times."""
    dice = random.Random(SEED)
    for _ in range(count):
        draft = Draft(
            ZONES, formats.copy(ZONES, start), lambda sides: dice.randint(1, sides), silent=True
        )
        fight = draft.fight
        while fight.phase != "finished":
            prompt = next(play.required(ZONES, fight))
            play.resolve(ZONES, draft, prompt, answer(fight, prompt))
        yield fight


def duel(user: Sample, other: Sample, cover: str = "none") -> Fight:
    """Set up two figures in one zone."""
    fight = play.start(ZONES, SEATS, "balance")
    draft = Draft(ZONES, fight, lambda sides: 1, silent=True)
    for sample in (user, other):
        roster.add_sample(ZONES, draft, sample)
    edit_zone = next(one for one in play.prompts(ZONES, fight) if one.kind == "edit_zone")
    play.resolve(ZONES, draft, edit_zone, {"cover": cover})
    return fight


def duel_chance(user: str, other: str, manoeuvre: Manoeuvre | None, count: int = DUELS) -> float:
    """Return the percentage of duels that `user` wins."""
    start = duel(SAMPLES[user], SAMPLES[other], manoeuvre.cover if manoeuvre else "none")
    figure = next(iter(start.figures.values()))

    def answer(fight: Fight, prompt: Prompt) -> dict[str, str]:
        if manoeuvre and prompt.figure == figure.id:
            return _answer(fight, prompt, fight.figures[figure.id], manoeuvre)
        return {}

    wins = sum(fight.winner == figure.side for fight in played(start, count, answer))
    return 100 * wins / count


def _can_rally(fight: Fight, prompt: Prompt) -> bool:
    """Whether the prompt asks a hero for an action, and has a rally on offer."""
    if prompt.kind != "action" or not prompt.figure or not fight.figures[prompt.figure].player:
        return False
    return not actions.objection_to_order(fight, Order(prompt.figure, "rally"))


def example_rows(count: int = EXAMPLE_FIGHTS) -> Iterator[Row]:
    start = play.start(ZONES, SEATS, "balance", example="high-priest")
    heroes = [figure for figure in start.figures.values() if figure.player]
    wins = rallies = rounds = 0
    falls: Counter[str] = Counter()
    offers: list[bool] = []

    def watch(fight: Fight, prompt: Prompt) -> dict[str, str]:
        offers.append(_can_rally(fight, prompt))
        return {}

    for fight in played(start, count, watch):
        rallies += any(offers)
        offers.clear()
        rounds += fight.clock
        wins += fight.winner == heroes[0].side
        for hero in heroes:
            falls[hero.name] += is_beaten(fight.figures[hero.id])
    share = 100 * wins / count
    yield (
        f"`high-priest`: the heroes win {LEAST_WINS} to {MOST_WINS}%",
        f"{share:.0f}% of {count} fights, in {rounds / count:.1f} rounds on average",
        LEAST_WINS <= share <= MOST_WINS,
    )
    shares = {name: 100 * fallen / count for name, fallen in falls.items()}
    yield (
        f"`high-priest`: the heroes' chances to fall are within {MOST_SPREAD} points",
        ", ".join(f"{name} {share:.0f}%" for name, share in shares.items()),
        max(shares.values()) - min(shares.values()) <= MOST_SPREAD,
    )
    share = 100 * rallies / count
    yield (
        f"`high-priest`: a hero can rally in {LEAST_RALLIES}% of fights or more",
        f"{share:.0f}%",
        share >= LEAST_RALLIES,
    )


def manoeuvre_rows() -> Iterator[Row]:
    """Give each manoeuvre to either figure of every duel, and report where it gains most."""
    pairings = [*product(HEROES, FOES), *product(FOES, HEROES)]
    plain = {pairing: duel_chance(*pairing, None) for pairing in pairings}
    for name, manoeuvre in MANOEUVRES.items():
        gains = {pairing: duel_chance(*pairing, manoeuvre) - plain[pairing] for pairing in pairings}
        user, other = max(gains, key=gains.__getitem__)
        most = gains[user, other]
        mean = sum(gains.values()) / len(gains)
        yield (
            f"`zones`: always {name} adds at most {MOST_GAIN} points",
            f"{most:+.0f} at most ({user} against {other}), {mean:+.0f} on average",
            most <= MOST_GAIN,
        )


def rows() -> Iterator[Row]:
    """Yield each measure, its result in words, and whether the target is met."""
    yield from example_rows()
    yield from manoeuvre_rows()
