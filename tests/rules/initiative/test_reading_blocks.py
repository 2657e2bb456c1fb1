"""What is understood of a fifth-edition stat block, and what is left to the GM."""

import random
import re
import textwrap

import pytest

from rules.api import dice
from rules.initiative.fifth.block import (
    ANY_NUMBER,
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    Attack,
    Attacks,
    Damage,
    Guard,
    Inflicted,
    Limit,
    Outcome,
    Save,
)
from rules.initiative.fifth.reading.blocks import read, split
from tests.rules.initiative.blocks import DRAKE, HELDIN, HERO, HERON, NEWTS, REIHER

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage"
SAVE = "Wisdom Saving Throw: DC 12, one creature. "
RETTUNG = "Weisheitsrettungswurf: SG 12; eine Kreatur. Misserfolg: "


def harm(formula, kind=None, when="always"):
    return Damage(dice.parse(formula), kind, when)


STING = (harm("1d6+3", "piercing"),)


def by_name(text):
    return {action.name: action for action in read(text).actions}


def action(text):
    [only] = read(f"Actions\nDeed. {text}").actions
    return only


class TestHead:
    def test_the_older_layout(self):
        drake = read(DRAKE)
        assert drake[:5] == ("Cinder Drake", HUGE, 18, 161, 1)
        assert drake.saves == {"str": 6, "dex": 5, "con": 9, "int": -1, "wis": 1, "cha": 3}
        assert (drake.challenge, drake.xp) == ("12", 8400)
        assert drake.immune_to == {"frightened", "paralysed"}
        assert set(drake.guards) == {
            Guard("thunder", "vulnerable"),
            Guard("cold", "resistant"),
            Guard("fire", "immune"),
            *(Guard(kind, "resistant", True) for kind in ("bludgeoning", "piercing", "slashing")),
        }

    @pytest.mark.parametrize("text", [HERON, REIHER])
    def test_the_newer_layout(self, text):
        heron = read(text)
        assert heron[1:5] == (LARGE, 15, 52, 6)
        assert heron.saves == {"str": 3, "dex": 6, "con": 2, "int": -3, "wis": 5, "cha": -2}
        assert (heron.challenge, heron.xp) == ("5", 1800)
        assert heron.guards == (Guard("poison", "immune"),)
        assert heron.immune_to == {"poisoned", "prone"}

    @pytest.mark.parametrize(
        ("line", "field", "value"),
        [
            ("AC 14, HP 22, Init -1", "initiative", -1),
            ("Rüstungsklasse: 14 (Fell)", "armour_class", 14),
            ("AC 15²", "armour_class", 15),
            ("Hit Points 1,200", "hit_points", 1200),
            ("HP 4d8 + 4", "hit_points", None),
            ("HP 20 + 5 per level", "hit_points", None),
            ("Herausforderungsgrad 1/4", "xp", 50),
            ("Challenge 0 (0 XP)", "xp", 0),
            ("CR 0.5", "challenge", "1/2"),
            ("CR 77", "challenge", None),
            ("Saves: Dex +9, Con +2", "saves", {"dex": 9, "con": 2}),
        ],
    )
    def test_a_field(self, line, field, value):
        assert getattr(read(f"Newt\n{line}"), field) == value

    def test_a_guard_with_a_proviso_is_only_shown(self):
        proviso = "piercing and slashing, from nonmagical attacks not made with bronze"
        block = read(f"Damage Resistances acid, {proviso}\nImmunities Charmed (by day)")
        assert block.guards == (Guard("acid", "resistant"),)
        assert not block.immune_to
        assert proviso in block.unread_guards
        assert "Charmed (by day)" in block.unread_guards


