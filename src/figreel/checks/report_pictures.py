"""The before, after and difference pictures of the report."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from figreel._support.pages import data_url
from figreel._support.pixels import Pixels
from figreel.checks.baseline import compressed, picture_format
from figreel.checks.verdict import PicturePair

_HIGHLIGHT, _HALO = (214, 0, 110, 255), (255, 214, 102, 255)


class Exhibit(NamedTuple):
    """Three pictures of one size, as data URLs, and what the page says about them."""

    pair: PicturePair
    before: str
    after: str
    difference: str
    width: int
    height: int
    changed_pixels: int
    needs_dark_backdrop: bool


def exhibit(pair: PicturePair) -> Exhibit:
    height, width, _ = np.maximum(pair.before.shape, pair.after.shape)
    before, after = (
        np.pad(each, ((0, height - each.shape[0]), (0, width - each.shape[1]), (0, 0)))
        for each in (pair.before, pair.after)
    )
    is_visible = (before[..., 3] > 0) | (after[..., 3] > 0)
    differs = (before != after).any(axis=2) & is_visible
    is_light = _is_light_on_transparent(pair.after)
    return Exhibit(
        pair,
        before=_url(before),
        after=_url(after),
        difference=_url(_highlighted(after, differs, is_light)),
        width=int(width),
        height=int(height),
        changed_pixels=int(differs.sum()),
        needs_dark_backdrop=is_light,
    )


def _url(picture: Pixels) -> str:

    return data_url(f"image/{picture_format(picture)}", compressed(picture))


def _is_light_on_transparent(picture: Pixels) -> bool:
    is_ink = picture[..., 3] > 127
    return bool(0 < is_ink.mean() < 1 and picture[is_ink][:, :3].mean() > 150)


def _highlighted(picture: Pixels, differs: NDArray[np.bool_], is_light: bool) -> Pixels:
    """The picture faded, with a halo that makes even one changed pixel easy to find."""
    brightness = picture[..., :3].mean(axis=2, dtype=np.float32)
    ink = (brightness if is_light else 255 - brightness) * picture[..., 3] / 255
    faded = (255 - ink / 4).astype(np.uint8)
    result = np.dstack([faded, faded, faded, np.full_like(faded, 255)])
    halo = Image.fromarray(differs.astype(np.uint8) * 255)
    for _ in range(4):  # each round widens the halo by two pixels
        halo = halo.filter(ImageFilter.BoxBlur(2)).point(lambda level: 255 * (level > 0))
    result[np.asarray(halo) > 0] = _HALO
    result[differs] = _HIGHLIGHT
    return result
