"""Encoders, given pixels directly."""

import subprocess
from contextlib import closing

import imageio_ffmpeg
import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image
from support import psnr, read_animation, read_picture, read_video

from figreel._support.pixels import Frame
from figreel.encoders.base import Change, Settings
from figreel.encoders.limits import windows_playback_problem
from figreel.encoders.yuv import Planes
from figreel.errors import FigreelError
from figreel.rendering.format_table import FORMATS

FLAT = [(255, 255, 255), (31, 42, 68), (200, 85, 61), (42, 127, 158), (0, 0, 0), (0, 255, 0)]


def encode(path, pictures, **options):
    with closing(FORMATS[path.suffix[1:]].maker(path, Settings(**options))) as encoder:
        for picture in pictures:
            alpha = np.full((*picture.shape[:2], 4 - picture.shape[2]), 255)
            encoder.add(Frame.whole(np.dstack([picture, alpha]).astype(np.uint8)))
        encoder.finish()
    return path


def flat(color, height=48, width=64):
    return np.full((height, width, len(color)), color, np.uint8)


def counting(levels):
    return [flat((40 * level % 256, level % 256, 0), 16, 16) for level in levels]


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_video_keeps_flat_colours_within_three_levels(tmp_path, format):
    frames, _ = read_video(encode(tmp_path / f"a.{format}", [flat(c, 720, 1280) for c in FLAT]))
    for frame, color in zip(frames, FLAT, strict=True):
        # The codecs have nothing to predict the first blocks from, and settle after them.
        assert np.abs(frame[32:, 32:].astype(int) - color).max() <= 3


@pytest.mark.parametrize("format", ["mp4", "webm"])
@pytest.mark.parametrize(
    "levels",
    [[0], [0, 0], [0, 1], [0] * 20, [0] * 20 + [3], [0] * 9 + [3] * 2, [0, 1, 2] + [5] * 30],
)
def test_video_has_every_frame_whatever_repeats(tmp_path, format, levels):
    frames, about = read_video(encode(tmp_path / f"a.{format}", counting(levels), fps=29.97))
    assert [round(frame[8, 8, 0] / 40) for frame in frames] == levels
    assert about["fps"] == pytest.approx(29.97, abs=0.01)


def test_mp4_is_tagged_streamable_and_padded_not_rescaled(tmp_path):
    picture = flat(FLAT[0], 101, 151)
    picture[:, 100:] = 0
    path = encode(tmp_path / "a.mp4", [picture])
    (frame,), about = read_video(path)
    assert frame.shape == (102, 152, 3)
    assert psnr(frame[:101, :151], picture) > 45
    assert about["pix_fmt"].startswith("yuv420p(tv, bt709/bt709/iec61966-2-1")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_quality_trades_size_and_sharpness(tmp_path):
    y, x = np.mgrid[:120, :160]
    pictures = [
        mpl.colormaps["viridis"](np.sin(np.hypot(x - n, y) / 3) / 2 + 0.5, bytes=True)[..., :3]
        for n in range(20)
    ]
    paths = {
        q: encode(tmp_path / f"{q}.mp4", pictures, quality=q) for q in ("small", "normal", "high")
    }
    sharpness = {
        q: psnr(np.array(read_video(path)[0]), np.array(pictures)) for q, path in paths.items()
    }
    assert paths["small"].stat().st_size < paths["normal"].stat().st_size
    assert sharpness["high"] > sharpness["normal"]


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.integers(30, 60), st.integers(30, 60), st.integers(0, 99))
def test_converting_changed_blocks_equals_converting_everything(width, height, seed):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (height, width, 4), np.uint8)
    box, everywhere = (slice(0, height), slice(0, width)), np.ones((height, width), bool)
    updated, fresh = Planes(width, height, True), Planes(width, height, True)
    updated.update(pixels, Change(box, everywhere))
    few = rng.random((height, width)) < 0.02
    few[-1, -1] = True
    pixels[few] ^= 0x55
    updated.update(pixels, Change(box, few))
    fresh.update(pixels, Change(box, everywhere))
    assert np.array_equal(updated.data, fresh.data)


@pytest.mark.parametrize(("format", "shortest"), [("gif", 20), ("webp", 11)])
@pytest.mark.parametrize("fps", [1, 24, 30, 60, 120])
def test_length_is_exact_and_no_frame_is_too_short_for_browsers(tmp_path, format, shortest, fps):
    given = counting(range(2 * fps))
    pictures, durations = read_animation(encode(tmp_path / f"a.{format}", given, fps=fps))
    assert sum(durations) == 2000
    assert min(durations) >= shortest
    assert np.array_equal(pictures[-1], given[-1])


def test_a_rest_longer_than_a_gif_frame_can_be(tmp_path):
    pictures, durations = read_animation(
        encode(tmp_path / "a.gif", counting([1] * 14 + [2]), fps=0.01)
    )
    assert sum(durations) == 1_500_000
    assert [picture[0, 0, 1] for picture in pictures] == [1, 1, 1, 2]


@pytest.mark.parametrize(("plays", "loop"), [(0, 0), (1, None), (3, 2)])
def test_how_often_a_gif_plays(tmp_path, plays, loop):
    with Image.open(encode(tmp_path / "a.gif", counting([1, 2]), plays=plays)) as gif:
        assert gif.info.get("loop") == loop


