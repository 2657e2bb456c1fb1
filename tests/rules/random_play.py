from hypothesis import HealthCheck, settings

from rules.testing.random_play import check_invariants, play_randomly, random_step, random_value  # noqa: F401


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
