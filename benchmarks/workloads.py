"""Ordinary pyplot animations that know nothing of figreel.

python benchmarks/workloads.py scrolling figreel out.mp4 --size 1920x1080 --frames 90
"""

import argparse
import sys
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
from matplotlib.animation import FuncAnimation

matplotlib.use("agg")

WORKLOADS = {}
LITTLE_CHANGES = ("sweep", "panels", "cursor")
rng = np.random.default_rng(1)


def workload(function):
    WORKLOADS[function.__name__] = function
    return function


@workload
def scrolling(fig):
    ax = fig.add_subplot(xlabel="time / s", ylabel="signal", ylim=(-2, 2))
    x = np.linspace(0, 400, 40_000)
    ax.plot(x, np.sin(x) + 0.3 * np.sin(7 * x))
    return lambda frame: ax.set_xlim(frame / 10, frame / 10 + 10)


@workload
def scatter(fig):
    start, speed = rng.standard_normal((2, 100_000, 2))
    dots = fig.add_subplot(xlim=(-4, 4), ylim=(-4, 4)).scatter(*start.T, s=2, alpha=0.3)
    return lambda frame: dots.set_offsets(start * np.cos(frame / 30) + speed * np.sin(frame / 30))


@workload
def image(fig):
    y, x = np.mgrid[-3:3:300j, -5:5:500j]
    shown = fig.add_subplot().imshow(x, vmin=-1, vmax=1)
    fig.colorbar(shown)
    return lambda frame: shown.set_data(np.sin(3 * np.hypot(x, y) - frame / 5))


@workload
def bars(fig):
    ax = fig.add_subplot()
    names, rates = [f"team {letter}" for letter in "ABCDEFGHIJ"], rng.random((2, 10))

    def update(frame):
        ax.clear()
        scores = 10 * rates[0] + rates[1] * frame
        order = scores.argsort()
        ax.bar_label(ax.barh([names[i] for i in order], scores[order]), fmt="%.1f")
        ax.set_title(f"week {frame}")

    return update


@workload
def surface(fig):
    y, x = np.mgrid[-3:3:40j, -3:3:40j]
    ax = fig.add_subplot(projection="3d")
    ax.plot_surface(x, y, np.sin(x) * np.cos(y), cmap="viridis")
    return lambda frame: ax.view_init(25, frame)


@workload
def panels(fig):
    x = np.linspace(0, 6, 100)
    lines = [ax.plot(x, np.sin(x))[0] for ax in fig.subplots(4, 4).flat]

    def update(frame):
        for number, line in enumerate(lines):
            line.set_ydata(np.sin(x + frame / 10 + number))

    return update


@workload
def mathtext(fig):
    x = np.linspace(0, 6, 300)
    ax = fig.add_subplot(xlabel=r"$\theta$ / rad", ylabel=r"$f(\theta)$", ylim=(-1.1, 1.1))
    (line,) = ax.plot(x, x)

    def update(frame):
        line.set_ydata(np.sin((1 + frame / 100) * x))
        ax.set_title(rf"$f(\theta) = \sin({1 + frame / 100:.2f}\,\theta)$")

    return update


@workload
def cursor(fig):
    ax = fig.add_subplot(title="a cursor over a map", xlabel="x", ylabel="y")
    y, x = np.mgrid[-3:3:150j, -3:3:150j]
    fig.colorbar(ax.contourf(x, y, np.sin(x * y), 20))
    (dot,) = ax.plot(0, 0, "wo", label="probe")
    ax.legend(loc="upper right")
    return lambda frame: dot.set_data([2 * np.cos(frame / 20)], [2 * np.sin(frame / 20)])


@workload
def layout(fig):
    fig.set_layout_engine("constrained")
    x = np.linspace(0, 6, 100)
    lines = [ax.plot(x, np.sin(x))[0] for ax in fig.subplots(1, 2)]
    return lambda frame: lines[0].set_ydata(np.sin(x + frame / 10))


def build(name, width, height, fps):
    if name == "sweep":
        sys.path.insert(0, str(Path(__file__).with_name("peers")))
        import plain_matplotlib

        return plain_matplotlib.build(width, height, fps)
    import matplotlib.pyplot as plt  # only here, since the peers' sweep does without it

    fig = plt.figure(figsize=(9.6, 9.6 * height / width), dpi=width / 9.6)
    return fig, WORKLOADS[name](fig)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["sweep", *WORKLOADS])
    parser.add_argument("writer", choices=["stock", "figreel"])
    parser.add_argument("path")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=90)
    parser.add_argument("--fps", type=int, default=30)
    args = parser.parse_args()
    if args.writer == "figreel":
        import figreel  # noqa: F401

        writer = "figreel"
    else:
        matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
        writer = "pillow" if args.path.endswith(".gif") else "ffmpeg"
    figure, update = build(args.workload, *map(int, args.size.split("x")), args.fps)
    FuncAnimation(figure, update, frames=args.frames).save(args.path, writer=writer, fps=args.fps)