def test_gif_keeps_flat_colours_exact_among_thousands_of_others(tmp_path):
    picture = np.random.default_rng(0).integers(0, 256, (120, 120, 3), np.uint8)
    for number, color in enumerate(FLAT):
        picture[:6, 20 * number : 20 * number + 6] = color
    (decoded,), _ = read_animation(encode(tmp_path / "a.gif", [picture]))
    assert [tuple(decoded[2, 20 * number + 2]) for number in range(len(FLAT))] == FLAT


def test_gif_of_a_photograph_neither_flickers_nor_loses_late_colours(tmp_path):
    photograph = read_picture(mpl.cbook.get_sample_data("grace_hopper.jpg"))[::2, ::2]
    given = [photograph.copy() for _ in range(30)]
    for number, picture in enumerate(given):
        picture[:20, :20] = 8 * number
    late = mpl.colormaps["summer"](np.tile(np.linspace(0, 1, 40), (20, 1)), bytes=True)[..., :3]
    given[-1][:20, :40] = late
    pictures, _ = read_animation(encode(tmp_path / "a.gif", given))
    assert all(np.array_equal(picture[20:], pictures[0][20:]) for picture in pictures)
    assert psnr(pictures[0], given[0]) > 35
    assert psnr(pictures[-1][:20, :40], late) > 30


@pytest.mark.parametrize("channels", [3, 4])
def test_webp_is_lossless(tmp_path, channels):
    rng = np.random.default_rng(1)
    given = [rng.integers(1, 256, (31, 45, channels), np.uint8)]
    for top, left in rng.integers(0, 25, (6, 2)):
        given.append(given[-1].copy())
        given[-1][top : top + 5 : 2, left : left + 7] = rng.integers(1, 256, channels)
    pictures, _ = read_animation(encode(tmp_path / "a.webp", given), "RGBA"[:channels])
    assert np.array_equal(pictures, given)


@pytest.mark.parametrize("fps", [95, 100, 120])
@pytest.mark.parametrize("length", [1, 5, 6, 13])
def test_the_last_frame_of_a_webp_is_long_enough(tmp_path, fps, length):
    given = counting(range(length))
    pictures, durations = read_animation(encode(tmp_path / "a.webp", given, fps=fps))
    assert min(durations) >= 11
    assert sum(durations) == max(round(1000 * length / fps), 11)
    assert np.array_equal(pictures[-1], given[-1])


def test_mp4_says_that_its_chroma_is_centred(tmp_path):
    path = encode(tmp_path / "a.mp4", counting([1]))
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-vf", "showinfo", "-f", "null", "-"]
    assert "cl:center" in subprocess.run(command, capture_output=True, text=True).stderr


def test_no_ffmpeg_anywhere_is_a_plain_error(tmp_path, monkeypatch):
    def find_none():
        raise RuntimeError("No ffmpeg exe could be found.")

    monkeypatch.setattr(imageio_ffmpeg, "get_ffmpeg_exe", find_none)
    with pytest.raises(FigreelError, match="Cannot start ffmpeg: No ffmpeg exe"):
        encode(tmp_path / "a.mp4", counting([1]))


def test_which_clips_windows_decodes():
    assert windows_playback_problem(1920, 1080, 120) is None
    assert windows_playback_problem(3840, 2160, 30) is None
    assert "30 fps at that size" in windows_playback_problem(3840, 2160, 60)
    assert "4096x2304" in windows_playback_problem(3000, 3000, 1)


def test_gif_dithers_a_wide_gradient_and_what_is_uncovered_looks_as_before(tmp_path):
    y, x = np.mgrid[:192, :192]
    gradient = np.dstack([30 + x, 30 + y, 220 - (x + y) // 2]).astype(np.uint8)
    gradient[:16] = FLAT[2]
    covered = gradient.copy()
    covered[51:90, 33:70] = 0
    pictures, _ = read_animation(encode(tmp_path / "a.gif", [gradient, covered, gradient]))
    # The eye averages neighbouring pixels. Bands survive that, and a dither pattern does not.
    error = (pictures[0].astype(float) - gradient).reshape(48, 4, 48, 4, 3).mean(axis=(1, 3))
    assert np.sqrt((error**2).mean()) < 1.3
    assert np.array_equal(pictures[0][:16], gradient[:16])
    assert np.array_equal(pictures[0], pictures[2])


def test_gif_does_not_dither_line_art(tmp_path):
    figure = Figure(figsize=(4, 3))
    figure.add_subplot().plot(np.random.default_rng(0).normal(size=(40, 10)).cumsum(axis=0))
    figure.savefig(tmp_path / "a.png")
    given = read_picture(tmp_path / "a.png")
    (decoded,), _ = read_animation(encode(tmp_path / "a.gif", [given]))
    colors = len(np.unique(given.reshape(-1, 3), axis=0))
    pairs = len(np.unique(np.dstack([given, decoded]).reshape(-1, 6), axis=0))
    assert pairs == colors > 1000


@pytest.mark.parametrize("length", [3, 5, 7])
def test_the_last_frame_of_a_gif_is_long_enough(tmp_path, length):
    given = counting(range(length))
    pictures, durations = read_animation(encode(tmp_path / "a.gif", given, fps=100))
    assert min(durations) >= 20
    assert sum(durations) == 10 * length
    assert np.array_equal(pictures[-1], given[-1])
