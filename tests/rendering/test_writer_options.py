"""What people give matplotlib's own writers."""

import base64
import io
import os
import subprocess
import tempfile
import wave

import imageio_ffmpeg
import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from PIL import Image
from support import read_animation, read_picture, read_video

from figreel import FigreelError, UsageError, Writer

pytestmark = pytest.mark.filterwarnings("ignore:Animation was deleted")

COLORS = [(200, 85, 61), (42, 127, 158), (31, 42, 68)]


def changing(colors=COLORS, interval=100, size=(0.65, 0.49)):
    """A figure of an odd size whose own colour changes."""
    figure = Figure(figsize=size)
    return FuncAnimation(
        figure, lambda color: figure.set_facecolor(np.divide(color, 255)), colors, interval=interval
    )


def moving_bar():
    figure = Figure(figsize=(1, 1))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(0, 2))
    ax.set_axis_off()
    (bar,) = ax.bar(0.5, 1, width=1, color="red", snap=True)
    ax.bar(3.5, 2, width=1, color="blue", alpha=0.2)
    return FuncAnimation(figure, bar.set_x, 3)


def described(path):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", "-i", path]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr


def colors_of(path):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", path, "-vf"]
    command += ["scale=flags=accurate_rnd+full_chroma_int,format=rgb24,crop=1:1"]
    pixels = subprocess.check_output([*command, "-fps_mode", "passthrough", "-f", "rawvideo", "-"])
    return np.frombuffer(pixels, np.uint8).reshape(-1, 3).astype(int)


@pytest.mark.parametrize("interval", [5, 1, 3])
@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.webp"])
def test_a_very_fast_clip_keeps_its_length_and_both_its_ends(name, interval):
    greys = [(level,) * 3 for level in np.linspace(0, 100, 120 // interval - 1).round()]
    changing([*greys, COLORS[0]], interval).save(name, "figreel")
    if name == "a.mp4":
        pictures, about = read_video(name)
        assert about["fps"] <= 120
        assert len(pictures) / about["fps"] == pytest.approx(0.12, abs=0.001)
    else:
        pictures, durations = read_animation(name)
        assert sum(durations) == 120
    assert pictures[0][24, 32].max() < 20
    assert np.abs(pictures[-1][24, 32].astype(int) - COLORS[0]).max() < 8


def test_a_very_fast_sequence_keeps_every_frame(tmp_path):
    changing(interval=1).save("%d.png", "figreel")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        *[(f"a.{suffix}", {}, "h264") for suffix in ("mp4", "mov", "m4v", "mkv", "avi", "flv")],
        ("a.apng", {}, "apng"),
        ("a.ogv", {}, "theora"),
        ("a.wmv", {}, "wmv2"),
        ("a.mp4", {"extra_args": ["-pix_fmt", "yuv444p"]}, "yuv444p(tv, bt709"),
        ("a.mp4", {"extra_args": ["-crf", 10]}, "yuv420p(tv, bt709"),
        ("a.mp4", {"extra_args": ["-vf", "scale=32:24"]}, "32x24"),
        ("a.mp4", {"extra_args": ["-filter_complex", "scale=32:24"]}, "32x24"),
        ("a.mp4", {"extra_args": ["-c:v", "libx264rgb"]}, "gbrp"),
        ("a.mp4", {"codec": "hevc"}, "hvc1"),
        ("a.avi", {"codec": "mpeg4"}, "mpeg4"),
        ("a.avi", {"codec": "mjpeg"}, "mjpeg"),
        ("a.mov", {"codec": "prores"}, "prores"),
        ("a.mov", {"codec": "png"}, "png"),
        ("a.mkv", {"codec": "ffv1"}, "ffv1"),
        ("a.webm", {"codec": "h264"}, "vp9"),
        ("a.webm", {"codec": "libvpx"}, "vp8"),
        ("a.webm", {"extra_args": ["-crf", "10"]}, "vp9"),
        ("a.gif", {"extra_args": ["-vf", "scale=32:24"]}, "32x24"),
    ],
)
def test_containers_codecs_and_arguments(name, options, expected):
    changing().save(name, "figreel", **options)
    assert expected in described(name)
    assert np.abs(colors_of(name) - COLORS).max() <= 5


