"""From the text of a stat block to a `Block`. Start reading at blocks.py."""