class TestSplitting:
    @pytest.mark.parametrize("layout", NEWTS)
    def test_each_layout_is_tidied_to_the_same_lines(self, layout):
        [tidied] = split(NEWTS[layout])
        assert tidied.lower().replace("class:", "class").replace("points:", "points") == (
            "ash newt\nsmall beast, unaligned\narmor class 12\nhit points 7 (2d6)\n"
            "str 8 (-1), dex 15 (+2), con 11 (+0), int 3 (-4), wis 10 (+0), cha 6 (-2)\n"
            "actions\nnip. melee weapon attack: +4 to hit, reach 5 ft., one target. "
            "hit: 4 (1d4 + 2) fire damage."
        )

    def test_a_document_gives_each_of_its_blocks(self):
        texts = [DRAKE, *NEWTS.values(), HERON, REIHER]
        assert [read(one) for one in split("\n".join(texts))] == [read(text) for text in texts]

    def test_short_blocks_need_no_gap(self):
        assert split("Rat\nAC 11\nHP 2\nToad\nHP 3\nAC 9") == [
            "Rat\nAC 11\nHP 2",
            "Toad\nHP 3\nAC 9",
        ]

    @pytest.mark.parametrize(
        "text", ["", "Name,AC,HP\nRat,11,2", "AC\tHP\n11\t2", "The door has\nAC 15 and is stuck."]
    )
    def test_other_texts_hold_no_block(self, text):
        assert split(text) == []

    @pytest.mark.parametrize("rest", ["saving throws against frost.", "Speed 20 ft.) at night."])
    def test_a_broken_sentence_starts_no_field(self, rest):
        assert by_name(f"Hardy. It does well on some\n{rest}")["Hardy"].text.endswith(rest)

    def test_the_values_of_a_net_start_no_block(self):
        text = f"{HERON}Net. It holds until it is cut (AC 10;\nHP 5; it burns well)."
        assert len(split(text)) == 1

    @pytest.mark.parametrize("text", [DRAKE, HERON, HERO, HELDIN], ids=lambda text: text[:7])
    def test_the_width_of_a_column_changes_nothing(self, text):
        for width in range(42, 90):
            lines = [textwrap.fill(line, width) for line in text.splitlines()]
            assert read("\n".join(lines)) == read(text), width


