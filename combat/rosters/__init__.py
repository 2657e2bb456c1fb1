"""Users' files: rosters, logs and archives. Nothing here touches the database or a request."""
