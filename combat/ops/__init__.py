"""What it takes to keep a server running: backups, locks and checks."""