class TestAttacks:
    @pytest.mark.parametrize(
        ("line", "attack", "damage"),
        [
            ("Broadsword. +6 to hit, 1d10 + 4 damage.", Attack(6), harm("1d10+4")),
            ("Longsword: +5 to hit, 1d8+3 slashing", Attack(5), harm("1d8+3", "slashing")),
            ("club +4, 1d6+2", Attack(4), harm("1d6+2")),
            (
                "Bow\nRanged Weapon Attack:+4 to hit.Hit:(1d6) cold damage.",
                Attack(4, "ranged"),
                harm("1d6", "cold"),
            ),
            (
                "Paw (Cat Form Only). Melee Weapon\nAttack: +2 to hit. Hit: 1d4 damage.",
                Attack(2, "melee"),
                harm("1d4"),
            ),
            ("Breitschwert. +6 auf Treffer, 1W10 + 4 Schaden.", Attack(6), harm("1d10+4")),
            (
                "Peck. Melee Attack Roll: −1, reach 5 ft. 1 Piercing damage.",
                Attack(-1, "melee"),
                harm("1", "piercing"),
            ),
            (
                "Dart. Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. "
                "99 (1d4 – 1) Acid damage.",
                Attack(3),
                harm("1d4-1", "acid"),
            ),
            (
                "Keule. Nahkampf-Waffenangriff: +4 zum Treffen, Reichweite 1,5 m, ein Ziel. "
                "Treffer: 5 (1W6 + 2) Wuchtschaden.",
                Attack(4, "melee"),
                harm("1d6+2", "bludgeoning"),
            ),
        ],
    )
    def test_wordings(self, line, attack, damage):
        [found] = read(line).actions
        assert (found.attack, found.outcome, found.left_to_gm) == (attack, Outcome((damage,)), "")

    def test_a_part_that_needs_advantage(self):
        parts = by_name(HERON)["Bill"].outcome.damage
        assert parts == (harm("2d6+3", "piercing"), harm("1d4", "piercing", "advantage"))

    @pytest.mark.parametrize("state", ["is Bloodied", "has half of its hit points or fewer"])
    def test_a_swarm_bites_less_when_hurt(self, state):
        bite = action(f"{HIT}, or 2 (1d4) piercing damage if the swarm {state}.")
        assert bite.outcome.damage == (
            harm("1d6+3", "piercing", "not_bloodied"),
            harm("1d4", "piercing", "bloodied"),
        )

    def test_two_hands_are_left_out_between_two_parts(self):
        other = "or 7 (1d8 + 3) piercing damage if used with two hands"
        spear = action(f"{HIT}, {other}, plus 2 (1d4) cold damage.")
        assert spear.outcome.damage == (*STING, harm("1d4", "cold"))
        assert spear.left_to_gm == f"{other}."

    @pytest.mark.parametrize(
        "rest",
        [
            ", or 9 (2d8) piercing damage if the target is Bloodied.",
            " plus 7 (2d6) radiant damage if the target is a ghost.",
            " plus 3 (1d6) fire or cold damage.",
            ", and the target takes 3 (1d6) fire damage at the start of each of its turns.",
            ", and the target is grappled if the newt has a hand free.",
            ", and the target is blinded and can't speak for 1 minute.",
            ", and the target is stunned for 1d4 rounds.",
            ", and the newt is knocked prone.",
            ". If the newt ran 20 feet, the target takes an extra 7 (2d6) piercing damage.",
            ". If the target is Small or smaller, it takes 3 (1d6) acid damage.",
            ". If the target is shy, it must succeed on a DC 9 Wisdom saving throw or be charmed.",
            ". If the target is a dwarf, it is subjected to the following effect. "
            "Wisdom Saving Throw: DC 9. Failure: 3 (1d6) Psychic damage.",
            ". The newt must succeed on a DC 9 Dexterity saving throw or fall prone.",
            ". On a critical hit, the fang breaks off. The target is poisoned for 1 minute.",
        ],
    )
    def test_a_proviso_is_the_gms(self, rest):
        sting = action(HIT + rest)
        assert (sting.outcome, sting.save) == (Outcome(STING), None)
        assert sting.left_to_gm == rest.strip(",. ").removeprefix("and ") + "."

    def test_a_grapple_has_a_size_and_no_end(self):
        grip = action(
            f"{HIT}. If the target is a Medium or smaller creature, it is grappled (escape DC 13). "
            "Until this grapple ends, the target is restrained."
        )
        held = Inflicted("grappled", largest=MEDIUM), Inflicted("restrained", largest=MEDIUM)
        assert grip.outcome == Outcome(STING, held)
        assert grip.left_to_gm.startswith("(escape DC 13). Until this grapple ends")

    @pytest.mark.parametrize(
        "rider",
        [
            ", and the target must succeed on a DC 11 Constitution saving throw or be poisoned "
            "for 1 hour.",
            ". If the target is a creature, it is subjected to the following effect. Constitution "
            "Saving Throw: DC 11. Failure: The target has the Poisoned condition for 1 hour.",
            ", und das Ziel muss einen SG-11-Konstitutionsrettungswurf bestehen, oder es ist eine "
            "Stunde lang vergiftet.",
        ],
    )
    def test_a_save_follows_the_hit(self, rider):
        sting = action(HIT + rider)
        assert sting.save == Save("con", 11, Outcome((), (Inflicted("poisoned", 600),)))
        assert (sting.outcome, sting.left_to_gm) == (Outcome(STING), "")

    def test_further_targets_are_the_gms(self):
        sweep = action(HIT.replace("one target", "up to two targets"))
        assert (sweep.targets, sweep.left_to_gm) == (1, "reach 5 ft., up to two targets.")

    def test_what_is_magical(self):
        assert by_name(DRAKE)["Jaws"].is_magical
        assert action("Ranged Spell Attack: +4 to hit, range 9 ft. Hit: 1 fire damage.").is_magical
        assert not by_name(HERON)["Bill"].is_magical


