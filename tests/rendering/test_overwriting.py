"""A render keeps what is not its own, and changes all of its files or none."""

import errno
import os
from pathlib import Path

import pytest
from PIL import Image
from support import Block, contents

from figreel import FigreelError, Scene, UsageError, render
from figreel._support.files import write_atomically

SMALL = {"size": 200, "fps": 5}
OUTPUT = Path("output")


class Photo(Scene):
    source: str = "output/photo.png"

    def draw(self, fig, style):
        with Image.open(self.source) as image:
            fig.add_subplot().imshow(image)


class Counted(Block):
    def draw(self, fig, style):
        update = super().draw(fig, style)
        return lambda position: (POSITIONS.append(position), update(position))


POSITIONS = []


@pytest.mark.parametrize(
    ("format", "name"),
    [
        *((format, f"block.{format}") for format in ("png", "svg", "gif", "mp4", "webm", "vtt")),
        ("sheet", "block-sheet.png"),
        ("frames", "block-frames/0001.png"),
    ],
)
def test_a_file_that_figreel_never_made_is_kept_unless_forced(write, format, name):
    mine = write(f"output/{name}", "mine")
    with pytest.raises(FigreelError, match=r"not in the folder's manifest.*--force"):
        render(Block(), formats=format, **SMALL)
    assert contents(OUTPUT) == {name: b"mine"}
    render(Block(), formats=format, force=True, **SMALL)
    assert mine.read_bytes() != b"mine"


@pytest.mark.parametrize("name", ["block.png", "block.gif", "block.mp4"])
def test_a_file_edited_since_is_kept_and_so_are_the_others(name):
    render(Block(), **SMALL)
    with (OUTPUT / name).open("ab") as file:
        file.write(b"edit")
    before = contents(OUTPUT)
    with pytest.raises(FigreelError, match=f"{name} was changed since figreel wrote it"):
        render(Block(count=2), **SMALL)
    assert contents(OUTPUT) == before


@pytest.mark.parametrize("name", ["counted.png", "counted.gif", "counted.mp4"])
def test_the_refusal_comes_before_the_frames_are_drawn(write, name):
    write(f"output/{name}", "mine")
    POSITIONS.clear()
    with pytest.raises(FigreelError, match="--force"):
        render(Counted(), size=200, fps=120)
    assert 0 < len(POSITIONS) < 30  # the clip has over 70 different frames


def test_the_same_bytes_need_no_manifest():
    options = {"formats": "png,svg,pdf,gif,mp4,webm,webp,frames", "size": "201x131", "fps": 5}
    render(Block(), **options)
    before = contents(OUTPUT)
    (OUTPUT / "manifest.json").unlink()
    render(Block(), **options)
    assert contents(OUTPUT) == before


def test_other_line_ends_are_not_an_edit():
    for path in render(Block(), formats="svg,vtt", **SMALL):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    render(Block(words="Other"), formats="svg,vtt", **SMALL)
    assert "Other 1" in (OUTPUT / "block.vtt").read_text()


def test_a_file_that_appears_during_the_render_is_kept(write):
    class Late(Block):
        def draw(self, fig, style):
            update = super().draw(fig, style)
            return lambda x: (0.7 < x < 1 and write("output/late.png", "mine"), update(x))

    with pytest.raises(FigreelError, match=r"late\.png is not in"):
        render(Late(), formats="png,gif", size=200)
    assert contents(OUTPUT) == {"late.png": b"mine"}


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("source", ["output/photo.png", "output/../output/photo.png"])
def test_a_picture_that_the_scene_reads_is_kept(source, force):
    render(Block(), formats="png", name="photo", **SMALL)  # so the manifest records it
    before = contents(OUTPUT)
    with pytest.raises(FigreelError, match=r"photo reads output.photo\.png"):
        render(Photo(source=source), size=200, force=force)
    assert contents(OUTPUT) == before


def test_a_left_over_step_that_the_scene_reads_is_not_removed():
    render(Block(count=3), formats="png", steps=True, **SMALL)

    class Shorter(Block):
        def draw(self, fig, style):
            (OUTPUT / "block-03.png").read_bytes()
            return super().draw(fig, style)

    render(Shorter(count=2), name="block", formats="png", steps=True, **SMALL)
    assert (OUTPUT / "block-03.png").exists()


@pytest.mark.parametrize("held", ["block-02.gif", "block-01.png", "block-03.png", "manifest.json"])
def test_one_file_that_cannot_be_changed_leaves_all_as_they_were(monkeypatch, held):
    render(Block(count=3), formats="png,gif", steps=True, **SMALL)
    before = contents(OUTPUT)

    def refusing(original):
        def call(*paths, **keywords):
            if Path(paths[-1]).name == held:
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[0]))
            return original(*paths, **keywords)

        return call

    monkeypatch.setattr(os, "replace", refusing(os.replace))
    monkeypatch.setattr(os, "unlink", refusing(os.unlink))
    with pytest.raises(FigreelError, match=f"{held}: Access is denied. Nothing was replaced"):
        render(Block(count=2), formats="png,gif,svg", steps=True, **SMALL)
    assert contents(OUTPUT) == before


@pytest.mark.parametrize("last", ["block.png", "manifest.json"])
def test_ctrl_c_right_after_a_move_leaves_all_as_they_were(monkeypatch, last):
    render(Block(), formats="png,gif", **SMALL)
    before, replace = contents(OUTPUT), os.replace

    def interrupted(source, target):
        replace(source, target)
        if Path(target).name == last:
            monkeypatch.setattr(os, "replace", replace)
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        render(Block(count=2), formats="png,gif", **SMALL)
    assert contents(OUTPUT) == before


@pytest.mark.parametrize("name", ["a:b", "why?", "NUL", "com1", "aux.v2", "end.", "end "])
def test_names_that_windows_cannot_store_are_refused(name):
    with pytest.raises(UsageError, match="cannot be a file's name"):
        render(Block(), name=name, formats="png", **SMALL)
    with pytest.raises(UsageError, match="cannot be a file's name"):
        render(type("Named", (Block,), {"name": name})(), formats="png", **SMALL)


@pytest.mark.parametrize("name", ["null", "com10", "v1.2", "two words"])
def test_names_that_only_look_like_those_are_taken(name):
    assert render(Block(), name=name, formats="png", **SMALL) == [OUTPUT / f"{name}.png"]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch, cli):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    write_atomically(Path("~/a.txt"), b"a")
    assert cli("data", "--size", 200, "--out=~/figures").status == 0
    assert cli("deck", "data", "--size", 200, "--out=~/talk.html").status == 0
    assert {"a.txt", "figures/data.png", "talk.html"} <= contents(tmp_path / "home").keys()
    assert not Path("~").exists()
