"""After any overrule at any moment, the board, the prompts' chances and the harm agree.

What is expected is worked out here from the GM's view and the settings. Only timing comes from the
state: which wounds and staggers count yet, who has left a zone, who came first to protect,
and which groups have hit.
"""

import copy
import math
import random
import re
from collections import Counter
from contextlib import suppress
from itertools import product

from msgspec import structs

from rules import dice
from rules.engine import formats
from rules.figures import GM
from rules.text import Refusal
from rules.zones.mechanics.checks import check_of
from rules.zones.mechanics.outnumbered import groups_that_hit
from rules.zones.mechanics.weapons import Weapon, read_weapons
from rules.zones.ruleset import ZONES
from rules.zones.state import Order
from tests.rules.random_play import random_value
from tests.rules.zones.scene import Scene

SEEDS = range(18)
STEPS = 60
NO_OVERRULES = {"action", "end_fight", "notes", "add_ability", "reserve", "play_on"}
# With someone on automatic, one answer deals several blows, whose harm cannot be told apart.
NO_OVERRULES |= {"absent_seats", "absent_figure"}
MANY_IN_ONE = ("situation", "situation", "set_health", "edit_figure", "settings")
"""Forms that hold many overrules, and so get most of the tries."""
ASSAULTS = ("attack", "unarmed", "strangle", "heart_stab")
FELLING = ("maimed", "dying", "dead")
KIT = "Dagger 1d4 piercing poisoned\nTorch 1d4 morale\nAxe 1d6 thrown\nSling 1d4 range 2"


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


class Board:
    """What the GM's screen shows, and what the rulebook makes of it."""

    def __init__(self, scene):
        view = scene.view()
        self.fight, self.options = scene.fight, scene.fight.options
        self.cards = {card["id"]: card for card in view["figures"]}
        self.zone_of, self.borders = {}, []
        for rank in view["board"]["ranks"]:
            self.borders += filter(None, [*rank["between"], *rank["onwards"]])
            for outer in rank["zones"]:
                for zone in (outer, *outer["rings"]):
                    self.borders += zone["signposts"]
                    self.zone_of |= dict.fromkeys(zone["figures"], zone["id"])

    def sheet(self, one):
        return self.cards[one]["sheet"]

    def stamina(self, one):
        return self.cards[one]["meters"][0]["value"]

    def has(self, one, *marks):
        return any(mark in self.cards[one]["marks"] for mark in marks)

    def count(self, one, pattern):
        found = (re.fullmatch(rf"(\d+) {pattern}", mark) for mark in self.cards[one]["marks"])
        return next((int(match[1]) for match in found if match), 0)

    def tied_to(self, other, tie):
        return [one for one in self.cards if self.has(one, f"{tie} {self.cards[other]['name']}")]

    def side(self, one):
        return self.cards[one]["side"]

    def steps(self, start, goal):
        reached = {start}
        for count in range(len(self.borders) + 1):
            if goal in reached:
                return count
            ends = (set(border["ends"]) for border in self.borders)
            reached = reached.union(*(pair for pair in ends if pair & reached))
        return math.inf

    def footing(self, one):
        guarded = (border["ends"] for border in self.borders if one in border["guards"])
        return set(next(guarded, [self.zone_of[one]]))

    def is_routed(self, one):
        """Whether the figure flees, and nobody whom the players know of fights for its side."""
        return self.has(one, "fleeing") and not any(
            card["side"] == self.side(one)
            and not (card["out"] or self.fight.figures[other].secret)
            and not self.has(other, "fleeing", "got away", "surrendered")
            for other, card in self.cards.items()
        )

    def distance(self, one, foe):
        """Z3, Z4, Z7 and Z25."""
        pairs = product(self.footing(one), self.footing(foe))
        count = min(self.steps(*pair) for pair in pairs)
        if self.has(foe, "fleeing"):
            hidden = self.fight.figures[foe].secret
            return 0 if not count and self.is_routed(foe) and not hidden else count + 1
        stances = self.fight.state.stances
        just_left = self.footing(one) & set(stances[foe].left_zones)
        return 0 if just_left and not stances[one].left_zones else count

    def has_cover(self, foe, attacker):
        """Z4 and Z14."""
        if self.has(foe, "partial cover", "invisible"):
            return True
        here, origin = self.zone_of[foe], self.zone_of[attacker]
        return not self.has(foe, "on guard") and any(
            self.steps(origin, end) < self.steps(origin, here)
            for border in self.borders
            for guard, end in product(border["guards"], border["ends"])
            if self.zone_of[guard] == here and self.side(guard) == self.side(foe)
        )

    def penalty(self, one):
        """Z4, Z27 and Z31."""
        options, stance = self.options, self.fight.state.stances[one]
        wounds = min(self.count(one, "wounds?"), stance.wounds)
        return (
            min(wounds * options.wound_penalty, options.wound_limit)
            + options.stagger_penalty * (self.has(one, "staggered") and stance.staggered)
            + options.stumble_penalty * self.has(one, "off balance")
            + options.poison_penalty * self.has(one, "poisoned")
        )


