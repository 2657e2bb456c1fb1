"""What it takes to run a server: checks, locks, backups, pruning and the limits on connections."""
