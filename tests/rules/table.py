from rules.testing.table import ANNA, BEN, SEATS, Table  # noqa: F401
