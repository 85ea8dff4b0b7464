"""Portraits are re-encoded, so that what is served is a small, upright JPEG with no hidden data."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.core.fields import RefusedError

_LONGEST_SIDE = 900
_SMALL_SIDE = 360
_THUMBNAIL = (160, 160)
_MAX_PIXELS = 16_000_000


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
            image.thumbnail((side, side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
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
