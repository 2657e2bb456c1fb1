"""Lists of figures in spreadsheets and other programs' files.

`reader` turns each row into a figure, and notes which values the file states. `defaults` names the
others, and `updates` changes a library figure only in the stated ones. The preview and the import
call the same functions.
"""
