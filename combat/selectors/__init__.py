"""Every read: a table's present state, its history, its library and its party."""
