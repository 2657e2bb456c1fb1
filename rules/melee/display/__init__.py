"""What the screens show of a fight."""
