"""The creatures of other programs, each format with a reader of its own.

A reader turns a `Record` into a `Monster`, which `monster` writes as the text of a stat block.
`formats` picks the reader by the shape of a record.
"""
