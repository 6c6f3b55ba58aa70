"""Every frame equals one savefig. FIGREEL_FIGURES=3000 makes this the long run."""

import io
import os
import warnings

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, TransformedPath
from random_figures import random_clip

from figreel.frames.camera_choice import camera_for

FIGURES = int(os.environ.get("FIGREEL_FIGURES", "40"))


def forget_clip_mask(renderer):
    """Agg would carry its last mask into the next frame, even after the snapping has changed."""
    gc = renderer.new_gc()
    gc.set_clip_path(TransformedPath(Path.unit_rectangle(), IdentityTransform()))
    renderer.draw_path(gc, Path.unit_rectangle(), IdentityTransform())


def full_redraws(seed, dpi):
    """Stops where a random change has made something that matplotlib itself cannot draw."""
    pictures = []
    try:
        for figure, _ in random_clip(seed):
            raw = io.BytesIO()
            figure.savefig(raw, format="rgba", dpi=dpi)
            pictures.append(np.frombuffer(raw.getvalue(), np.uint8))
            forget_clip_mask(figure.canvas.renderer)
    except Exception:
        pass
    return pictures


def is_repeatable(seed, dpi, pictures):
    """matplotlib's layout engines iterate over sets, so a few figures differ from run to run."""
    for _ in range(6):
        with mpl.rc_context(mpl.rcParamsOrig):
            if not all(map(np.array_equal, pictures, full_redraws(seed, dpi))):
                return False
    return True


def compare(seed):
    dpi = (60, 100, 77)[seed % 3]
    with warnings.catch_warnings(action="ignore"):
        with mpl.rc_context():
            expected = full_redraws(seed, dpi)
        if not expected:
            return 0
        with mpl.rc_context():
            clip = random_clip(seed)
            figure, done = next(clip)
            with camera_for(figure, dpi) as camera:
                for number, picture in enumerate(expected):
                    if number:
                        _, done = next(clip)
                    pixels, damage = camera.frame()
                    if not number:
                        shown = np.zeros_like(pixels)
                    if damage:
                        shown[damage] = pixels[damage]
                    wrong = np.count_nonzero(shown.ravel() != picture)
                    if wrong and not is_repeatable(seed, dpi, expected):
                        return number
                    assert not wrong, f"seed {seed}, frame {number}, after {done}"
    return len(expected)


@pytest.mark.parametrize("first", range(0, FIGURES, 10))
def test_random_changes_to_random_figures(first):
    compared = sum(compare(seed) for seed in range(first, first + 10))
    assert compared > 80, "matplotlib refused most of these figures, so they test little"
