"""Large temporary files go to disk piece by piece.

Left alone, the system would write hundreds of megabytes in one go at a moment of its choosing, and
every table's commit would wait for the disk meanwhile, for half a second beside a large import.
"""

import os
from typing import IO, cast

from django.core.files.uploadhandler import TemporaryFileUploadHandler

PIECE = 4 * 1024 * 1024


def append(file: IO[bytes], data: bytes) -> None:
    """It may wait for the disk, so the event loop must not call it."""
    whole_pieces = file.tell() // PIECE
    file.write(data)
    if file.tell() // PIECE > whole_pieces:
        file.flush()
        os.fsync(file.fileno())


class UploadHandler(TemporaryFileUploadHandler):
    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        append(cast("IO[bytes]", self.file), raw_data)
