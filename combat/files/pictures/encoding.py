"""Decodes a file, and encodes it anew in each size. Only the worker process runs this."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from combat import limits
from combat.files.pictures.renditions import (
    FIELD,
    PORTRAIT_SIDE,
    WIDTHS,
    Renditions,
    damaged,
    too_large,
)
from rules.basics.text import Refusal, Text

_FORMATS = ("PNG", "JPEG", "WEBP")
# Many phones add a depth map or a preview to a JPEG, which Pillow then calls an animated MPO.
_PHOTOS = ("JPEG", "MPO")
_QUALITIES = (80, 50, 20)
# A face is nearer to the top of a picture than to its bottom.
_PORTRAIT_CENTRE = (0.5, 0.25)

_TURNS_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)


def encode(data: bytes, is_portrait: bool) -> Renditions:
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            _check_header(image)
            return _renditions(image, is_portrait)
    except Refusal:
        raise
    except UnidentifiedImageError:
        reason = Text("This file is no PNG, JPEG or WebP picture. Save it as one of these.")
        raise Refusal(reason, field=FIELD) from None
    except (Image.DecompressionBombError, MemoryError):
        raise too_large() from None
    except Exception:
        # Pillow's parsers raise errors of many kinds for a damaged file.
        raise damaged() from None


def _check_header(image: Image.Image) -> None:
    is_photo = image.format in _PHOTOS
    megapixels = limits.MAX_JPEG_MEGAPIXELS if is_photo else limits.MAX_MEGAPIXELS
    if image.width * image.height > megapixels * 10**6:
        raise too_large()
    if not is_photo and getattr(image, "is_animated", False):
        raise Refusal(Text("This picture is animated. Choose a still one."), field=FIELD)


def _renditions(image: Image.Image, is_portrait: bool) -> Renditions:
    upright = _upright(image, WIDTHS[1] if is_portrait else WIDTHS[-1])
    sized = _square(upright) if is_portrait else _in_each_width(upright)
    for quality in _QUALITIES:
        renditions = {width: _as_webp(one, quality) for width, one in sized.items()}
        if sum(map(len, renditions.values())) <= limits.MAX_STORED_PICTURE_BYTES:
            return renditions
    raise too_large()


def _upright(image: Image.Image, width: int) -> Image.Image:
    """The bare pixels in sRGB. They are scaled down first, which makes all the rest cheap."""
    if image.format not in _PHOTOS:
        # Reading a PNG's EXIF decodes it, and a failure there must not pass for bad EXIF.
        image.load()
    orientation = _orientation(image)
    profile = image.info.get("icc_profile")
    room = _room(width)
    size = _fitted(image.size, room[::-1] if orientation in _SIDEWAYS else room)
    # A JPEG can be decoded at a half, a quarter or an eighth of its size.
    image.draft(None, size)
    image = _scaled(_in_eight_bits(image), size)
    if orientation in _TURNS_BY_ORIENTATION:
        image = image.transpose(_TURNS_BY_ORIENTATION[orientation])
    image = _in_srgb(image, profile)
    image.info.clear()
    return image


def _orientation(image: Image.Image) -> int:
    # Editors leave all sorts of damage in EXIF, and the picture is none the worse for it.
    with suppress(Exception):
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Converting alone would clip all but the darkest greys to white.
        return image.point(lambda grey: grey / 257).convert("L")
    if image.mode in ("RGBA", "CMYK"):
        return image
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is not kept, and without it a phone's wide colours would look dull."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode)
            image = converted or image
    return image.convert(mode)


def _square(image: Image.Image) -> dict[int, Image.Image]:
    size = (PORTRAIT_SIDE, PORTRAIT_SIDE)
    square = ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=_PORTRAIT_CENTRE)
    return {PORTRAIT_SIDE: square}


def _in_each_width(image: Image.Image) -> dict[int, Image.Image]:
    sized = {}
    for width in WIDTHS:
        sized[width] = _scaled(image, _fitted(image.size, _room(width)))
        if sized[width].size == image.size:
            break
    return sized


def _room(width: int) -> tuple[int, int]:
    return width, 2 * width


def _fitted(size: tuple[int, int], room: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, room[0] / size[0], room[1] / size[1])
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _as_webp(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, alpha_quality=quality, method=2)
    return file.getvalue()
