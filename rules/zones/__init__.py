"""Zone combat: an unofficial adaptation of the fight in Belchion's "In die Tiefen".

Start at `ruleset.py`, which the engine calls, and `state.py`, which is what a fight stores.
Ids such as Z7 name the rules in `rulebook/`.
"""