class Assault:
    """What the board says of an attack: whom it lands on, what it needs, and its harm."""

    def __init__(self, board, order):
        self.board, self.order, self.options = board, order, board.options
        one, aim, action = order.figure, order.aim, order.action
        self.weapon = self._weapon()
        self.has_hold = action == "strangle" and one in board.tied_to(aim, "strangles")
        protectors = [] if self.has_hold else board.tied_to(aim, "protects")
        # Of several protectors, the one who came first steps in.
        self.foe = next((other for other in board.fight.state.protects if other in protectors), aim)
        lies = board.has(aim, "unconscious") and board.cards[aim]["out"]
        helpless = lies or board.has(aim, "helpless", "surrendered")
        self.is_sure = self.has_hold or (action == "heart_stab" and helpless)
        self.distance = board.distance(one, aim)
        cut_off = board.has(one, "hemmed in") and aim not in board.tied_to(one, "hems in")
        self.melee = self.weapon.range <= 1 and not self.distance and not cut_off
        unseen = order.from_hiding or board.cards[one]["hidden"]
        self.backstab = unseen or board.has(self.foe, "unaware")

    def _weapon(self):
        sheet = self.board.sheet(self.order.figure)
        if self.order.action == "attack":
            main = Weapon("", sheet["damage"], sheet["range"], morale_weapon=sheet["morale_weapon"])
            weapon = (main, *read_weapons(sheet["weapons"]))[self.order.weapon]
            if weapon.morale_weapon:
                return weapon._replace(damage=self.options.morale_weapon_damage)
            return weapon
        strangles = self.order.action == "strangle"
        return Weapon(
            "", self.options.strangle_damage if strangles else self.options.unarmed_damage
        )

    def bonus(self):
        """Z10 to Z14, Z17, Z19, Z25 and Z32."""
        board, options, one, foe = self.board, self.options, self.order.figure, self.foe
        bonus = board.sheet(one)["skill"] - board.penalty(one)
        if self.order.action != "strangle":
            bonus -= board.sheet(foe)["armour"]
            bonus -= options.parry_bonus * (self.melee and board.has(foe, "parrying"))
        bonus -= options.cover_bonus * board.has_cover(foe, one)
        flankers = board.tied_to(foe, "flanks") if self.melee else []
        if one in flankers:
            bonus += options.flank_bonus
        elif board.side(one) in map(board.side, flankers):
            bonus += options.flank_ally_bonus
        if self.melee and options.outnumbered:
            groups = groups_that_hit(board.fight, board.fight.figures[one], self.order.aim)
            bonus += options.group_bonus * groups
        bonus += options.backstab_bonus * self.backstab
        return bonus + options.rout_bonus * board.is_routed(foe)

    def need(self, *, fully=False):
        """The least that the dice must show. Two ones always miss, and two sixes always hit."""
        fully = fully or self.order.action == "heart_stab"
        total = self.options.success if fully else self.options.partial
        return min(max(total - self.bonus(), 3), 12)

    def harm(self, roll, damage):
        """The stamina that it takes, if the dice to hit and for damage show these totals."""
        if not self.is_sure and roll < self.need():
            return 0
        if self.order.action == "heart_stab":
            return self.board.stamina(self.foe)
        least = self.options.least_damage
        is_partial = roll < self.need(fully=True)
        amount = max(damage, least)
        if self.order.action == "strangle":
            return 0 if is_partial and not self.is_sure else amount
        if self.weapon.morale_weapon and self.board.sheet(self.foe)["armour"]:
            return 0
        amount *= self.options.backstab_factor if self.backstab else 1
        halved = is_partial and self.options.partial_results
        return max(math.ceil(amount / 2), least) if halved else amount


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