class TestSaves:
    @pytest.mark.parametrize("name", ["Boom", "Dröhnen"])
    def test_an_area_with_a_recharge(self, name):
        boom = (by_name(HERON) | by_name(REIHER))[name]
        assert boom.save == Save("wis", 13, Outcome((harm("2d6", "thunder"),)), halves=True)
        assert (boom.targets, boom.left_to_gm) == (ANY_NUMBER, "")
        assert boom.limit == Limit("recharge", 6, name)

    def test_up_to_three(self):
        assert (
            action("Wisdom Saving Throw: DC 9, up to three creatures. Failure: Woe.").targets == 3
        )

    @pytest.mark.parametrize(
        ("text", "condition"),
        [
            (
                SAVE
                + "Failure: The target has the Stunned condition until the end of its next turn.",
                Inflicted("stunned", until="targets_end"),
            ),
            (
                RETTUNG + "Das Ziel ist bis zum Beginn des nächsten Zugs des Molchs betäubt.",
                Inflicted("stunned", until="users_start"),
            ),
            (
                SAVE + "Failure: The target has the Charmed condition and repeats the save at the "
                "end of each of its turns. After 1 minute, it succeeds automatically.",
                Inflicted("charmed", 10, save_ends=True),
            ),
            (
                RETTUNG + "Das Ziel ist taub und wiederholt den Rettungswurf am Ende jedes seiner "
                "Züge. Bei einem Erfolg endet der Effekt. Nach einer Minute besteht es den "
                "Rettungswurf automatisch.",
                Inflicted("deafened", 10, save_ends=True),
            ),
            (
                "One Small or smaller creature must succeed on a DC 12 Wisdom saving throw or fall "
                "unconscious for 2 minutes. The target wakes up if it takes damage.",
                Inflicted("unconscious", 20, harm_ends=True, largest=SMALL),
            ),
            (
                "One creature must succeed on a DC 12 Wisdom saving throw or be poisoned for 3 "
                "rounds. If it fails by 5 or more, it dozes. The target wakes if it takes damage.",
                Inflicted("poisoned", 3),
            ),
            (
                SAVE + "First Failure: The target has the Blinded condition. Second Failure: The "
                "target has the Stunned condition. It repeats the save at the end of each of its "
                "turns.",
                Inflicted("blinded"),
            ),
        ],
    )
    def test_how_a_condition_ends(self, text, condition):
        assert action(text).save == Save("wis", 12, Outcome((), (condition,)))

    def test_lying_prone_does_not_share_a_duration(self):
        slam = action(f"{HIT}, and the target is knocked prone and stunned for 1 round.")
        assert slam.outcome.conditions == (Inflicted("prone"), Inflicted("stunned", 1))

    @pytest.mark.parametrize(
        ("then", "damage"),
        [
            ("It takes 4 fire damage on a failed save.", (harm("4", "fire"),)),
            ("It takes 4 fire damage on a failed save if it is dry.", ()),
            ("It takes 4 fire damage, and drops its torch on a failed save.", ()),
        ],
    )
    def test_only_what_a_failure_brings_is_tied_to_it(self, then, damage):
        found = action(f"One creature must make a DC 9 Wisdom saving throw. {then}")
        assert found.save.failure.damage == damage

    def test_a_second_save_lends_the_first_nothing(self):
        second = "Strength Saving Throw: DC 9, one creature. Failure: 9 Acid damage. "
        double = action(f"{SAVE}Failure: 2 Cold damage. {second}Success: Half damage.")
        assert double.save == Save("wis", 12, Outcome((harm("2", "cold"),)))
        assert double.left_to_gm == f"{second}Success: Half damage."

    @pytest.mark.parametrize(
        "text",
        [
            "Fog rises. Any creature that starts its turn in it must succeed on a DC 9 Wisdom "
            "saving throw or be blinded.",
            f"When the newt dies, it bursts. {SAVE}Failure: 2 Fire damage.",
            "The newt must succeed on a DC 9 Constitution saving throw or take 2 acid damage.",
            "The newt regains 5 hit points at the start of its turn.",
            "5d6 damage, or half for those who dodge.",
            "+5 against the foe's strength.",
        ],
    )
    def test_what_belongs_to_another_moment_is_not_played(self, text):
        assert not action(text).is_understood

    def test_without_headings_a_triggered_save_stays_a_trait(self):
        sections = {name: one.section for name, one in by_name(REIHER).items()}
        assert sections == {"Stelzen": "trait", "Schnabel": "action", "Dröhnen": "action"}
        reek = by_name(HERON.replace("Traits\n", "").replace("\nActions\n", "\n"))["Reek"]
        assert (reek.section, reek.save.dc) == ("trait", 11)


