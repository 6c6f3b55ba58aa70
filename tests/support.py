"""Scenes and helpers that several test modules use."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import imageio.v2 as iio
import numpy as np
from PIL import Image

from figreel import AnimatedScene, Step, Timeline, load_scene, param

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests" / "data"
AWKWARD = """a < b & "c" 'd' $5 $6 αβγ Привет </script> -->"""

WAVE = '''
import numpy as np
from matplotlib.figure import Figure

from figreel import AnimatedScene, Style, Timeline, Update, param


class DampedWave(AnimatedScene):
    """A wave dies away faster as the damping grows."""

    cycles: int = param(default=4, help="periods shown")

    @property
    def timeline(self) -> Timeline:
        return Timeline.steps([0.0, 0.5, 2.0], hold=0.2, move=0.2)

    def draw(self, fig: Figure, style: Style) -> Update:
        x = np.linspace(0, 1, 400)
        ax = fig.add_subplot(ylim=(-1, 1), xlabel="time / s")
        (line,) = ax.plot(x, x, color=style.accent)

        def update(damping: float) -> None:
            line.set_ydata(np.exp(-damping * x) * np.cos(2 * np.pi * self.cycles * x))

        return update
'''


class Block(AnimatedScene):
    """A block of the accent colour slides to the right."""

    count: int = 3
    words: str = param(default="")

    @property
    def title(self):
        return self.words or "Block"

    @property
    def timeline(self):
        steps = [Step(n, caption=f"{self.words or 'Step'} {n + 1}") for n in range(self.count)]
        return Timeline.steps(steps, hold=0.2, move=0.3)

    def alt_text(self):
        return self.words or super().alt_text()

    def draw(self, fig, style):
        ax = fig.add_subplot(xlim=(0, self.count), ylim=(0, 1), xlabel="place")
        ax.grid(False)
        (block,) = ax.bar(0.5, 1, width=1, color=style.accent)
        return block.set_x


def run_figreel(*words, cwd, env=None, **options):
    command = [sys.executable, "-m", "figreel", *map(str, words)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", **options
    )


def lesson_module(name):
    return importlib.import_module(f".{name}", load_scene("data").__module__.rpartition(".")[0])


def read_video(path):
    """Each frame as RGB, and the metadata."""
    with iio.get_reader(
        path, output_params=["-sws_flags", "accurate_rnd+full_chroma_int"]
    ) as reader:
        return [np.asarray(frame) for frame in reader], reader.get_meta_data()


def read_animation(path, mode="RGB"):
    """Each picture of a GIF or WebP, and its milliseconds."""
    pictures, durations = [], []
    with Image.open(path) as image:
        for number in range(image.n_frames):
            image.seek(number)
            pictures.append(np.asarray(image.convert(mode)))
            durations.append(image.info["duration"])
    return pictures, durations


def read_picture(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))


def psnr(first, second):
    return 10 * np.log10(255**2 / max(np.mean((first.astype(float) - second) ** 2), 1e-9))


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }
