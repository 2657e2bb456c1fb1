"""Picture files, good and bad, made on the spot."""

import random
import struct
import zlib
from io import BytesIO

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(size=(64, 48), kind="PNG", colour=RED, **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(0).randbytes(size[0] * size[1] * len(mode)))


def opened(data):
    return Image.open(BytesIO(data))


def is_near(pixel, colour):
    return all(abs(one - other) < 16 for one, other in zip(pixel, colour, strict=True))


def animated(kind):
    frames = [Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE)]
    return saved(frames[0], kind, save_all=True, append_images=frames[1:])


def first_half(kind):
    whole = saved(noise((200, 200)), kind)
    return whole[: len(whole) // 2]


def png_chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def black_png(side):
    """A whole, valid file of one bit a pixel, which is tiny however large the picture is."""
    deflater = zlib.compressobj()
    row = bytes(1 + (side + 7) // 8)
    rows = b"".join(deflater.compress(row) for _ in range(side)) + deflater.flush()
    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    chunks = [png_chunk(b"IHDR", header), png_chunk(b"IDAT", rows), png_chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def jpeg_that_claims(side):
    data = plain(kind="JPEG")
    frame = data.index(b"\xff\xc0") + 5
    return data[:frame] + struct.pack(">HH", side, side) + data[frame + 4 :]


def webp_that_claims(side):
    data = plain(kind="WEBP", lossless=True)
    return data[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + data[25:]


def png_with_a_text_bomb():
    data = plain()
    bomb = png_chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(50_000_000)))
    return data[:33] + bomb + data[33:]


NO_PICTURE = "no PNG, JPEG or WebP"
BAD_FILES = {
    "empty": (lambda: b"", NO_PICTURE),
    "html": (lambda: b"<!doctype html><script>alert(1)</script>", NO_PICTURE),
    "svg": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', NO_PICTURE),
    "gif": (lambda: plain(kind="GIF"), NO_PICTURE),
    "tiff": (lambda: plain(kind="TIFF"), NO_PICTURE),
    "half a png": (lambda: first_half("PNG"), "damaged"),
    "half a jpeg": (lambda: first_half("JPEG"), "damaged"),
    "half a webp": (lambda: first_half("WEBP"), "damaged"),
    "text bomb": (png_with_a_text_bomb, "damaged"),
    "animated png": (lambda: animated("PNG"), "animated"),
    "animated webp": (lambda: animated("WEBP"), "animated"),
    "png just too large": (lambda: black_png(5001), "too large"),
    "png bomb": (lambda: black_png(30_000), "too large"),
    "jpeg just too large": (lambda: jpeg_that_claims(8100), "too large"),
    "jpeg bomb": (lambda: jpeg_that_claims(65_000), "too large"),
    "webp bomb": (lambda: webp_that_claims(16_000), "too large"),
}
"""How to make each, and what its refusal says."""
