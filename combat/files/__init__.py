"""Bytes in and out. Nothing here touches the database or a request."""
