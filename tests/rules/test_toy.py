import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.testing.random_play import play_randomly
from rules.testing.table import Table
from tests.properties import seeded
from tests.rules.toy import TOY


@pytest.mark.slow
@seeded(20)
@given(st.integers(0, 10**6))
def test_a_third_rule_set_survives_random_play(seed):
    play_randomly(Table(TOY, "schoolyard", seed=seed), random.Random(seed))