def brawl(chance):
    """The GM's figures wait for their rolls, so that an overrule can come in between."""
    options = {flag: chance.random() < 0.4 for flag in ("outnumbered", "partial_results")}
    hero = {"stamina": 6, "weapons": KIT}
    scene = Scene(ada=hero, bo={"armour": 1}, auto_rolls=False, morale_rolls="ask", **options)
    scene.random.seed(chance.random())
    scene.foe(count=3, stamina=5, piercing=True, poison="poison")
    scene.foe("Chief", "Hall", armour=2, weapons=KIT)
    scene.begin()
    # Play alone seldom comes to a roll that several figures share.
    scene.answer("call_morale", figures=[scene.id(f"Orc {number}") for number in (1, 2, 3)])
    return scene


def overrule(scene, chance, made):
    """Make one overrule, most often about a figure that is being asked. `made` counts the kinds."""
    prompts = [one for one in scene.prompts(seat=GM) if not one.required]
    kinds = sorted({one.kind for one in prompts} - NO_OVERRULES)
    made.update(dict.fromkeys(kinds, 0))
    kind = min(chance.sample(kinds, 5), key=made.get)
    if chance.random() < 0.7:
        kind = chance.choice([one for one in MANY_IN_ONE if one in kinds])
    prompts = [one for one in prompts if one.kind == kind]
    asked = {one for due in scene.fight.state.dues for one in due.figures}
    prompt = chance.choice([one for one in prompts if one.figure in asked] or prompts)
    fields = [one for one in prompt.fields() if one.type == "choices" or chance.random() < 0.4]
    values = {one.name: random_value(one, chance) for one in fields}
    # Marks name other figures, so each needs a name of its own.
    values.pop("name", None)
    values.pop("shown_name", None)
    # The chances of effects are held against the real rule in `table_play`.
    values.pop("modifies", None)
    if kind == "add_figures":
        values |= {"name": "Wolf of " + "".join(chance.sample("abcdefghij", 6)), "count": 1}
    elif kind == "edit_figure" and scene.prompts("morale_roll"):
        values["morale"] = chance.randint(2, 12)
    elif kind == "death_table":
        # Random bounds would leave gaps, and be refused.
        values = {f"effect_{chance.randint(1, 6)}": chance.choice(["graze", *FELLING])}
    scene.send(prompt, values)
    made[kind] += 1


def play_on(scene, chance):
    prompt = chance.choice([one for one in scene.required() if one.kind != "order_many"])
    values = {}
    if prompt.kind in ("action", "preempt") and chance.random() < 0.5:
        field = prompt.fields()[0]
        offered = [one.value for one in field.offered() if one.value != "surrender"]
        actions = sorted({value.split(":")[0] for value in offered}) or [field.default]
        action = "delay" if "delay" in actions and chance.random() < 0.3 else chance.choice(actions)
        aimed = [value for value in offered if value.split(":")[0] == action]
        values = {field.name: chance.choice(aimed or [field.default])}
    scene.send(prompt, values)


def play_and_check(seed, made, seen):
    chance = random.Random(seed)
    scene = brawl(chance)
    for _ in range(STEPS):
        if chance.random() < 0.6:
            with suppress(Refusal):
                overrule(scene, chance, made)
        else:
            play_on(scene, chance)
        if scene.fight.phase == "finished":
            break
        check_agreement(scene, chance, seen)


def test_board_prompts_and_harm_agree_after_any_overrule():
    made, seen = Counter(), Counter()
    for seed in SEEDS:
        play_and_check(seed, made, seen)
    assert [kind for kind, count in made.items() if not count] == [], "never made"
    for check in ("chance to hit", "blow", "declared blow", "poison", "death roll", "morale"):
        assert seen[check] >= 10, f"too few moments had a {check} to show anything"
