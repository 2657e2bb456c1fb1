"""Our own export of a table or an encounter."""
