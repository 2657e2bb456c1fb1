"""Lists of figures in spreadsheets and other programs' files."""
