"""What the rulebook makes of the GM's screen, worked out apart from the rules' own code.

It reads the GM's view and the settings. Only timing comes from the state: which wounds and staggers
count yet, who is stopped, who has left a zone, who came first to protect, and which groups hit.
"""

import math
import re
from itertools import product

from rules.zones.mechanics.outnumbered import groups_that_hit
from rules.zones.mechanics.weapons import Weapon, read_weapons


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

    def is_stopped(self, foe, attacker):
        """T9. A player's figure takes no advantage of a secret cause."""
        figures = self.fight.figures
        stops = [one for one in figures[foe].conditions if one.stops and not one.is_setting_in]
        return any(figures[attacker].mover == "gm" or not one.secret for one in stops)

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
        helpless = lies or board.is_stopped(aim, one) or board.has(aim, "helpless", "surrendered")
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
