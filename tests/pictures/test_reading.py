"""What becomes of a file. The tests of memory, time and crashes use a real worker process."""

import sys
from contextlib import ExitStack

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin

from combat import limits
from combat.errors import TooLarge
from combat.files.pictures import reader
from combat.workers import Worker
from rules.basics.text import Refusal
from tests.pictures.samples import (
    BAD_FILES,
    BLUE,
    RED,
    black_png,
    is_near,
    noise,
    opened,
    plain,
    saved,
)
from tests.workers import OnTheSpot, die, hang

MB = 2**20
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")


@pytest.fixture(scope="module")
def small_worker():
    """It has mapped about 110 MB before it has read anything."""
    with Worker(200 * MB, quiet=True) as worker:
        yield worker


def read(data, **options):
    return reader.read(OnTheSpot(), data, **options)


def sizes(data, **options):
    return {width: opened(one).size for width, one in read(data, **options).items()}


def largest(worker, data):
    renditions = reader.read(worker, data)
    return opened(renditions[max(renditions)])


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((2400, 1200), {480: (480, 240), 960: (960, 480), 1920: (1920, 960)}),
        ((700, 350), {480: (480, 240), 960: (700, 350)}),
        ((1, 1), {480: (1, 1)}),
        ((100, 20_000), {480: (5, 960), 960: (10, 1920), 1920: (19, 3840)}),
    ],
)
def test_a_picture_is_scaled_down_to_each_width_and_never_up(size, expected):
    assert sizes(plain(size)) == expected


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_portrait_is_one_square(kind):
    assert sizes(plain((900, 300), kind), is_portrait=True) == {192: (192, 192)}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_upright_from_every_orientation(kind):
    image = Image.new("RGB", (80, 40), BLUE)
    image.paste(RED, (0, 0, 40, 20))
    files = []
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        files.append(saved(image, kind, exif=exif))
    for data in files:
        expected, served = ImageOps.exif_transpose(opened(data)), opened(read(data)[480])
        assert served.size == expected.size
        for corner in [(5, 5), (-5, 5), (5, -5), (-5, -5)]:
            assert is_near(served.getpixel(corner), expected.getpixel(corner))


def test_nothing_but_pixels_is_kept():
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist] = "SECRET"
    text.add_text("Comment", "SECRET")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    files = [
        plain(kind="JPEG", exif=exif, comment="SECRET", xmp=b"SECRET", icc_profile=profile),
        plain(kind="WEBP", exif=exif, xmp=b"SECRET", icc_profile=profile),
        plain(exif=exif, pnginfo=text) + b"SECRET",
    ]
    for data in files:
        served = read(data)[480]
        # The whole file is one chunk of pixels.
        assert served[12:16] == b"VP8 "
        assert int.from_bytes(served[16:20], "little") == len(served) - 20
        assert b"SECRET" not in served


def test_every_colour_mode_keeps_its_colour():
    red, grey = Image.new("RGB", (30, 30), RED), (128, 128, 128)
    cases = [
        (saved(red.convert("CMYK"), "JPEG"), RED),
        (saved(red.quantize()), RED),
        (saved(red, "JPEG", progressive=True), RED),
        (saved(red, "JPEG", icc_profile=b"no profile", exif=b"Exif\0\0no exif"), RED),
        (saved(red, "MPO", save_all=True, append_images=[Image.new("RGB", (9, 9))]), RED),
        (saved(Image.new("L", (30, 30), 128), "JPEG"), grey),
        (saved(Image.new("I;16", (30, 30), 128 * 257)), grey),
        (saved(Image.new("1", (30, 30), 1)), (255, 255, 255)),
    ]
    for data, colour in cases:
        assert is_near(opened(read(data)[480]).getpixel((9, 9)), colour)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_kept(mode):
    options = {"transparency": 0} if mode == "P" else {}
    served = read(saved(Image.new(mode, (30, 30)), **options))[480]
    assert opened(served).getpixel((9, 9))[3] == 0


@pytest.mark.slow
def test_a_picture_that_compresses_badly_loses_quality_until_it_fits():
    renditions = read(saved(noise((1920, 1600))))
    assert opened(renditions[1920]).size == (1920, 1600)
    assert sum(map(len, renditions.values())) <= limits.MAX_STORED_PICTURE_BYTES


@on_linux
@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_quickly_in_little_memory(name, small_worker, monkeypatch):
    make, reason = BAD_FILES[name]
    monkeypatch.setattr(limits, "MAX_DECODING_SECONDS", 10)
    with pytest.raises(Refusal, match=reason):
        reader.read(small_worker, make())


@pytest.mark.slow
@on_linux
def test_the_cap_is_real_and_a_phone_photo_needs_little_of_it(small_worker, monkeypatch):
    allowed = black_png(5000)
    with reader.decoder() as worker:
        assert largest(worker, allowed).size == (1920, 1920)
    monkeypatch.setattr(limits, "MAX_DECODER_BYTES", 200 * MB)
    with reader.decoder() as worker, pytest.raises(TooLarge, match="too large"):
        reader.read(worker, allowed)
    # In full, its pixels alone would take 192 MB.
    assert largest(small_worker, plain((8000, 6000), "JPEG")).size == (1920, 1440)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "side", "kind", "options"),
    [
        ("RGB", 8060, "JPEG", {"progressive": True, "subsampling": 0}),
        ("RGBA", 5000, "PNG", {"compress_level": 1}),
        ("RGBA", 5000, "WEBP", {"lossless": True, "method": 0}),
    ],
)
def test_the_largest_picture_of_each_format_fits_under_the_cap(mode, side, kind, options):
    data = saved(Image.new(mode, (side, side), (9, 99, 199, 200)[: len(mode)]), kind, **options)
    with reader.decoder() as worker:
        assert largest(worker, data).size == (1920, 1920)


@pytest.mark.parametrize(
    ("job", "seconds", "kind", "message"),
    [(die, 30, Refusal, "damaged"), (hang, 0.05, TooLarge, "too long")],
)
def test_a_worker_that_hangs_or_crashes_costs_only_its_upload(
    monkeypatch, job, seconds, kind, message
):
    monkeypatch.setattr(reader, "_encode", job)
    monkeypatch.setattr(limits, "MAX_DECODING_SECONDS", seconds)
    with reader.decoder() as worker, pytest.raises(kind, match=message):
        reader.read(worker, plain())


def test_few_decode_at_once_and_the_others_wait(monkeypatch):
    class HasToWait(Exception):
        pass

    def wait(timeout):
        raise HasToWait

    # This is where a semaphore blocks.
    monkeypatch.setattr(reader._decoders._cond, "wait", wait)
    with ExitStack() as others:
        for _ in range(limits.MAX_DECODERS - 1):
            others.enter_context(reader.decoder())
        with reader.decoder(), pytest.raises(HasToWait):
            others.enter_context(reader.decoder())
        others.enter_context(reader.decoder())
