"""Settings, middleware and the command line."""
