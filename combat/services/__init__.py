"""Every write. Most go through `writing`, which locks the table and tells its screens."""
