"""What a viewer may know of a fight, and how it is told."""
