"""Putting a picture inside a web page."""

import base64
import io

from PIL import Image

_QUALITY = 80
_SHRINK = 0.8


def data_url(picture: Image.Image, longest_side: int, max_bytes: int) -> str:
    """Write a picture as a JPEG in a `data:` address.

    Args:
        picture: in RGB. It is not changed, and its metadata, such as where it was taken, is left out.
        longest_side: in pixels. A larger picture is scaled down.
        max_bytes: the most that the address may take. The picture is scaled down further until it fits.

    Returns:
        The address, for the `src` of an image.
    """
    small = picture.copy()
    small.info.clear()
    while True:
        small.thumbnail((longest_side, longest_side))
        file = io.BytesIO()
        small.save(file, "JPEG", quality=_QUALITY)
        url = "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
        if len(url) <= max_bytes or longest_side == 1:
            return url
        longest_side = max(1, int(_SHRINK * max(small.size)))
