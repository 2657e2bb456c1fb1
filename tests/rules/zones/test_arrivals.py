from rules.testing.table import ANNA, Table
from rules.zones.ruleset import ZONES


def test_the_party_starts_in_the_first_zone_and_foes_in_the_last_whoever_is_added_first():
    table = Table(ZONES)
    table.answer("layout", layout="corridor")
    table.answer("add_figures", name="Goblin")
    table.answer("add_figures", name="Mira", seat=ANNA)
    state = table.fight.state
    assert state.stances[table.id("Mira")].zone == state.zones[0].id
    assert state.stances[table.id("Goblin")].zone == state.zones[-1].id
