"""One file for each thing that a figure can do, and three that those share.

`base.py` says what an action is. `actions.py` lists all actions, and checks and carries out an
order for one. `blow.py` is the roll to hit.
"""
