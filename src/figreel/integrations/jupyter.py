"""How scenes and animations are shown in a notebook."""

import base64
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.animation import TimedAnimation

from figreel._support.temporary import temporary_folder
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.errors import UsageError
from figreel.frames.internals.accessors import interval_of
from figreel.rendering.job import Job
from figreel.rendering.options import Options
from figreel.rendering.writer.writer import Writer


def mime_bundle(scene: Scene) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture, and for an animation a video that front ends prefer to it."""
    formats = ("png", "mp4") if isinstance(scene, AnimatedScene) else ("png",)
    with temporary_folder() as folder:
        paths = Job(scene, Options.of({"formats": formats, "out": folder})).run()
        content = {path.suffix: base64.b64encode(path.read_bytes()).decode() for path in paths}
    alt = scene.alt_text()
    bundle = {"text/plain": repr(scene), "image/png": content[".png"]}
    if ".mp4" in content:
        bundle["text/html"] = _video_element(content[".mp4"], alt)
    return bundle, {"image/png": {"width": 700, "alt": alt}}


def show(
    animation: TimedAnimation,
    *,
    fps: float | None = None,
    dpi: float | None = None,
    alt: str = "An animation",
) -> None:
    """Show a matplotlib animation in a notebook, as a video with every frame.

    matplotlib's own players stop at 20 MB. This closes the animation's figure in pyplot, so that
    the notebook does not show it again as a still.

    Args:
        animation: Such as a `FuncAnimation`.
        fps: Frames per second. By default, the animation's own rate.
        dpi: Pixels per inch. By default, the figure's.
        alt: What the video shows, for someone who cannot see it.

    Example:
        figreel.show(FuncAnimation(fig, update, frames=2000, interval=20))
    """
    if not isinstance(animation, TimedAnimation):
        raise UsageError(f"Expected an animation such as a FuncAnimation, not {animation!r:.60}.")
    try:
        from IPython.display import display
    except ImportError:
        raise UsageError(
            'show works in a notebook. Elsewhere, use animation.save(path, writer="figreel").'
        ) from None
    import matplotlib.pyplot as plt

    rate = 1000 / max(interval_of(animation), 1) if fps is None else fps
    writer = Writer(rate, codec="h264", bitrate=-1, extra_args=[])
    with temporary_folder() as folder:
        path = Path(folder, "animation.mp4")
        animation.save(path, writer=writer, dpi=dpi or "figure")  # type: ignore[arg-type]
        video = base64.b64encode(path.read_bytes()).decode()
    plt.close(writer.fig)
    display({"text/html": _video_element(video, alt), "text/plain": alt}, raw=True)  # type: ignore[no-untyped-call]


def _video_element(mp4_in_base64: str, alt: str) -> str:
    return (
        f'<video controls autoplay loop muted width="700" style="max-width: 100%" '
        f'aria-label="{escape(alt)}" src="data:video/mp4;base64,{mp4_in_base64}"></video>'
    )
