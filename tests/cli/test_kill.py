"""What a killed run leaves, and who clears it."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil
import pytest
from support import WAVE

from figreel._support.temporary import is_running, remove_abandoned

# Layout visits these positions too, but before ffmpeg starts.
STALL = """            import psutil, time
            if damping > 0.5 and any("ffmpeg" in c.name() for c in psutil.Process().children()):
                from figreel._support.temporary import temporary_folder
                folder = temporary_folder()
                open(f"{self.name}.busy", "w").close()
                time.sleep(600)
            line.set_y"""


def wait_until(is_done):
    deadline = time.time() + 60
    while not is_done():
        assert time.time() < deadline
        time.sleep(0.05)


@pytest.fixture
def stalled(write, tmp_path, monkeypatch):
    """A run that is stuck in mid-clip, in both its processes, and all of its children."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    for name in ("One", "Two"):
        code = WAVE.replace("            line.set_y", STALL).replace("DampedWave", name)
        write(f"scenes/{name.lower()}.py", code)
    command = [sys.executable, "-m", "figreel", "one", "two", "-j2", "--size=200", "-fmp4,frames"]
    process = psutil.Popen(
        command, env=os.environ | {"TMPDIR": str(scratch)}, stderr=subprocess.DEVNULL
    )
    children = []
    try:
        wait_until(lambda: len(list(tmp_path.glob("*.busy"))) == 2)
        children = process.children(recursive=True)
        yield process, children
    finally:
        for each in (process, *children):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def test_children_end_and_the_next_run_clears_up_but_not_before(stalled, cli, tmp_path):
    process, children = stalled
    assert sum("ffmpeg" in child.name() for child in children) == 2
    live = set(tmp_path.rglob(".figreel-*"))
    assert {"scratch", "one-frames", "two-frames"} <= {path.parent.name for path in live}
    assert cli("data", "--size", 200).status == 0
    assert live <= set(tmp_path.rglob(".figreel-*"))

    process.kill()
    wait_until(lambda: not any(is_running(each.pid) for each in (process, *children)))
    assert cli("data", "--size", 200).status == 0
    assert not list(tmp_path.rglob(".figreel-*"))


def test_files_of_another_machine_and_of_the_user_stay(write, tmp_path):
    kept = [write(name, "") for name in (".figreel-00000000-99999999-ab.tmp", ".figreel-mine.tmp")]
    remove_abandoned(tmp_path)
    assert all(path.exists() for path in kept)
