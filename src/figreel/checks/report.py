"""One self-contained page that shows what failed."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from figreel._support.pages import data_url, write_page
from figreel._support.pixels import Pixels
from figreel.checks.baseline import compressed
from figreel.checks.comparison import PicturePair, Verdict

_HIGHLIGHT, _HALO = (214, 0, 110, 255), (255, 214, 102, 255)


def write_report(path: Path, verdicts: Sequence[Verdict]) -> None:
    sections = [
        {"verdict": v, "runs": _runs(v.wrong_frames), "pairs": map(_pictures, v.pairs)}
        for v in verdicts
    ]
    template = Path(__file__).with_name("report.html")
    script = template.with_suffix(".js").read_text("utf-8")
    write_page(path, template, sections=sections, script=script)


def _runs(wrong: list[bool]) -> list[tuple[bool, int, int]]:
    """Whether each stretch of frames differs, its first frame and its length."""
    groups = [(is_wrong, len(list(run))) for is_wrong, run in itertools.groupby(wrong)]
    starts = itertools.accumulate((length for _, length in groups), initial=0)
    return [(is_wrong, start, n) for (is_wrong, n), start in zip(groups, starts, strict=False)]


def _pictures(pair: PicturePair) -> dict[str, Any]:
    height, width, _ = np.maximum(pair.before.shape, pair.after.shape)
    before, after = (
        np.pad(each, ((0, height - each.shape[0]), (0, width - each.shape[1]), (0, 0)))
        for each in (pair.before, pair.after)
    )
    differs = (before != after).any(axis=2)
    pictures = {"before": before, "after": after, "difference": _highlighted(after, differs)}
    urls = {name: data_url("image/webp", compressed(each)) for name, each in pictures.items()}
    return urls | {"pair": pair, "count": int(differs.sum())}


def _highlighted(picture: Pixels, differs: Any) -> Pixels:
    """The picture faded, with a halo that makes even one changed pixel easy to find."""
    darkness = (255 - picture[..., :3].mean(axis=2)) * picture[..., 3] / 255
    faded = (255 - darkness / 4).astype(np.uint8)
    result = np.dstack([faded, faded, faded, np.full_like(faded, 255)])
    halo = Image.fromarray(differs.astype(np.uint8) * 255)
    for _ in range(4):  # each round widens the halo by two pixels
        halo = halo.filter(ImageFilter.BoxBlur(2)).point(lambda level: 255 * (level > 0))
    result[np.asarray(halo) > 0] = _HALO
    result[differs] = _HIGHLIGHT
    return result
