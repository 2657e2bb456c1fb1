"""The benchmark: `scripts/benchmark`. docs/performance.md has its method and its figures."""
