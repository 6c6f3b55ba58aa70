"""matplotlib's gallery through the Writer: held still, panned, and with artists hidden."""

import numpy as np
from gallery import each_script, figures_of
from support import read_picture

from figreel import Writer


def changes(figure):
    """Yields once per frame. The rests let the caches take hold before each change."""
    yield from range(4)
    for ax in figure.axes:
        if ax.name in ("rectilinear", "polar", "3d"):
            low, high = ax.get_xlim()
            ax.set_xlim(low + (high - low) / 7, high + (high - low) / 7)
    yield from range(4)
    for ax in figure.axes:
        for artist in ax.get_children()[::2]:
            artist.set_visible(False)
    yield from range(2)


def frames_of(script, folder, camera, monkeypatch):
    monkeypatch.setenv("FIGREEL_CAMERA", camera)
    with figures_of(script) as figures:
        for number, figure in enumerate(figures):
            writer = Writer()
            with writer.saving(figure, folder / f"{number}-%d.png", dpi=45):
                for _ in changes(figure):
                    writer.grab_frame()
    return {path.name: read_picture(path, "RGBA") for path in sorted(folder.glob("*.png"))}


def differing(first, second):
    assert first.keys() == second.keys()
    return [name for name in first if not np.array_equal(first[name], second[name])]


@each_script
def test_frames_equal_one_savefig_each(script, tmp_path, monkeypatch):
    fast = frames_of(script, tmp_path / "fast", "auto", monkeypatch)
    # A layout engine's last bits follow memory addresses, so savefig may not repeat itself.
    wrong = set(fast)
    for attempt in range(12):
        plain = frames_of(script, tmp_path / str(attempt), "plain", monkeypatch)
        wrong &= set(differing(fast, plain))
        if not wrong:
            break
    assert not wrong
