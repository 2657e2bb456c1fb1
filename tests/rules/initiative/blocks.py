"""Stat blocks of our own, in the layouts in which people paste them."""

DRAKE = """\
Cinder Drake
Huge dragon, chaotic neutral
Armor Class 18 (natural armor)
Hit Points 161 (14d12 + 70)
Speed 40 ft., fly 70 ft.
STR DEX CON INT WIS CHA
22 (+6) 13 (+1) 20 (+5) 9 (−1) 12 (+1) 16 (+3)
Saving Throws Dex +5, Con +9
Damage Vulnerabilities thunder
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities fire
Condition Immunities frightened, paralyzed
Challenge 12 (8,400 XP)
Legendary Resistance (2/Day). A failed save counts as a success, if the drake wishes.
Magic Resistance. Spells find little purchase on it.
Magic Weapons. Its teeth glow.
Actions
Multiattack. The drake makes three attacks: one with its jaws and two with its talons.
Jaws. Melee Weapon Attack: +10 to hit, reach 10 ft., one target. Hit: 15 (2d8 + 6) piercing \
damage plus 5 (2d4) fire damage.
Talon. Melee Weapon Attack: +10 to hit, reach 5 ft., one target. Hit: 11 (2d4 + 6) slashing damage.
Breath Weapons (Recharge 5–6). The drake picks one of the following breaths.
Ember Breath. The drake exhales embers in a 40-foot cone. Each creature in that area must make a \
DC 17 Dexterity saving throw, taking 38 (11d6) fire damage on a failed save, or half as much \
damage on a successful one.
Soot Breath. Each creature in a 20-foot cone must succeed on a DC 16 Constitution saving throw or \
be blinded for 1 minute.
Legendary Actions
The drake can take 2 legendary actions, and has them back when its turn starts.
Snap. The drake makes a talon attack.
Smoulder (Costs 2 Actions). Smoke hides the drake.
"""

HERON = """\
Bog Heron
Large Monstrosity, Unaligned
AC 15 Initiative +6 (16)
HP 52 (7d10 + 14)
Speed 30 ft., Fly 50 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 17 +3 +6 Con 14 +2 +2
Int 4 −3 −3 Wis 15 +2 +5 Cha 7 −2 −2
Immunities Poison; Poisoned, Prone
CR 5 (XP 1,800; PB +3)
Traits
Reek. Constitution Saving Throw: DC 11, any creature that starts its turn next to the heron. \
Failure: 3 (1d6) Poison damage.
Actions
Multiattack. The heron makes two attacks, using Bill or Mud Spit in any combination.
Bill. Melee Attack Roll: +6, reach 10 ft. Hit: 10 (2d6 + 3) Piercing damage, plus 2 (1d4) Piercing \
damage if the attack roll had Advantage.
Mud Spit. Ranged Attack Roll: +6, range 30 ft. Hit: 8 (2d4 + 3) Bludgeoning damage, and the target \
has the Blinded condition until the start of the heron's next turn.
Bonus Actions
Boom (Recharge 6). Wisdom Saving Throw: DC 13, each creature in a 15-foot Emanation originating \
from the heron. Failure: 7 (2d6) Thunder damage. Success: Half damage.
Legendary Actions
Legendary Action Uses: 2 (3 in Lair). It uses them between the turns of others.
Stalk. The heron wades 10 feet, and it makes one Bill attack. The heron can't take this action \
again until the start of its next turn.
"""

REIHER = """\
Moorreiher
Große Monstrosität, gesinnungslos
RK 15
Initiative +6 (16)
TP 52 (7W10+14)
MOD RW

MOD RW

Stä 16 +3 +3
Int 4 −3 −3

Ges 17 +3 +6
Wei 15 +2 +5

Kon 14 +2 +2
Cha 7 −2 −2

Immunitäten Gift; Liegend,
Vergiftet
HG 5 (EP 1.800; ÜB +3)

Stelzen: Der Reiher sinkt im Moor nicht ein.
Mehrfachangriff: Der Reiher führt zwei Schnabel-
angriffe aus.
Schnabel: Nahkampfangriffswurf: +6, Reichweite 3 m.
Treffer: 10 (2W6+3) Stichschaden plus 2 (1W4)
Giftschaden. Wenn das Ziel eine Kreatur von höchstens
kleiner Größe ist, wird es gepackt (Flucht-SG 13).

212

Systemreferenzdokument 5.2.1

Dröhnen (Aufladung 6): Weisheits\u00ad
rettungswurf: SG 13; jede Kreatur in einem Kegel von
4,5 Metern. Misserfolg: 7 (2W6) Schallschaden.
Erfolg: Halber Schaden.
"""

_NEWT_SCORES = """\
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|8 (-1)|15 (+2)|11 (+0)|3 (-4)|10 (+0)|6 (-2)|"""
_NIP = "+4 to hit, reach 5 ft., one target."
_QUOTED_SCORES = _NEWT_SCORES.replace("\n", "\n>")

