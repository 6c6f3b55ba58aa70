"""Whatever goes wrong, the earlier files stay whole and nothing is left behind."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support import WAVE, contents, run_figreel

SMALL = "--size", "200", "-f", "png,gif,mp4,webm,webp,frames"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or limits")


@pytest.fixture
def wave(write, cli, tmp_path):
    """Renders once, lets the test plant a line in `update`, then looks for damage."""
    write("scenes/wave.py", WAVE)
    assert cli("damped-wave", *SMALL).status == 0
    earlier = contents(tmp_path / "output")

    def plant(line, name="DampedWave"):
        code = WAVE.replace("            line.set_y", f"            {line}\n            line.set_y")
        code = code.replace("default=4", "default=9").replace("DampedWave", name)
        write(
            "scenes/wave.py" if name == "DampedWave" else f"scenes/{name}.py",
            "import os, psutil, time" + code,
        )

    yield plant
    assert contents(tmp_path / "output") == earlier


def test_an_exception_shows_the_users_line_and_the_position(wave, tmp_path):
    wave("if 1.3 < damping < 1.9: 1 / 0")
    done = run_figreel("damped-wave", *SMALL, cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "error: damped-wave failed at position 1.61111: ZeroDivisionError: division by zero",
        f"  scenes{os.sep}wave.py:23: if 1.3 < damping < 1.9: 1 / 0",
    ]


def test_an_exception_while_painting_points_at_the_scene(wave, tmp_path):
    wave(r"ax.set_title(r'$\nosuch$' if damping == 2 else '')")
    done = run_figreel("damped-wave", *SMALL, cwd=tmp_path)
    assert done.returncode == 1
    assert "at position 2" in done.stderr
    assert "wave.py:8: class DampedWave" in done.stderr


def test_a_dead_ffmpeg(wave, tmp_path):
    wave("[child.kill() for child in psutil.Process().children() if 1.3 < damping < 1.9]")
    done = run_figreel("damped-wave", *SMALL, cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith("error: ffmpeg stopped")


def test_a_missing_ffmpeg(wave, tmp_path):
    done = run_figreel("damped-wave", *SMALL, cwd=tmp_path, env={"IMAGEIO_FFMPEG_EXE": "nowhere"})
    assert (done.returncode, done.stderr[:26]) == (1, "error: Cannot start ffmpeg")


def test_a_full_disk(wave, cli, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = cli("damped-wave", "--cycles", 9, *SMALL)
    assert result.status == 1
    assert "No space left on device" in result.err
    assert not [child for child in psutil.Process().children() if "ffmpeg" in child.name()]


@posix_only
@pytest.mark.parametrize("format", ["gif", "mp4", "webm", "webp", "png"])
def test_writes_that_the_system_cuts_short(wave, tmp_path, format):
    code = (
        "import resource, figreel.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)); "
        "figreel.cli.main()"
    )
    command = [sys.executable, "-B", "-c", code, "damped-wave", "-f", format, "--size", "500"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr


@posix_only
@pytest.mark.parametrize(
    ("how", "scenes"),
    [(signal.SIGINT, ["damped-wave"]), (signal.SIGTERM, ["damped-wave", "other"])],
)
def test_an_interruption(wave, tmp_path, how, scenes):
    line = (
        "if any('ffmpeg' in child.name() for child in psutil.Process().children()): "
        "open(f'{self.name}.busy', 'w').close(); time.sleep(1)"
    )
    wave(line)
    wave(line, "Other")
    command = [sys.executable, "-m", "figreel", *scenes, *SMALL, "-j", "2"]
    # A shell's background job ignores SIGINT, and a child inherits that. It inherits no handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    finally:
        signal.signal(signal.SIGINT, inherited)
    deadline = time.time() + 60
    while len(list(tmp_path.glob("*.busy"))) < len(scenes) and time.time() < deadline:
        time.sleep(0.05)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(how)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("Interrupted.\n", 130)
    assert children
    _, alive = psutil.wait_procs(children, timeout=10)
    assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