class TestWholeBlocks:
    @pytest.mark.parametrize(
        "text", [DRAKE, re.sub(r"\n(?=\w+ Breath\.)", " ", DRAKE)], ids=["lines", "inline"]
    )
    def test_breaths_share_their_recharge(self, text):
        actions = by_name(text)
        ember, soot = actions["Ember Breath"], actions["Soot Breath"]
        assert ember.limit == soot.limit == Limit("recharge", 5, "Breath Weapons")
        assert ember.save == Save("dex", 17, Outcome((harm("11d6", "fire"),)), halves=True)
        assert (ember.left_to_gm, soot.save.dc) == ("", 16)
        assert not actions["Breath Weapons"].is_understood

    def test_legendary_things(self):
        drake, actions = read(DRAKE), by_name(DRAKE)
        assert (drake.legendary_actions, drake.legendary_resistance) == (2, 2)
        assert drake.magic_resistance
        assert (actions["Snap"].outcome, actions["Snap"].left_to_gm) == (
            actions["Talon"].outcome,
            "",
        )
        assert (actions["Smoulder"].section, actions["Smoulder"].cost) == ("legendary", 2)
        assert not {"Multiattack", "Legendary Resistance"} & set(actions)

    def test_a_legendary_attack_leaves_its_move_to_the_gm(self):
        stalk = by_name(HERON)["Stalk"]
        assert (stalk.attack, stalk.once_a_round) == (Attack(6, "melee"), True)
        assert stalk.left_to_gm.startswith("The heron wades 10 feet")
        assert read(HERON).legendary_actions == 2

    @pytest.mark.parametrize(
        ("text", "parts", "is_all"),
        [
            ("The newt makes two Claw attacks and one Spit attack.", ["2 Claw", "1 Spit"], True),
            (
                "It makes three attacks: one with its spit and two with its claws.",
                ["1 Spit", "2 Claw"],
                True,
            ),
            ("It makes two attacks, using Claw or Spit in any combination.", ["2 Claw Spit"], True),
            ("The newt makes two melee attacks.", ["2 Claw"], True),
            ("Er führt einen Claw- und zwei Spit-Angriffe aus.", ["1 Claw", "2 Spit"], True),
            ("The newt makes two claw attacks or one spit attack.", ["2 Claw"], False),
            ("The newt hisses. It then makes two claw attacks.", ["2 Claw"], False),
            ("The newt makes two attacks, only one of which can be a spit.", [], False),
            ("The newt makes three attacks: one with its claw and two with its horn.", [], False),
            ("If it is wet, the newt makes two claw attacks.", [], False),
        ],
    )
    def test_multiattack(self, text, parts, is_all):
        block = f"Multiattack. {text}\nClaw. {HIT}.\nSpit. Ranged Attack Roll: +1. Hit: 1d4 damage."
        found = [" ".join([str(part.times), *part.names]) for part in read(block).multiattack]
        assert found == parts
        assert ("Multiattack" not in by_name(block)) == is_all

    def test_lists_of_spells(self):
        text = (
            "Spellcasting. The newt knows a little:\nCantrips (at will): glimmer\n"
            "1st level (3 slots): warm hands, puff (self, briefly)\n3rd level (1 slot): blaze\n"
            "2/day each: smoke, sparks\nSlippery. It is hard to hold."
        )
        limits = {one.name: one.limit for one in read(text).actions if one.is_spell}
        assert limits == {
            "Glimmer": None,
            "Warm hands": Limit("slot", 1),
            "Puff": Limit("slot", 1),
            "Blaze": Limit("slot", 3),
            "Smoke": Limit("day", 2, "Smoke"),
            "Sparks": Limit("day", 2, "Sparks"),
        }
        assert read(text).slots == (3, 0, 1)
        assert "Slippery" in by_name(text)

    @pytest.mark.parametrize(
        ("tags", "name", "limit"),
        [
            ("Recharges after a Short or Long Rest", "Hiss", Limit("rest", 1, "Hiss")),
            ("3-mal täglich, im Hort 4-mal täglich", "Hiss", Limit("day", 3, "Hiss")),
            (
                "1/Day; Toad Form Only",
                "Hiss (Toad Form Only)",
                Limit("day", 1, "Hiss (Toad Form Only)"),
            ),
        ],
    )
    def test_limits(self, tags, name, limit):
        assert by_name(f"Hiss ({tags}). It hisses.")[name].limit == limit


