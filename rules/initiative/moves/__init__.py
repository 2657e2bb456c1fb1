"""One file for each thing that a figure can do."""
