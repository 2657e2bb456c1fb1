"""The conditions that most d20 games share, offered by name (I7). Only `5e` plays them."""

from rules.api import Text

USUAL_CONDITIONS = (
    Text("blinded"),
    Text("charmed"),
    Text("deafened"),
    Text("exhausted"),
    Text("frightened"),
    Text("grappled"),
    Text("incapacitated"),
    Text("invisible"),
    Text("paralysed"),
    Text("petrified"),
    Text("poisoned"),
    Text("prone"),
    Text("restrained"),
    Text("stunned"),
    Text("unconscious"),
)
USUAL_BY_NAME = {name.template: name for name in USUAL_CONDITIONS}
