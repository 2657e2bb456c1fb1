"""The GM's overrules and scene tools."""
