"""Timing whole processes. Rivals take turns, so that noise falls on all of them alike."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
_scratch = tempfile.TemporaryDirectory(prefix="figreel-benchmark-")
SCRATCH = Path(_scratch.name)

IMPORT_PYPLOT = [sys.executable, "-c", "import matplotlib.pyplot"]
# Users run with cached bytecode.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def python(*words):
    return [sys.executable, *map(str, words)]


def figreel(*words):
    return python("-m", "figreel", *words)


def start(command, cwd=ROOT, **options):
    return subprocess.Popen(command, cwd=cwd, env=_ENVIRONMENT, text=True, **options)


def seconds(command, cwd=ROOT):
    begun = time.perf_counter()
    process = start(command, cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    said, _ = process.communicate()
    if process.returncode:
        raise SystemExit(f"{command} failed:\n{said}")
    return time.perf_counter() - begun


def race(commands, rounds=3, cwd=ROOT):
    """The median time of each command."""
    times = [[seconds(command, cwd) for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def peak_megabytes(command, cwd=ROOT):
    """Of the largest process, ffmpeg and workers included. Polling slows it, so it is not timed."""
    process = start(command, cwd, stdout=subprocess.DEVNULL)
    parent, peak = psutil.Process(process.pid), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, *(each.memory_info().rss for each in family))
        time.sleep(0.01)
    return peak / 1e6


def kilobytes(path):
    return f"{Path(path).stat().st_size / 1000:,.0f} kB"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
