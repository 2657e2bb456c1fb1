"""Holds each open prompt's chance, and the harm of its answer, against `by_the_book`."""

import copy
import random
import re
from collections import Counter
from itertools import product

from msgspec import structs

from rules import dice
from rules.engine.storage import formats
from rules.zones.mechanics.checks import check_of
from rules.zones.ruleset import ZONES
from rules.zones.state import Order
from tests.rules.zones.by_the_book import Assault, Board

ASSAULTS = ("attack", "unarmed", "strangle", "heart_stab")
FELLING = ("maimed", "dying", "dead")


def percent(succeeds, count=2):
    """The share of all throws of `count` d6 whose total succeeds, as a prompt words it."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, face in product(before, range(1, 7)):
            ways[total + face] += before[total]
    share = sum(number for total, number in ways.items() if succeeds(total)) / 6**count
    rounded = round(share * 100)
    if 0 < share < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def chances_in(*texts):
    return re.findall(r"[<>]?\d+%", " ".join(filter(None, texts)))


def trial(scene, faces=()):
    """A copy of the scene, with these faces next, in which nothing rolls by itself."""
    scene = copy.copy(scene)
    scene.fight = formats.copy(ZONES, scene.fight)
    scene.fight.options = structs.replace(scene.fight.options, auto_rolls=False)
    scene.events, scene.faces, scene.random = [], list(faces), random.Random(0)
    return scene


def two_dice(total):
    return [total // 2, total - total // 2]


def check_losses(board, after, victim, harm):
    expected = {one: board.stamina(one) for one in board.cards}
    expected[victim] = max(0, expected[victim] - harm)
    # The blow may have ended the round, and with it the time of a summoned ally (T7).
    for one, figure in board.fight.figures.items():
        if figure.loan and figure.loan.side is None and figure.loan.until < after.fight.clock:
            assert one not in after.fight.figures
            del expected[one]
    assert {one: figure.health.stamina for one, figure in after.fight.figures.items()} == expected


def check_offer(assault, detail, seen):
    assert assault.distance <= assault.weapon.range
    assert (detail == "needs no check") == assault.is_sure
    for shown in chances_in(detail):
        need = assault.need()
        assert shown == percent(lambda total, need=need: total >= need), assault.order
        seen["chance to hit"] += 1


def check_blow(scene, assault, prompt, values, chance, seen):
    """On a copy, roll just well enough or just too badly, and count the harm."""
    roll = assault.need(fully=chance.random() < 0.3) - chance.randint(0, 1)
    formula = dice.parse(assault.weapon.damage)
    faces = [chance.randint(1, sides) for sides in formula.dice]
    after = trial(scene, faces if assault.is_sure else two_dice(roll) + faces)
    if after.fight.state.declared:
        after.fight.state.declared.typed = {}
    after.send(prompt, values)
    while values.get("answer") != "strike" and after.prompts("preempt"):
        after.answer("preempt", answer="pass")
    # A formation check comes between the chance and the blow, and changes the board.
    if not after.prompts("formation"):
        check_losses(assault.board, after, assault.foe, assault.harm(roll, formula.total(faces)))
        seen["blow"] += 1


def check_action(scene, board, prompt, chance, seen):
    form = {field["name"]: field for field in scene.shown(prompt)["fields"]}
    assaults = []
    for choice in form["action"]["choices"]:
        order = Order.read(prompt.figure, choice["value"])
        if order.action in ASSAULTS:
            assault = Assault(board, order)
            check_offer(assault, choice["detail"], seen)
            assert not board.has(order.aim, "full cover") or assault.is_sure
            for name in set(choice["shows"]) - {"roll"}:
                assert dice.parse(form[name]["formula"]) == dice.parse(assault.weapon.damage)
            assaults.append(assault)
        elif order.action in ("move", "tend", "rally", "break_free", "other_check"):
            partly = order.action in ("move", "tend")
            total = board.options.partial if partly else board.options.success
            check_chance([choice["detail"]], total + board.penalty(prompt.figure))
    if assaults:
        assault = chance.choice(assaults)
        check_blow(scene, assault, prompt, {"action": assault.order.value}, chance, seen)


def check_chance(texts, need):
    assert chances_in(*texts) in ([], [percent(lambda total: total >= need)])


def check_preempt(scene, board, prompt, chance, seen):
    """The holder's chance is the board's, and so is the harm of the blow that he lets pass."""
    declared = scene.fight.state.declared
    for choice in scene.shown(prompt)["fields"][0]["choices"]:
        if choice["value"] == "strike":
            field = choice["shows"][-1]
            weapon = field.removeprefix("damage").removeprefix("_") or "0"
            action = "unarmed" if weapon == "unarmed" else "attack"
            order = Order.read(prompt.figure, f"{action}:{declared.figure}:{weapon}")
            assault = Assault(board, order)
            check_offer(assault, choice["detail"], seen)
    if declared.action in ASSAULTS:
        check_blow(scene, Assault(board, declared), prompt, {"answer": "pass"}, chance, seen)
        seen["declared blow"] += 1


def check_poison(scene, board, prompt, chance, seen):
    one, options = prompt.figure, board.options
    bonus = board.sheet(one)["save"] - board.penalty(one)
    shown = scene.shown(prompt)
    # The card of one who is out of the fight leaves off its marks, so only the prompt tells.
    if board.cards[one]["out"] or board.has(one, "got away", "surrendered"):
        bonus = check_of(scene.fight, scene.fight.figures[one]).bonus + board.sheet(one)["save"]
    check_chance(shown["notes"], options.success - bonus)
    need = (options.partial if options.partial_results else options.success) - bonus
    roll = min(max(need - chance.randint(0, 1), 2), 12)
    faces = [chance.randint(1, sides) for sides in shown["fields"][1]["dice"]]
    after = trial(scene, two_dice(roll) + faces)
    after.send(prompt)
    check_losses(board, after, one, sum(faces) if roll < need else 0)
    seen["poison"] += 1


def check_death_roll(scene, board, prompt, chance, seen):
    """The whole pool is rolled, less the dice of injuries that are still to be rolled (Z26)."""
    one, shown = prompt.figure, scene.shown(prompt)
    dues = [due for due in scene.fight.state.dues if due.kind == "death" and due.figures == [one]]
    rolled, pool = len(shown["fields"][0]["dice"]), board.count(one, "death di(?:e|ce)")
    assert not board.sheet(one)["minor"]
    assert rolled == pool if len(dues) == 1 else rolled <= pool

    def effect(total):
        rows = [row.effect for row in board.options.death_table if row.lowest <= total]
        return rows[-1] if rows else "graze"

    fells = percent(lambda total: effect(total) in FELLING, rolled)
    assert chances_in(*shown["notes"])[:1] in ([], [fells])
    faces = [chance.randint(1, 6) for _ in range(rolled)]
    after = trial(scene, faces)
    after.send(prompt)
    if scene.fight.figures[one].health.fate == "standing":
        fell = after.fight.figures[one].health.fate != "standing"
        assert fell == (effect(sum(faces)) in FELLING)
    seen["death roll"] += 1


def check_morale(scene, board, prompt, chance, seen):
    """One roll is made against the morale that each of its figures shows (Z23)."""
    [due] = [due for due in scene.fight.state.dues if str(due.number) == prompt.about]
    notes = scene.shown(prompt)["notes"]
    for one in due.figures:
        morale = board.sheet(one)["morale"]
        assert notes[0].startswith(f"Morale {morale};")
        check_chance(notes, morale + 1)
    seen["morale"] += 1


CHECKS = {
    "action": check_action,
    "preempt": check_preempt,
    "poison_check": check_poison,
    "death_roll": check_death_roll,
    "morale_roll": check_morale,
}


def check_agreement(scene, chance, seen):
    """Check every roll that is waited for, and the menu of one figure that may act."""
    prompts = [one for one in scene.prompts() if one.kind in CHECKS]
    menus = [one for one in prompts if one.kind == "action"]
    prompts = [one for one in prompts if one.kind != "action"] + chance.sample(menus, bool(menus))
    board = Board(scene)
    for prompt in prompts:
        CHECKS[prompt.kind](scene, board, prompt, chance, seen)
