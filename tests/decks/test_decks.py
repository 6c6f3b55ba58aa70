import gc
import io
import shutil
import subprocess
import time
import weakref
import zipfile

import numpy as np
import pptx
import pypdf
import pytest
from matplotlib.colors import to_hex, to_rgb
from PIL import ImageColor
from support import AWKWARD, Block, read_picture

from figreel import SceneError, UsageError, deck, load_style

SMALL = {"size": "1280x720", "fps": 10, "jobs": 1}


def make(file, **options):
    return deck([Block(words=AWKWARD), "data"], file, **SMALL | options)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    return {kind: make(folder / f"a.{kind}") for kind in ("pptx", "html", "pdf")}


def test_same_bytes_at_another_time(decks, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")  # earlier than a zip can store
    time.sleep(2)  # a zip's clock ticks in two seconds
    for kind, file in decks.items():
        assert make(f"again.{kind}").read_bytes() == file.read_bytes()


def test_powerpoint_has_titles_alt_text_notes_and_clips_that_start(decks):
    presentation = pptx.Presentation(decks["pptx"])
    assert presentation.slide_width / presentation.slide_height == pytest.approx(16 / 9)
    assert presentation.core_properties.author == ""
    slides = list(presentation.slides)
    assert [slide.shapes.title.text for slide in slides] == [AWKWARD] * 3 + ["The readings"]
    assert slides[1].notes_slide.notes_text_frame.text == f"{AWKWARD} 2"
    clip = slides[1].shapes[1]
    assert clip.element.xpath(".//p:cNvPr/@descr") == [AWKWARD]
    assert clip.poster_frame.size == (1280, 720)
    assert slides[1].element.xpath(".//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid") == [
        str(clip.shape_id)
    ]


def test_each_slide_has_the_picture_and_length_of_its_own_step(decks):
    _, *moving, _ = pptx.Presentation(decks["pptx"]).slides
    for step, slide in enumerate(moving, 1):
        picture = read_picture(io.BytesIO(slide.shapes[1].poster_frame.blob))
        accent = np.array(ImageColor.getrgb(to_hex(load_style("slides").accent)))
        _, columns = np.nonzero((picture == accent).all(axis=2))
        assert int(3 * columns.mean() / picture.shape[1]) == step
        assert "500" in slide.element.xpath(".//p:cTn/@dur")


def test_powerpoint_takes_control_characters_as_spaces():
    made = pptx.Presentation(deck([Block(count=2, words="a\x01b")], "a.pptx", size=200, fps=10))
    assert made.slides[0].shapes.title.text == "a b"


def test_a_users_template_keeps_its_shape_and_slides(tmp_path):
    own = pptx.Presentation()
    own.slides.add_slide(own.slide_layouts[0]).shapes.title.text = "Week 3"
    own.save("own.pptx")
    with zipfile.ZipFile("own.pptx") as source, zipfile.ZipFile("own.potx", "w") as template:
        for name in source.namelist():
            template.writestr(
                name, source.read(name).replace(b".presentation.main", b".template.main")
            )
    made = pptx.Presentation(deck(["data"], "a.pptx", template="own.potx", size=400))
    assert [slide.shapes.title.text for slide in made.slides] == ["Week 3", "The readings"]
    title, picture = made.slides[1].shapes
    assert picture.top >= title.top + title.height
    assert picture.left + picture.width <= made.slide_width == own.slide_width


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_it(decks, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", decks["pptx"]],
        check=True,
        timeout=200,
    )
    pages = pypdf.PdfReader("a.pdf").pages
    assert [page.get_contents().get_data().count(b" Do") > 0 for page in pages] == [True] * 4
    assert "The readings" in pages[3].extract_text()


def test_the_handout_is_vector_with_a_page_per_step(decks):
    pages = pypdf.PdfReader(decks["pdf"]).pages
    assert [len(page.images) for page in pages] == [0] * 4
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {
        (842, 595)
    }
    assert "".join(f"{AWKWARD} 2".split()) in "".join(pages[1].extract_text().split())


def test_each_page_of_the_handout_shows_its_own_step(decks):
    pages = pypdf.PdfReader(decks["pdf"]).pages[:3]
    accent = pytest.approx(to_rgb(load_style("slides").accent))
    left_edges = []
    for page in pages:
        # The block is the first path after the accent becomes the fill colour.
        operations = iter(page.get_contents().operations)
        next(op for values, op in operations if op == b"rg" and list(map(float, values)) == accent)
        left_edges.append(next(float(values[0]) for values, op in operations if op == b"m"))
    assert len(left_edges) == 3
    assert all(np.diff(left_edges) > 100)


def test_the_web_deck(decks, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(decks["html"].as_uri())
    assert page.inner_text("#title") == AWKWARD
    page.evaluate("() => { window.played = 0; clip.addEventListener('ended', () => played++); }")
    for key, count in (("ArrowRight", 2), ("PageDown", 3)):
        page.keyboard.press(key)
        assert page.inner_text("#caption") == f"{AWKWARD} {count}"
        page.wait_for_function(f"() => played == {count - 1} && clip.hidden")
    page.keyboard.press("PageUp")
    assert page.inner_text("#count") == "2 / 4"

    page.locator("#scrubber").fill("2.9")
    page.wait_for_selector("#clip", state="visible")
    shown = read_picture(io.BytesIO(page.locator("#clip").screenshot())).astype(int)
    row = shown[len(shown) // 2]
    assert np.abs(row[len(row) * 4 // 5] - (200, 85, 61)).max() <= 3
    assert np.abs(row[len(row) * 2 // 5] - 255).max() <= 3
    assert [url for url in requests if not url.startswith(("data:", "file:"))] == []


def test_the_web_deck_respects_reduced_motion(decks, page):
    page.emulate_media(reduced_motion="reduce")
    page.goto(decks["html"].as_uri())
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#count") == "2 / 4"
    assert page.evaluate("[clip.hidden, clip.src, picture.src == slides[1].picture]") == [
        True,
        "",
        True,
    ]


@pytest.mark.parametrize("kind", ["pptx", "html", "pdf"])
def test_a_failing_scene_leaves_the_earlier_deck(tmp_path, write, kind):
    class Fails(Block):
        def draw(self, fig, style):
            raise KeyError

    earlier = write(f"a.{kind}", "earlier")
    with pytest.raises(SceneError):
        deck(["data", Fails()], earlier, **SMALL)
    assert (list(tmp_path.iterdir()), earlier.read_text()) == ([earlier], "earlier")


@pytest.mark.parametrize(
    ("file", "template", "message"),
    [
        ("a.ppt", None, "Did you mean '.pptx'"),
        ("a.pptx", "a.pptx", "its own template"),
        ("a.pptx", __file__, "not a .pptx"),
    ],
)
def test_bad_requests(file, template, message):
    with pytest.raises(UsageError, match=message):
        deck(["data"], file, template=template)


@pytest.mark.parametrize("kind", ["pptx", "html", "pdf"])
def test_a_long_deck_does_not_keep_the_figures_that_it_is_done_with(kind):
    figures, alive = weakref.WeakSet(), []

    class Counted(Block):
        def draw(self, fig, style):
            gc.collect()
            alive.append(len(figures))
            figures.add(fig)
            return super().draw(fig, style)

    deck([Counted(count=1)] * 5, f"long.{kind}", size=320, jobs=1)
    assert len(alive) == 5
    assert max(alive) <= 1