def test_asking_for_the_defaults_gives_the_default_file(tmp_path):
    changing().save("a.mp4", "figreel")
    changing().save("b.mp4", "figreel", extra_args=["-vcodec", "libx264", "-pix_fmt", "yuv420p"])
    assert (tmp_path / "a.mp4").read_bytes() == (tmp_path / "b.mp4").read_bytes()


def test_arguments_for_a_webp():
    changing().save("a.webp", "figreel", extra_args=["-vf", "scale=32:24"])
    pictures, _ = read_animation("a.webp")
    assert np.array_equal(pictures, [np.full((24, 32, 3), color) for color in COLORS])


def test_a_sound_track_and_an_early_end():
    with wave.open("sound.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    changing(COLORS * 30).save("a.mp4", "figreel", extra_args=["-i", "sound.wav", "-t", "0.2"])
    assert "Audio: aac" in described("a.mp4")
    assert len(colors_of("a.mp4")) == 2


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"animation.codec": "mpeg4"}, b"mp4v"),
        ({"animation.bitrate": 321}, b"bitrate=321"),
        ({"animation.ffmpeg_args": ["-crf", "17"]}, b"crf=17.0"),
    ],
)
def test_rc_settings(tmp_path, settings, expected):
    with mpl.rc_context(settings):
        changing().save("a.mp4", "figreel")
    assert expected in (tmp_path / "a.mp4").read_bytes()


def test_the_rc_setting_for_ffmpeg_itself():
    settings = {"animation.ffmpeg_path": "nowhere"}
    with mpl.rc_context(settings), pytest.raises(FigreelError, match="Cannot start ffmpeg"):
        changing().save("a.mp4", "figreel")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"codec": "nonesuch"}, "Unknown encoder 'nonesuch'"),
        ({"extra_args": ["-nonesuch", "1"]}, "Unrecognized option 'nonesuch'"),
        ({"extra_args": "-crf 20"}, "must be a list"),
    ],
)
def test_wrong_options_are_named_and_lose_nothing(tmp_path, write, options, message):
    earlier = write("a.mp4", "earlier")
    with pytest.raises(FigreelError, match=message):
        changing().save("a.mp4", "figreel", **options)
    assert (list(tmp_path.iterdir()), earlier.read_text()) == ([earlier], "earlier")


def test_html5_video(tmp_path):
    with mpl.rc_context({"animation.writer": "figreel"}):
        html = changing().to_html5_video()
    (tmp_path / "a.mp4").write_bytes(base64.b64decode(html.split("base64,")[1].split('"')[0]))
    assert np.abs(colors_of("a.mp4") - COLORS).max() <= 5


@pytest.mark.parametrize("backend", ["agg", "Agg", "module://other_backend"])
def test_a_backend_among_the_savefig_options(write, tmp_path, monkeypatch, backend):
    write("other_backend.py", "from matplotlib.backends.backend_agg import FigureCanvas")
    monkeypatch.syspath_prepend(tmp_path)
    changing().save("a.gif", "figreel", savefig_kwargs={"backend": backend})
    assert np.array_equal(colors_of("a.gif"), COLORS)


def test_a_bare_setup_ignores_a_tight_box():
    figure, writer = Figure(figsize=(2, 1)), Writer()
    figure.add_subplot()
    with mpl.rc_context({"savefig.bbox": "tight"}):
        writer.setup(figure, "a.gif")
        writer.grab_frame()
        writer.finish()
        assert mpl.rcParams["savefig.bbox"] == "tight"
    assert read_picture("a.gif").shape == (100, 200, 3)


