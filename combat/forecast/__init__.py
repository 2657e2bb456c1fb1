"""How deadly is this encounter? The work runs in a process of its own."""