class TestHeroes:
    def test_the_short_form(self):
        hero, actions = read(HERO), by_name(HERO)
        assert (hero.name, hero.level, hero.slots, hero.saves["wis"]) == ("", 5, (4, 3, 2), -1)
        assert hero.multiattack == (Attacks(2, ("Rapier", "Bow")),)
        assert all(one.is_understood and not one.left_to_gm for one in hero.actions)
        assert (actions["Bow"].is_magical, actions["Bow"].is_spell) == (True, False)
        assert (actions["Blast"].limit, actions["Blast"].targets) == (Limit("slot", 3), ANY_NUMBER)
        assert actions["Hold"].save.failure.conditions == (Inflicted("paralysed", 10, None, True),)
        assert actions["Darts"].outcome == Outcome((harm("3d4+3", "force"),))
        assert (actions["Mend"].section, actions["Mend"].on_self) == ("bonus", False)
        assert actions["Second wind"].on_self
        assert actions["Potion"].outcome == Outcome(healing=dice.parse("2d4+2"))
        blessing = actions["Blessing"]
        assert blessing.outcome == Outcome(bonus=dice.parse("1d4"), bonus_rounds=10)
        assert (blessing.targets, blessing.concentration) == (3, True)

    def test_german_says_the_same(self):
        def unnamed(text):
            block = read(text)
            actions = [
                one._replace(name="", text="", limit=one.limit and one.limit[:2])
                for one in block.actions
            ]
            return block._replace(actions=actions, multiattack=block.multiattack[0].times)

        assert unnamed(HELDIN) == unnamed(HERO)

    @pytest.mark.parametrize("text", [HERO, HELDIN, f"{HERO}AC 15\nHP 30"], ids=len)
    def test_the_order_of_lines_changes_nothing(self, text):
        lines, shuffler = text.splitlines(), random.Random(1)
        for _ in range(30):
            shuffler.shuffle(lines)
            block = read("\n".join(lines))
            assert set(block.actions) == set(read(text).actions)
            assert block[:6] == read(text)[:6]

    def test_typed_lines_need_no_capitals_or_full_stops(self):
        text = "ida\nac 15\nhp 7\naxe: +4 to hit, 1d6 slashing\nSpeed Burst. She runs."
        assert read(text).name == "ida"
        assert list(by_name(text)) == ["axe", "Speed Burst"]

    def test_plain_healing(self):
        mending = by_name("Mending. Heals 2d4 + 3.\nFocus +4")["Mending"]
        assert (mending.outcome, mending.left_to_gm) == (Outcome(healing=dice.parse("2d4+3")), "")


def test_an_attack_needs_no_commas_and_a_save_no_must():
    assert action(HIT.replace(",", "")).outcome.damage == STING
    rest = "makes a DC 16 Wisdom saving throw. On a failure, it takes 7 (2d6) psychic damage."
    failure = Outcome((harm("2d6", "psychic"),))
    assert action(f"One creature within 30 feet {rest}").save == Save("wis", 16, failure)
    assert not action(f"A creature that {rest}").is_understood


def test_a_terminals_colours_hide_no_line():
    coloured = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in DRAKE.splitlines())
    assert split(coloured) == split(DRAKE)


def test_any_mangled_text_is_read_and_reads_the_same_when_tidied():
    texts = [DRAKE, HERON, REIHER, HERO, HELDIN, *NEWTS.values()]
    noise = ["\n", "\n\n", "(", ")", ".", ":", "0", "999d999", "٣", "İ", "ſ", "*", "<", "{{", "- "]
    chance = random.Random(5)
    for _ in range(300):
        pieces = re.split(r"(\W)", chance.choice(texts))
        for _ in range(chance.randint(1, 6)):
            pieces[chance.randrange(len(pieces))] = chance.choice([*noise, chance.choice(pieces)])
        text = "".join(pieces)
        block = read(text)
        names = [one.name for one in block.actions]
        assert len(names) == len(set(names))
        assert all(set(part.names) <= set(names) for part in block.multiattack)
        for tidied in split(text)[:1]:
            assert read(tidied) == block, text
