import io
import pickle
import subprocess
import sys

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.animation import AbstractMovieWriter, ArtistAnimation, FuncAnimation
from support import psnr, read_animation, read_picture, read_video

from figreel import FigreelError, UsageError, Writer

pytestmark = pytest.mark.filterwarnings("ignore:Animation was deleted")


class OneSavefigPerFrame(AbstractMovieWriter):
    def setup(self, fig, outfile, dpi=None):
        super().setup(fig, outfile, dpi)
        self.frames = []

    def _supports_transparency(self):
        return True

    def grab_frame(self, **options):
        self.fig.savefig(file := io.BytesIO(), format="png", dpi=self.dpi, **options)
        self.frames.append(read_picture(file, "RGBA"))

    def finish(self):
        pass


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def walk(blit=False):
    """Stateful, with a generator for its frames."""
    figure, ax = plt.subplots(figsize=(3, 2))
    (line,) = ax.plot([], [], "o-")
    ax.set(xlim=(0, 9), ylim=(0, 40), title="walk")
    heights = []

    def update(step):
        heights.append(sum(heights[-1:]) + step)
        line.set_data(range(len(heights)), heights)
        return [line]

    return FuncAnimation(figure, update, (n for n in range(9)), blit=blit, cache_frame_data=False)


def flip_book():
    figure, ax = plt.subplots(figsize=(3, 2))
    return ArtistAnimation(figure, [[ax.imshow(np.eye(n + 2), animated=True)] for n in range(6)])


@pytest.mark.parametrize("make", [walk, lambda: walk(blit=True), flip_book])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"dpi": 73},
        {"savefig_kwargs": {"facecolor": "yellow"}},
        {"savefig_kwargs": {"transparent": True}},
    ],
)
def test_frames_equal_one_savefig_each(tmp_path, make, options):
    with mpl.rc_context({"font.size": 7, "savefig.bbox": "tight"}):
        make().save("unused", writer=(reference := OneSavefigPerFrame()), **options)
        make().save("frames/%04d.png", writer=Writer(fps=5), **options)
    frames = [read_picture(path, "RGBA") for path in sorted(tmp_path.glob("frames/*"))]
    assert len(frames) >= 6
    assert np.array_equal(frames, reference.frames)


@pytest.mark.parametrize("first", ["figreel", "matplotlib.animation"])
def test_the_name_is_registered_whichever_is_imported_first(first):
    code = (
        f"import {first}, figreel, matplotlib.animation as a; "
        f"print(a.writers['figreel'].__module__)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).startswith("figreel.")


def test_by_name_with_progress_and_metadata(tmp_path):
    seen = []
    flip_book().save(
        "a.mp4",
        writer="figreel",
        fps=3,
        bitrate=500,
        metadata={"artist": "a=b; c"},
        progress_callback=lambda done, total: seen.append(done),
    )
    frames, about = read_video("a.mp4")
    assert (len(frames), about["duration"], seen) == (6, 2, [0, 1, 2, 3, 4, 5])
    assert b"a=b; c" in (tmp_path / "a.mp4").read_bytes()


def test_the_saving_form_puts_a_clear_figure_on_white_and_leaves_it_as_it_was():
    figure, ax = plt.subplots(figsize=(3, 2), facecolor="none")
    state = set(vars(figure.canvas)), figure.dpi, figure.get_facecolor()
    with Writer(fps=10).saving(figure, "a.gif", dpi=50) as writer:
        for limit in (1, 2, 3):
            ax.set_xlim(0, limit)
            writer.grab_frame()
    assert (set(vars(figure.canvas)), figure.dpi, figure.get_facecolor()) == state
    assert pickle.loads(pickle.dumps(figure)).axes[0].get_xlim() == (0, 3)
    figure.savefig("last.png", dpi=50, facecolor="white")
    pictures, durations = read_animation("a.gif")
    assert durations == [100] * 3
    assert psnr(pictures[-1], read_picture("last.png")) > 50


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.webp", "a.webm", "%d.png"])
def test_an_exception_leaves_the_earlier_file(tmp_path, name):
    earlier = tmp_path / name.replace("%d", "0")
    earlier.write_bytes(b"earlier")
    animation = FuncAnimation(plt.figure(figsize=(1, 1)), lambda n: 1 / (n - 4), 9)
    with pytest.raises(ZeroDivisionError):
        animation.save(name, writer="figreel")
    assert list(tmp_path.iterdir()) == [earlier]
    assert earlier.read_bytes() == b"earlier"


def test_a_shorter_sequence_replaces_the_whole_of_a_longer_one(tmp_path):
    walk().save("f/%02d.png", writer="figreel")
    flip_book().save("f/%02d.png", writer="figreel")
    assert sorted(path.name for path in tmp_path.glob("f/*")) == [f"0{n}.png" for n in range(6)]


def test_a_figure_that_changes_size_is_refused():
    figure = plt.figure(figsize=(1, 1))
    with pytest.raises(FigreelError, match="from 100x100 to 200x100"):
        FuncAnimation(figure, lambda n: figure.set_size_inches(1 + n, 1), 2).save(
            "a.gif", "figreel"
        )


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.mp5", {}, "Did you mean 'mp4'"),
        ("a.png", {}, "needs a number"),
        ("a.mp4", {"fps": 0}, "fps must be at least"),
        ("a.mp4", {"dpi": 2000}, "at most 4,096 px"),
    ],
)
def test_bad_requests(name, options, message):
    with pytest.raises(UsageError, match=message):
        flip_book().save(name, writer="figreel", **options)
