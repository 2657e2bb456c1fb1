"""Every write: authorise, lock, apply, save, notify."""
