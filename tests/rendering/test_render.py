import hashlib
import json
import xml.etree.ElementTree as ET
from pathlib import Path

import imageio_ffmpeg
import matplotlib as mpl
import numpy as np
import pypdf
import pytest
from PIL import Image
from support import AWKWARD, DATA, Block, psnr, read_animation, read_picture, read_video

from figreel import AnimatedScene, SceneError, Timeline, UsageError, load_scene, load_style, render
from figreel.rendering.options import Options
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage

ACCENT = (200, 85, 61)


def manifest():
    return json.loads(Path("output/manifest.json").read_bytes())["files"]


def test_the_sweep_in_its_default_formats():
    png, gif, mp4, vtt = render("degree-sweep", size=700)
    still = read_picture(png)
    assert still.shape == (560, 700, 3)

    pictures, durations = read_animation(gif)
    assert sum(durations) == 16_000
    assert psnr(pictures[-1], still) > 48
    for color in ((255, 255, 255), (31, 42, 68), ACCENT, (42, 127, 158)):
        is_flat = (still == color).all(axis=2)
        assert is_flat.any()
        assert (pictures[-1][is_flat] == color).all()

    frames, about = read_video(mp4)
    assert (len(frames), about["duration"], about["size"]) == (480, 16, (700, 560))
    assert psnr(frames[-1], still) > 35
    assert "00:02.800 --> 00:00:03.900\nDegree 4 does best" in vtt.read_text("utf-8")


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        (None, (1400, 876)),
        ("720p", (1280, 720)),
        ("square", (1080, 1080)),
        ("333x777", (333, 777)),
        ("2x1in", (600, 300)),
    ],
)
def test_sizes(size, pixels):
    assert read_picture(*render(Block(), formats="png", size=size)).shape[1::-1] == pixels


