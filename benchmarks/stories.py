"""Stories against the scripts that people write by hand."""

import os

from timing import HERE, SCRATCH, figreel, header, peak_megabytes, python, race, row


def _story(name, format, *options, style="peers"):
    project = "--project", HERE / "project"
    return figreel(name, *project, "--style", style, "-f", format, "-o", SCRATCH, *options)


def stories():
    """Whole processes. The race lasts 10 s, the cloud 4 s and the sweep 16 s."""
    header("story", "peer", "peer's time", "story's time", "times as fast")
    for name in ("race", "cloud"):
        peer = python(HERE / "peers/redraw.py", name, SCRATCH / "peer.mp4")
        _compare(f"{name}, 720p", "clear and redraw", peer, _story(name, "mp4", "--size", "720p"))
    for format, size, fps in (("mp4", "1920x1080", 30), ("gif", "960x540", 25)):
        look = "--size", size, "--fps", fps
        peer = python(HERE / "peers/plain_matplotlib.py", "blit", SCRATCH / f"peer.{format}", *look)
        _compare(
            f"sweep, {format}", "blit", peer, _story("sweep", format, *look, style="peers-sweep")
        )


def long_story():
    """The race with 1,000 steps, at 720p and 4 fps."""
    command = _story("race", "mp4", "--size", "720p", "--weeks", 1000, "--fps", 4)
    print(f"\nIts largest process peaks at {peak_megabytes(command):.0f} MB.")


def _compare(name, peer_name, peer, ours):
    theirs, own = race([peer, ours], int(os.environ.get("ROUNDS", 3)))
    row(name, peer_name, f"{theirs:.1f} s", f"{own:.1f} s", f"{theirs / own:.1f}")
