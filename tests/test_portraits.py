"""Each kind of picture that a paint program saves comes out in the colours that it went in."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from builder.transfer.portraits import as_portrait
from rules.core.fields import RefusedError

GREY, COLOUR, PALETTE, GREY_ALPHA, COLOUR_ALPHA = 0, 2, 3, 4, 6
WHITE, RUST = (255, 255, 255), (0xC000, 0x4000, 0x2000)


def words(*levels):
    return struct.pack(f">{len(levels)}H", *levels)


def png(depth, kind, pixels, side=16, **chunks):
    """Written by hand, as Pillow saves few of these. `pixels` are repeated along each row."""
    channels = {COLOUR: 3, GREY_ALPHA: 2, COLOUR_ALPHA: 4}.get(kind, 1)
    row = b"\0" + pixels * (side * depth * channels // 8 // len(pixels))
    heading = struct.pack(">IIBBBBB", side, side, depth, kind, 0, 0, 0)
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": heading, **chunks, "IDAT": zlib.compress(row * side), "IEND": b""}.items():
        named = name.encode() + body
        data += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    return data


def saved(mode, colour, kind, **options):
    file = BytesIO()
    Image.new(mode, (16, 16), colour).save(file, kind, **options)
    return file.getvalue()


def profile_with_red_and_blue_swapped():
    standard = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return standard.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


PICTURES = {
    "16-bit grey": (png(16, GREY, words(0x4000)), (64, 64, 64)),
    "16-bit grey, large": (png(16, GREY, words(0x4000), side=2000), (64, 64, 64)),
    "16-bit grey, nearly black": (png(16, GREY, words(200)), (0, 0, 0)),
    "16-bit grey, marked clear": (png(16, GREY, words(0x4000), tRNS=words(0x4000)), WHITE),
    "16-bit grey, another marked clear": (png(16, GREY, words(0x4000), tRNS=words(0x40)), (64, 64, 64)),
    "16-bit grey, half clear": (png(16, GREY_ALPHA, words(0, 0x8000)), (127, 127, 127)),
    "16-bit colour": (png(16, COLOUR, words(*RUST)), (192, 64, 32)),
    "16-bit colour, marked clear": (png(16, COLOUR, words(*RUST), tRNS=words(*RUST)), WHITE),
    "16-bit colour, half clear": (png(16, COLOUR_ALPHA, words(*RUST, 0x8000)), (223, 159, 143)),
    "4-bit grey": (png(4, GREY, b"\x44"), (68, 68, 68)),
    "palette, half clear": (png(8, PALETTE, b"\0", PLTE=b"\0\0\xff", tRNS=b"\x80"), (127, 127, 255)),
    "palette, dithered": (png(8, PALETTE, b"\0\1", side=1800, PLTE=b"\xff\0\0\0\0\xff"), (128, 0, 128)),
    "1-bit, dithered": (png(1, GREY, b"\x55", side=1800), (128, 128, 128)),
    "CMYK": (saved("CMYK", (0, 255, 255, 0), "JPEG"), (255, 0, 0)),
    "a profile": (saved("RGB", "red", "JPEG", icc_profile=profile_with_red_and_blue_swapped()), (0, 0, 255)),
    "a profile, half clear": (
        saved("RGBA", (255, 0, 0, 128), "PNG", icc_profile=profile_with_red_and_blue_swapped()),
        (127, 127, 255),
    ),
    "a damaged profile": (saved("RGB", "red", "JPEG", icc_profile=b"rubbish"), (255, 0, 0)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_keeps_its_colours(name):
    data, colour = PICTURES[name]
    assert Image.open(BytesIO(as_portrait(data))).getpixel((8, 8)) == pytest.approx(colour, abs=4)


def test_a_tiff_is_refused_with_the_kinds_that_are_taken():
    with pytest.raises(RefusedError, match="PNG, JPEG or WebP"):
        as_portrait(saved("F", 0.5, "TIFF"))