def test_the_manifest_describes_each_file_and_nothing_of_this_machine(tmp_path):
    (path,) = render(
        load_scene("data")(data=DATA / "room.csv", seed=3), style="dark", size="400x300"
    )
    render(Block(), formats="svg")
    assert list(manifest()) == ["block.svg", "data.png"]
    entry = manifest()["data.png"]
    assert entry["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert (entry["scene"], entry["style"], entry["size"]) == ("data", "dark", [400, 300])
    assert (entry["parameters"]["seed"], entry["parameters"]["data"]["file"]) == (3, "room.csv")
    assert entry["alt_text"].startswith("20 readings of temperature")
    assert entry["libraries"]["matplotlib"] == mpl.__version__
    assert not any(str(folder) in json.dumps(manifest()) for folder in (tmp_path, DATA))


def test_someone_elses_manifest_is_not_overwritten(write):
    theirs = write("output/manifest.json", '{"name": "my web app"}')
    with pytest.raises(UsageError, match="not figreel's"):
        render(Block())
    assert "my web app" in theirs.read_text()


def test_each_step_clip_runs_from_the_last_step_to_its_own():
    render(Block(), formats="png,webp,mp4", steps=True, size=320, fps=10)
    stills = [read_picture(f"output/block-0{n}.png") for n in (1, 2, 3)]
    for number in (2, 3):
        pictures, _ = read_animation(f"output/block-0{number}.webp")
        assert np.array_equal([pictures[0], pictures[-1]], stills[number - 2 : number])
        frames, _ = read_video(f"output/block-0{number}.mp4")
        assert len(frames) == 6
        assert min(psnr(frames[0], stills[number - 2]), psnr(frames[-1], stills[number - 1])) > 33


def test_files_of_a_longer_timeline_go_and_the_users_own_stay(tmp_path, write):
    small = {"size": 200, "fps": 5, "steps": True}
    render(Block(count=5), formats="png,svg,frames", **small)
    write("output/block-05.svg", "edited by hand")
    write("output/block-09.png", "not figreel's")
    written = render(Block(count=2), formats="png,frames", **small)
    left = {path.resolve() for path in tmp_path.glob("output/**/*.*")} - {
        path.resolve() for path in written
    }
    assert {path.name for path in left} == {
        "block-01.svg",
        "block-02.svg",
        "block-05.svg",
        "block-09.png",
        "manifest.json",
    }
    assert "block-03.png" not in manifest()


def test_transparency_where_the_format_has_alpha():
    png, webp, webm, *_ = render(Block(), formats="png,webp,webm", transparent=True, size=320)
    raw = imageio_ffmpeg.read_frames(
        str(webm), "rgba", bits_per_pixel=32, input_params=["-c:v", "libvpx-vp9"]
    )
    last = np.frombuffer(list(raw)[-1], np.uint8).reshape(200, 320, 4)
    for picture in (read_picture(png, "RGBA"), read_animation(webp, "RGBA")[0][-1], last):
        assert picture[80, 80, 3] < 3
        assert np.abs(picture[80, 270].astype(int) - (*ACCENT, 255)).max() <= 3


def test_awkward_words_stay_text_in_every_format():
    formats = "png,svg,pdf,gif,mp4,webm,webp"
    png, svg, pdf, gif, mp4, webm, webp, vtt = render(
        Block(words=AWKWARD), formats=formats, captions=True, size=400, fps=5
    )
    with Image.open(png) as still, Image.open(gif) as clip, Image.open(webp) as other:
        assert still.text["Description"] == clip.info["comment"].decode() == AWKWARD
        assert "".join(ET.fromstring(other.info["xmp"]).itertext()) == AWKWARD
    assert ET.parse(svg).find("{*}title").text == AWKWARD
    document = pypdf.PdfReader(pdf)
    assert document.metadata.subject == AWKWARD
    assert "".join(AWKWARD.split()) in "".join(document.pages[0].extract_text().split())
    assert b"/FontFile2" in pdf.read_bytes()
    assert all(AWKWARD.encode() in video.read_bytes() for video in (mp4, webm))
    assert "a &lt; b &amp; \"c\" 'd' $5 $6 αβγ Привет &lt;/script&gt; --&gt; 1" in vtt.read_text(
        "utf-8"
    )


@pytest.mark.filterwarnings("error:Glyph")
def test_chinese_with_a_style_that_brings_its_font():
    font = next(Path("/usr/share/fonts").rglob("wqy-microhei.ttc"), None)
    if not font:
        pytest.skip("the WenQuanYi Micro Hei font is not installed")
    style = load_style("lesson").derive(font=font)
    pdf, *_ = render(Block(words="过拟合" * 30), formats="pdf,png,svg", captions=True, style=style)
    assert "过拟合过拟合" in pypdf.PdfReader(pdf).pages[0].extract_text()


def test_captions_get_a_band_of_their_own():
    scene = Block(words="a long caption that must wrap " * 5)
    figure = scene.figure(captions=True)
    caption = figure.texts[0].get_window_extent()
    assert 0 < caption.x0 < caption.x1 < figure.bbox.width
    assert 0 < caption.y0 < caption.y1 < figure.axes[0].get_tightbbox().y0


def test_a_contact_sheet_has_every_step():
    (sheet,) = render(Block(count=4), formats="sheet", size=300)
    is_accent = (read_picture(sheet) == ACCENT).all(axis=2)
    quarters = [
        half for row in np.array_split(is_accent, 2) for half in np.array_split(row, 2, axis=1)
    ]
    assert all(quarter.sum() > 1000 for quarter in quarters)
    centres = [np.nonzero(quarter)[1].mean() for quarter in quarters]
    assert all(np.diff(centres) > 30)  # each step moves the block to the right by its width


def test_a_contact_sheet_labels_each_picture():
    (sheet,) = render(Block(count=4), formats="sheet", size=320)
    above_first_row = read_picture(sheet)[:28]
    first, second = np.array_split(
        (above_first_row != above_first_row[0, 0]).any(axis=2), 2, axis=1
    )
    assert first.any() and second.any()
    assert first.sum() != second.sum()  # "1" and "2"


class Growing(AnimatedScene):
    @property
    def timeline(self):
        return Timeline.steps([0, 1, 2])

    def draw(self, fig, style):
        ax = fig.add_subplot()
        label = ax.annotate("", (1, 0.5), xycoords="axes fraction")

        def update(position):
            is_middle = round(position) == 1
            label.set_text("a very much longer label" if is_middle else "a")
            ax.set_ylim(0, 123_456 if is_middle else 1)
            fig.suptitle("two\nlines" if is_middle else "one")

        return update


def test_layout_leaves_room_for_the_widest_step_and_never_moves():
    places = set()
    with open_stage(Plan.of(Growing(), Options())) as stage:
        for cue in stage.plan.timeline.rests:
            stage.picture(cue)
            (ax,) = stage.figure.axes
            places.add(ax.get_position().bounds)
            box = ax.get_tightbbox()
            assert 0 <= box.x0 < box.x1 <= stage.plan.page.width
            assert box.y1 < stage.figure.texts[0].get_window_extent().y0
    assert len(places) == 1


class Remembers(Block):
    how: str = ""

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(0, 99))
        (dot,), note, state = ax.plot(0, 0, "o"), ax.text(1, 0, "", visible=True), {"w": 90}

        def update(position):
            if self.how == "steps":
                state["w"] -= 1
                dot.set_xdata([state["w"]])
            if self.how == "never undoes" and position >= 2:
                note.set_text("done")
            if self.how == "skips the blends" and position == int(position):
                note.set_text(position)

        return update


@pytest.mark.parametrize("how", ["steps", "never undoes", "skips the blends"])
def test_an_update_with_a_memory_is_stopped(tmp_path, how):
    with pytest.raises(
        SceneError, match=r"(?s)depending on what was drawn before.*@cached_property"
    ):
        render(Remembers(how=how), size=300)
    assert not list(tmp_path.glob("output/*"))
