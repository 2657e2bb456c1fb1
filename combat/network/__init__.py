"""How other devices reach this server: the local network, and the tunnel."""
