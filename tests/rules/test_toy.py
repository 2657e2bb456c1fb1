import random

from hypothesis import given
from hypothesis import strategies as st

from tests.rules.random_play import play_randomly, seeded
from tests.rules.table import Table
from tests.rules.toy import TOY


@seeded(20)
@given(st.integers(0, 10**6))
def test_a_third_rule_set_survives_random_play(seed):
    play_randomly(Table(TOY, "schoolyard", seed=seed), random.Random(seed))
