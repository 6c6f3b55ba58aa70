"""A story works wherever an animated scene does."""

import base64
import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from matplotlib.animation import FuncAnimation, PillowWriter
from pptx import Presentation
from pypdf import PdfReader
from support import contents, psnr, read_animation, read_picture, read_video, run_figreel

import figreel
from figreel.authoring.timeline import Cue
from figreel.preview.session import Session

SOURCE = """
from figreel import Step, Story, highlight


class Tale(Story):
    hold = 0.2
    move = 0.3

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(0, 3), ylim=(0, 3), title="Before")
        dots = ax.scatter([1, 2], [1, 2], s=400, color="red")
        yield "Two dots."
        (line,) = ax.plot([0, 3], [1, 1], color="blue", linewidth=8)
        yield Step(stop=False)
        ax.set(xlim=(0, 4), title="After")
        yield "A line."
        highlight(line)
        yield Step(caption="It tilts.", during=lambda share: line.set_ydata([1, 1 + share]))
"""
SMALL = "--size", 240, "--fps", 10


@pytest.fixture
def tale(write):
    write("scenes/tale.py", SOURCE)
    return figreel.load_scene("tale")()


def still(scene, **options):
    (file,) = figreel.render(scene, **{"formats": "png", "size": 240, "force": True} | options)
    return read_picture(file, "RGBA" if options.get("transparent") else "RGB")


def saved(figure):
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return read_picture(file)


def test_every_format_has_the_same_bytes_on_every_run_and_for_any_jobs(tale, tmp_path):
    formats = "png,svg,pdf,gif,mp4,webm,webp,frames,sheet,vtt"
    for jobs in (1, 2):
        words = "tale", *SMALL, "-f", formats, "--at", 3.37, "-j", jobs, "-o", jobs
        done = run_figreel(*words, cwd=tmp_path, env={"PYTHONHASHSEED": str(jobs)})
        assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    frames, _ = read_video(tmp_path / "1/tale.mp4")
    assert len(frames) == 15
    assert psnr(frames[-1], still(tale)) > 28


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
@pytest.mark.parametrize("at", [1.5, 2.5, 3.5])
def test_a_pdf_between_steps_shows_what_the_png_does(tale, at):
    (file,) = figreel.render(tale, formats="pdf", size=480, at=at)
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", "480", file, "pdf"], check=True)
    page = read_picture("pdf.png")[:300]
    scores = [psnr(page, still(tale, size=480, at=other)) for other in (at, at - 0.5, at + 0.5)]
    assert scores[0] > max(22, *scores[1:])


def test_an_svg_between_steps_is_vector(tale):
    files = [figreel.render(tale, formats="svg", at=at, name=f"{at}")[0] for at in (2.4, 2.6)]
    first, second = (file.read_text(encoding="utf-8") for file in files)
    assert first != second
    assert "<image" not in first and "#0000ff" in first


def test_steps_leave_out_waypoints(tale):
    files = figreel.render(tale, formats="png", size=240, steps=True)
    pictures = [read_picture(file) for file in files]
    for picture, at in zip(pictures, (1, 3, 4), strict=True):
        assert np.array_equal(picture, still(tale, at=at))


def test_captions_get_a_band_of_their_own(tale):
    first, second = (still(tale, size=480, at=at, captions=True)[-20:] for at in (1, 3))
    assert not np.array_equal(first, second)
    assert np.array_equal(second, still(tale, size=480, at=2.5, captions=True)[-20:])


@pytest.mark.parametrize("at", [1, 2.5, 3.5])
def test_transparent(tale, at):
    alpha = still(tale, at=at, transparent=True)[..., 3]
    assert alpha.max() == 255 and np.mean(alpha == 0) > 0.6


@pytest.mark.parametrize("at", [1, 2.5, 3, 4])
@pytest.mark.parametrize("captions", [False, True])
def test_figure_saves_as_the_still(tale, at, captions):
    figure = tale.figure(size=240, at=at, captions=captions)
    assert np.array_equal(saved(figure), still(tale, at=at, captions=captions))


def test_figure_at_a_step_has_the_real_axes(tale):
    assert tale.figure(at=3).axes[0].get_xlim() == (0, 4)


def test_animation_is_a_real_func_animation(tale):
    animation = tale.animation(size=240, fps=10)
    assert type(animation) is FuncAnimation
    animation.save("tale.gif", writer=PillowWriter(fps=10))
    pictures, durations = read_animation("tale.gif")
    assert sum(durations) == 1500
    assert psnr(pictures[-1], still(tale)) > 35


def test_decks_have_no_slide_for_a_waypoint(tale, cli):
    for name in ("talk.pptx", "talk.pdf", "talk.html"):
        assert cli("deck", "tale", *SMALL, "-o", name).status == 0
    assert len(Presentation("talk.pptx").slides) == 3
    pages = [page.extract_text() for page in PdfReader("talk.pdf").pages]
    for page, caption in zip(pages, ("Two dots.", "A line.", "It tilts."), strict=True):
        assert page.count(caption) == page.count("Tale") == 1


def test_preview(tale, tmp_path):
    session = Session(tmp_path, "tale", {}, {"size": 240})
    assert session.describe({}, None)["captions"] == ["Two dots.", "A line.", "It tilts."]
    frame = session.frame({}, None, Cue(2.5, 1))[..., :3].copy()
    session.close()
    assert np.array_equal(frame, still(tale, at=2.5))


def test_build_follows_the_source(tale, write, tmp_path, cli):
    write("figreel.toml", '[assets.tale]\nsize = 240\nformats = ["png"]\n')
    assert cli("build").status == 0
    assert cli("build", "--check").status == 0
    write("scenes/tale.py", SOURCE.replace("After", "Later on"))
    assert run_figreel("build", "--check", cwd=tmp_path).returncode == 1


def test_a_notebook_gets_a_video(tale, tmp_path):
    html = tale._repr_mimebundle_()[0]["text/html"]
    video = re.search(r'<video .*base64,(.+?)"', html)[1]
    (tmp_path / "a.mp4").write_bytes(base64.b64decode(video))
    assert len(read_video(tmp_path / "a.mp4")[0]) == 45


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[1, 2], s=", "[1, 2.5], s="),
        ("        yield Step(stop", "        motion(line, enter='fade')\n        yield Step(stop"),
        ("highlight(line)", "highlight(dots)"),
    ],
    ids=["data", "motion", "highlight"],
)
def test_check_sees_a_change(tale, write, cli, tmp_path, old, new):
    assert cli("approve", "tale", *SMALL).status == 0
    assert cli("check", "tale", *SMALL).status == 0
    write("scenes/tale.py", SOURCE.replace(old, new).replace("highlight\n", "highlight, motion\n"))
    assert run_figreel("check", "tale", *SMALL, cwd=tmp_path).returncode == 1


def test_lint_names_the_step(write, cli):
    tiny = "ax.text(1, 2, 'tiny', size=1)\n        highlight(line)"
    write("scenes/tale.py", SOURCE.replace("highlight(line)", tiny))
    done = cli("lint", "tale")
    assert done.status == 1
    assert "at 4" in done.out + done.err and "tiny" in done.out + done.err


def test_moves(tale, cli):
    done = cli("moves", "tale")
    assert re.search(r"step 1: Two dots.\n.*\nwaypoint 2\n +enters .*line", done.out), done.out
    assert "`during`" in done.out
    assert "not a Story" in cli("moves", "degree-sweep").err
