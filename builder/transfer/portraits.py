"""Portraits are re-encoded, so that what is served is a small, upright JPEG with no hidden data."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

from rules.core.fields import RefusedError

_LONGEST_SIDE = 900
_SMALL_SIDE = 360
_THUMBNAIL = (160, 160)
_MAX_PIXELS = 16_000_000


def _from_16_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion turns every level above 255 white."""
    levels = image.convert("I")
    grey = levels.point([level >> 8 for level in range(2**16)], "L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(levels.point([0 if level == clear else 255 for level in range(2**16)], "L"))
    return grey


def _scalable(image: Image.Image) -> Image.Image:
    """In a mode that shrinks smoothly, which a palette, 1-bit pixels and a colour marked as clear do not."""
    clear = image.info.get("transparency")
    if image.mode == "I;16":
        return _from_16_bit_grey(image)
    if isinstance(clear, tuple) and max(clear) > 255:  # Pillow cuts 16-bit colour to 8 bits, but not this
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    if image.mode == "P" or clear is not None:
        return image.convert("RGBA")
    return image.convert("L") if image.mode == "1" else image


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """The JPEG carries no colour profile, so that of a picture made for print or on a phone is applied now."""
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a profile that is damaged, or is for another mode
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode) or image
    return image.convert("RGBA")


def as_portrait(data: bytes, *, small: bool = False) -> bytes:
    """A companion's is `small`, since its keeper's file must hold them all."""
    side = _SMALL_SIDE if small else _LONGEST_SIDE
    too_large = RefusedError(f"the picture has more than {_MAX_PIXELS // 10**6} million pixels")
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF", "BMP"]) as image:
            # A JPEG can be decoded at a fraction of its size, so even a large photograph comes in under the limit.
            image.draft(None, (side, side))
            if image.width * image.height > _MAX_PIXELS:
                raise too_large
            shrunk = _scalable(image)
            shrunk.thumbnail((side, side))
            upright = _in_screen_colours(ImageOps.exif_transpose(shrunk))
    except Image.DecompressionBombError:
        raise too_large from None
    except RefusedError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise RefusedError("the picture is damaged, or is not a PNG, JPEG or WebP") from None
    on_white = Image.new("RGB", upright.size, "white")
    on_white.paste(upright, mask=upright)
    encoded = BytesIO()
    on_white.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()


def thumbnail(portrait: bytes) -> bytes:
    """A square for lists, from near the top of a stored portrait, where a face most often is."""
    with Image.open(BytesIO(portrait), formats=["JPEG"]) as image:
        image.draft(None, _THUMBNAIL)
        square = ImageOps.fit(image, _THUMBNAIL, centering=(0.5, 0.2))
    encoded = BytesIO()
    square.save(encoded, "JPEG", quality=82)
    return encoded.getvalue()
