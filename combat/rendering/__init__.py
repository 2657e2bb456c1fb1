"""What a seat sees, as HTML or as JSON."""
