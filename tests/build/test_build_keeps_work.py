import hashlib
import json
from pathlib import Path

import pytest

SCENE = """
from figreel import Scene


class Plot(Scene):
    def draw(self, fig, style):
        fig.text(0.1, 0.5, "{}")
"""
ASSET = "[assets.plot]\nsize = 128\n"
DECK = "[decks.talk]\nfile = 'talk.pptx'\nscenes = ['plot']\nsize = '320x180'\n"
BOTH = pytest.mark.parametrize(
    ("config", "file"), [(ASSET, "output/plot.png"), (DECK, "talk.pptx")], ids=["asset", "deck"]
)


@pytest.fixture
def build(cli, write):
    def build(config, words, *flags):
        write("scenes/plot.py", SCENE.format(words))
        write("figreel.toml", config)
        return cli("build", "-j", 1, *flags)

    return build


@BOTH
@pytest.mark.parametrize("was_built", [True, False])
def test_someones_work_is_kept_unless_forced(build, write, config, file, was_built):
    if was_built:
        build(config, "old")
    path = write(file, "mine")
    refused = build(config, "new")
    assert refused.status != 0
    assert path.name in refused.err
    assert "--force" in refused.err
    assert path.read_bytes() == b"mine"
    assert build(config, "new", "--force").status == 0
    assert path.read_bytes() != b"mine"


@BOTH
def test_the_record_is_enough_without_a_manifest_even_after_a_renaming(build, config, file):
    build(config, "old")
    before = Path(file).read_bytes()
    assert build("[assets.other]\nscene = 'plot'\nsize = 128", "old").status == 0
    Path("output/manifest.json").unlink()
    assert build(config, "new").status == 0
    assert Path(file).read_bytes() != before


@BOTH
def test_identical_files_need_no_record(build, config, file):
    build(config, "old")
    Path("figreel-build.json").unlink()
    Path("output/manifest.json").unlink(missing_ok=True)
    assert build(config, "old").status == 0


def test_one_recorded_file_does_not_give_away_its_neighbour(build, write):
    build(ASSET, "old")
    Path("output/manifest.json").unlink()
    drawing = write("output/plot.svg", "mine")
    refused = build(ASSET + "formats = ['png', 'svg']", "new")
    assert "plot.svg is not a file that this build made" in refused.err
    assert drawing.read_text() == "mine"
    assert build(ASSET, "new").status == 0


@BOTH
def test_outputs_in_a_record_from_figreel_0_1_are_figreels_own(build, write, config, file):
    content = b"made\r\nearlier"
    write(file, "").write_bytes(content)
    stamp = {"recipe": [], "scenes": {}, "styles": {}, "libraries": {}, "inputs": {}}
    stamp["outputs"] = {file: hashlib.sha256(content).hexdigest()}
    stamps = {"plot" if config == ASSET else "talk": stamp}
    write("figreel-build.json", json.dumps({"figreel_build": 1, "stamps": stamps}))
    assert build(config, "new").status == 0
    assert Path(file).read_bytes() != content