@pytest.mark.parametrize("name", ["a.gif", "a.apng"])
def test_a_transparent_clip_leaves_no_trail_and_keeps_pale_fills(name):
    moving_bar().save(name, "figreel", savefig_kwargs={"transparent": True})
    pictures, _ = read_animation(name, "RGBA")
    alphas = [list(picture[75, 12:75:25, 3]) for picture in pictures]
    assert alphas == [[255, 0, 0], [0, 255, 0], [0, 0, 255]]
    pale = (204, 204, 255, 255) if name == "a.gif" else (0, 0, 255, 51)
    assert tuple(pictures[-1][20, 88]) == pale


def test_a_gif_that_turns_clear_and_one_that_is_clear_throughout():
    changing([(9, 9, 9, 255), (0, 0, 0, 0)]).save("a.gif", "figreel")
    assert colors_of("a.gif").tolist() == [[9, 9, 9], [255, 255, 255]]
    changing([(0, 0, 0, 0)]).save("b.gif", "figreel")
    assert not read_picture("b.gif", "RGBA")[..., 3].any()


def test_a_codec_with_alpha_keeps_it():
    moving_bar().save("a.mov", "figreel", codec="prores_ks", savefig_kwargs={"transparent": True})
    assert "yuva444p" in described("a.mov")


@pytest.mark.parametrize("name", ["~/a.mp4", "~/%d.png"])
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch, name):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    changing().save(name, "figreel")
    assert os.listdir(tmp_path) == ["home"]


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
def test_an_open_file_reads_back_the_clip(tmp_path, suffix):
    with tempfile.NamedTemporaryFile(suffix=suffix, dir=tmp_path, delete=False) as file:
        for colors, target in [(COLORS[:1], file), (COLORS, file.name), (COLORS[:2], file.name)]:
            changing(colors).save(target, "figreel")
            changing(colors).save(f"a{suffix}", "figreel")
            file.seek(0)
            assert file.read() == (tmp_path / f"a{suffix}").read_bytes()


def test_a_file_without_a_name_is_refused():
    with pytest.raises(UsageError, match="suffix picks the format"):
        changing().save(io.BytesIO(), "figreel")


@pytest.mark.parametrize("layout", ["constrained", "compressed", "tight"])
def test_a_panel_that_never_changes_is_the_same_in_the_first_frame(layout):
    figure = Figure(figsize=(4, 2), layout=layout)
    left, right = figure.subplots(1, 2)
    figure.colorbar(left.imshow(np.eye(5) * 1234))
    right.plot([0, 12345], [0, 0.001])
    right.set(xlabel="x", ylabel="y", title="title")
    FuncAnimation(figure, lambda n: None, 3).save("%d.png", "figreel")
    assert np.array_equal(read_picture("0.png"), read_picture("1.png"))
    assert np.array_equal(read_picture("0.png"), read_picture("2.png"))


def test_a_sequence_keeps_the_users_own_pictures(tmp_path):
    for number in range(3, 6):
        Image.new("RGB", (4, 4)).save(f"fig{number}.png")
    for _ in range(2):
        changing().save("fig%d.png", "figreel")
    assert len(list(tmp_path.iterdir())) == 6


def test_a_sequence_keeps_frames_that_were_edited_copied_or_part_of_another(tmp_path):
    changing(COLORS[1:] * 4).save("fig%d.png", "figreel")
    of_another = (tmp_path / "fig6.png").read_bytes()
    changing(COLORS * 3).save("fig%d.png", "figreel")
    Image.new("RGB", (4, 4)).save("fig4.png")
    (tmp_path / "fig5.png").write_bytes((tmp_path / "fig1.png").read_bytes())
    (tmp_path / "fig6.png").write_bytes(of_another)
    changing().save("fig%d.png", "figreel")
    assert sorted(os.listdir()) == [f"fig{number}.png" for number in (0, 1, 2, 4, 5, 6)]


def test_a_clip_beyond_the_decoder_of_windows_is_written_with_a_warning():
    with pytest.warns(UserWarning, match="stops at 4096x2304") as caught:
        changing(size=(0.64, 24)).save("a.mp4", "figreel")
    assert caught[0].category.__name__ == "PlaybackWarning"
    assert len(colors_of("a.mp4")) == 3