NEWTS = {
    "old Homebrewery": f"""\
# Pond life
Newts are shy.

___
> ## Ash Newt <!-- rated by hand -->
>*Small beast, unaligned*
> ___
> - **Armor Class** 12
> - **Hit Points** 7 (2d6)
>___
>{_QUOTED_SCORES}
> ### Actions
> ***Nip.*** *Melee Weapon Attack:* {_NIP} *Hit:* 4 (1d4 + 2) fire damage.

\\columnbreak
<div style='margin-top:20px'></div>

They sleep in cold hearths.
""",
    "Homebrewery V3": f"""\
{{{{monster,frame
## Ash Newt
*Small beast, unaligned*
___
**Armor Class** :: 12
**Hit Points**  :: 7 (2d6)
___
{_NEWT_SCORES}
### Actions
***Nip.*** _Melee Weapon Attack:_ {_NIP} _Hit:_ 4 (1d4 + 2) fire damage.
}}}}
They sleep in cold hearths.
""",
    "a page with one value a line": f"""\
Ash Newt
Legacy This doesn't reflect the newest printing.
Small Beast, Unaligned
Armor Class
12
Hit Points
7 (2d6)
STR
8 (-1)
DEX
15
+2
CON
11 (+0)
INT
3 (-4)
WIS
10 (+0)
CHA
6 (-2)
Actions
Nip. Melee Weapon Attack: {_NIP} Hit: 4 (1d4 + 2) fire damage.
Description
They sleep in cold hearths.
""",
    "HTML": f"""\
<style>h1 {{ color: red }}</style><h1>Ash Newt</h1><p><i>Small beast, unaligned</i></p>
<p><b>Armor Class:</b>&nbsp;12<br><b>Hit Points:</b> 7 (2d6)</p>
<table><tr><th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>
<tr><td>8</td><td>15</td><td>11</td><td>3</td><td>10</td><td>6</td></tr></table>
<h3>Actions</h3><p><b>Nip.</b> Melee Weapon Attack: {_NIP} Hit: 4 (1d4 + 2) fire damage.</p>
""",
    "a PDF": """\
Ash Newt\r
Small beast, unaligned\r
Armor Class 12\r
Hit Points 7 (2d6)\r
STR DEX CON INT WIS CHA\r
8 (−1) 15 (+2) 11 (+0) 3 (−4) 10 (+0) 6 (−2)\r
Actions\r
Nip. Melee Weapon Attack: +4 to hit, reach 5 ft.,\r
one target. Hit: 4 (1d4 +\r
17\r
2) ﬁre dam-\r
age.\r
""",
}

HERO = """\
Level 5
Saving Throws Str +1, Dex +7, Con +2, Int +0, Wis -1, Cha +3
Spell Slots 4/3/2
Resistances Fire, Poison
Multiattack. 2 attacks.
Rapier. Melee Attack Roll: +7. Hit: 1d8+4 Piercing damage.
Bow (Magical). Ranged Attack Roll: +7. Hit: 1d8+4 Piercing damage.
Holy flame (Cantrip). Dexterity Saving Throw: DC 15, one creature. Failure: 2d8 Radiant damage.
Blast (Level 3 Slot). Dexterity Saving Throw: DC 15, each creature in an area. Failure: 8d6 Fire \
damage. Success: Half damage.
Hold (Level 2 Slot, Concentration). Wisdom Saving Throw: DC 15, one creature. Failure: The target \
has the Paralyzed condition for 1 minute. It repeats the save at the end of each of its turns.
Darts (Level 1 Slot). One creature takes 3d4+3 Force damage.
Mend (Level 1 Slot, Bonus Action). One creature regains 1d8+4 Hit Points.
Second wind (1/Rest, Bonus Action). Regains 1d10+5 Hit Points.
Potion (2/Day). One creature regains 2d4+2 Hit Points.
Blessing (Level 1 Slot, Concentration). Up to 3 creatures add 1d4 to attack rolls and saving \
throws for 1 minute.
Spark (Cantrip). Ranged Attack Roll: +6. Hit: 2d10 Fire damage.
"""

HELDIN = """\
Stufe 5
Rettungswürfe Stä +1, Ges +7, Kon +2, Int +0, Wei -1, Cha +3
Zauberplätze 4/3/2
Resistenzen Feuer, Gift
Mehrfachangriff. 2 Angriffe.
Rapier. Nahkampfangriffswurf: +7. Treffer: 1W8+4 Stichschaden.
Bogen (magisch). Fernkampfangriffswurf: +7. Treffer: 1W8+4 Stichschaden.
Heilige Flamme (Zaubertrick). Geschicklichkeitsrettungswurf: SG 15, eine Kreatur. Misserfolg: 2W8 \
gleißender Schaden.
Explosion (Zauberplatz Grad 3). Geschicklichkeitsrettungswurf: SG 15, jede Kreatur in einem \
Bereich. Misserfolg: 8W6 Feuerschaden. Erfolg: Halber Schaden.
Festhalten (Zauberplatz Grad 2, Konzentration). Weisheitsrettungswurf: SG 15, eine Kreatur. \
Misserfolg: Das Ziel ist 1 Minute lang gelähmt. Es wiederholt den Rettungswurf am Ende jedes \
seiner Züge.
Pfeile (Zauberplatz Grad 1). Eine Kreatur erleidet 3W4+3 Energieschaden.
Heilen (Zauberplatz Grad 1, Bonusaktion). Eine Kreatur erhält 1W8+4 Trefferpunkte zurück.
Durchatmen (1/Rast, Bonusaktion). Erhält 1W10+5 Trefferpunkte zurück.
Trank (2/Tag). Eine Kreatur erhält 2W4+2 Trefferpunkte zurück.
Segen (Zauberplatz Grad 1, Konzentration). Bis zu 3 Kreaturen addieren 1 Minute lang 1W4 zu \
Angriffs- und Rettungswürfen.
Funke (Zaubertrick). Fernkampfangriffswurf: +6. Treffer: 2W10 Feuerschaden.
"""
