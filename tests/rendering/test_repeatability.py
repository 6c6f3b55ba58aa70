import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from support import WAVE, Block, contents, read_picture, run_figreel

from figreel import render
from figreel._support.files import sha256

FORMATS = "png,svg,pdf,gif,mp4,webm,webp,sheet,frames"
SMALL = "--size", "480", "--fps", "4", "--max-degree", "6"
HOSTILE_RC = """
font.size: 30
font.family: serif
lines.linewidth: 9
savefig.bbox: tight
savefig.dpi: 17
savefig.transparent: True
figure.autolayout: True
svg.hashsalt: other
svg.fonttype: none
pdf.compression: 0
path.simplify: False
text.hinting: none
timezone: Asia/Tokyo
date.epoch: 0000-12-31T00:00:00
axes.formatter.use_locale: True
"""


def test_same_bytes_in_a_hostile_setting(tmp_path, write):
    readings = "when,level\n" + "".join(
        f"2026-03-{day:02} 12:00,{day * day % 7}\n" for day in range(1, 21)
    )
    for folder in ("calm", "hostile é"):
        write(f"{folder}/a.csv", readings)
    write("hostile é/matplotlibrc", HOSTILE_RC)
    words = "degree-sweep", "--data", "a.csv", *SMALL, "-f"
    assert run_figreel(*words, FORMATS, "-j", 1, cwd=tmp_path / "calm").returncode == 0

    hostile = {
        "TZ": "Pacific/Auckland",
        "LC_ALL": "C",
        "PYTHONHASHSEED": "7",
        "MPLBACKEND": "inline",
        "SOURCE_DATE_EPOCH": "99",
    }
    this, backwards = psutil.Process(), ",".join(reversed(FORMATS.split(",")))
    cores = this.cpu_affinity() if hasattr(this, "cpu_affinity") else None
    try:
        if cores:
            this.cpu_affinity(cores[:1])
        done = run_figreel(
            "data", *words, backwards, "-j", 2, cwd=tmp_path / "hostile é", env=hostile
        )
    finally:
        if cores:
            this.cpu_affinity(cores)
    assert done.returncode == 0, done.stderr
    calm, other = contents(tmp_path / "calm/output"), contents(tmp_path / "hostile é/output")
    entries = [json.loads(files.pop("manifest.json"))["files"] for files in (calm, other)]
    assert len(calm) > 30
    assert [name for name in calm if calm[name] != other[name]] == []
    assert entries[0].items() <= entries[1].items()


def test_a_format_does_not_depend_on_the_others():
    together = render(Block(), formats=FORMATS, size=240, fps=6, out="together")
    for format in FORMATS.split(","):
        for path in render(Block(), formats=format, size=240, fps=6, out=format):
            (twin,) = (other for other in together if other.parts[1:] == path.parts[1:])
            assert twin.read_bytes() == path.read_bytes()


SLOW_WAVE = WAVE.replace("hold=0.2, move=0.2", "hold=0.2, move=1").replace(
    "            line.set_ydata(",
    """            import multiprocessing, os, time
            open(f"drawn-by-{os.getpid()}", "w").close()
            waits = os.environ["WAIT"] and 0 < damping < 0.5 and damping != 0.25
            if waits and not multiprocessing.parent_process():
                time.sleep(0.3 * (sum(n.startswith("drawn") for n in os.listdir()) < 2) + 0.05)
            line.set_ydata(""",
)


@pytest.mark.parametrize("noise", ["0", "__import__('os').urandom(4).hex()"])
def test_workers_change_no_byte_and_cause_no_flicker(tmp_path, write, noise):
    write(
        "scenes/wave.py",
        SLOW_WAVE.replace(
            "        (line,) =",
            f"        fig.text(0, 0, str({noise}), size=20, color='red')\n        (line,) =",
        ),
    )
    words = "damped-wave", "-f", "gif,mp4,frames", "--size", 320
    run_figreel(*words, "-j", 1, "-o", "one", cwd=tmp_path, env={"WAIT": ""})
    next(tmp_path.glob("drawn-by-*")).unlink()
    done = run_figreel(*words, "-j", 2, "-o", "two", cwd=tmp_path, env={"WAIT": "yes"})
    assert (done.returncode, done.stderr) == (0, "")
    assert len(list(tmp_path.glob("drawn-by-*"))) == 2
    corners = [read_picture(path)[-10:, :80] for path in tmp_path.glob("two/*-frames/*")]
    assert all(np.array_equal(corner, corners[0]) for corner in corners)
    assert (contents(tmp_path / "one") == contents(tmp_path / "two")) == (noise == "0")


def test_renders_into_one_folder_at_once_leave_a_true_manifest(tmp_path, write):
    write("scenes/wave.py", WAVE)

    def keep_rendering(cycles):
        code = (
            f"import figreel\nfor n in range(12): "
            f"figreel.render(figreel.load_scene('damped-wave')(cycles={cycles}), "
            f"formats='png', size=128, name='{cycles}-%d' % n if n % 2 else 'shared')"
        )
        return subprocess.run([sys.executable, "-W", "ignore", "-c", code], cwd=tmp_path).returncode

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(keep_rendering, (1, 2, 3))) == [0, 0, 0]
    recorded = json.loads((tmp_path / "output/manifest.json").read_bytes())["files"]
    on_disk = {
        p.name: sha256(p) for p in (tmp_path / "output").iterdir() if p.name != "manifest.json"
    }
    assert len(on_disk) == 19
    assert {name: entry["sha256"] for name, entry in recorded.items()} == on_disk
