"""An uploaded file, in a form that is cheap to hand to a worker process."""

from pathlib import Path

Upload = bytes | Path
"""A small file's content, or where a large one lies until its request ends."""


def read(upload: Upload, limit: int) -> bytes:
    """Reads at most one byte past the limit, which is enough for the file's reader to refuse it."""
    if isinstance(upload, bytes):
        return upload[: limit + 1]
    with upload.open("rb") as file:
        return file.read(min(upload.stat().st_size, limit + 1))
