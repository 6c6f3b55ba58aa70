"""The usual script: work out each frame's data, clear the axes and draw again.

    python redraw.py race out.mp4
"""

import sys

import imageio_ffmpeg
import matplotlib
import matplotlib.pyplot as plt
import race_data
from matplotlib.animation import FuncAnimation

matplotlib.use("agg")
matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
fig, ax = plt.subplots(figsize=(9.6, 5.4), dpi=1280 / 9.6)
weeks, clouds = race_data.scores(21), race_data.clouds() if sys.argv[1] == "cloud" else None


def race(frame):
    week, share = divmod(frame / 15, 1)
    before, after = weeks[int(week)], weeks[int(week) + 1]
    scores = before + share * (after - before)
    ranks = (1 - share) * before.argsort().argsort() + share * after.argsort().argsort()
    top = ranks.argsort()[-10:]
    ax.clear()
    bars = ax.barh(ranks[top], scores[top], tick_label=race_data.TEAMS[top], color=race_data.COLORS[top])
    ax.bar_label(bars, fmt="%.1f")
    ax.set_title(f"week {week:.0f}")


def cloud(frame):
    step, share = divmod(frame / 30, 1)
    before, after = clouds[int(step)], clouds[int(step) + 1]
    ax.clear()
    ax.scatter(*(before + share * (after - before)).T, s=2, alpha=0.3)
    ax.set(xlim=(-4, 4), ylim=(-4, 4))


update, frames = {"race": (race, 300), "cloud": (cloud, 120)}[sys.argv[1]]
FuncAnimation(fig, update, frames=frames).save(sys.argv[2], writer="ffmpeg", fps=30)
