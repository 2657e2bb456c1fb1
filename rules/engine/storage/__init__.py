"""What is stored, and how older data is brought up to date."""
