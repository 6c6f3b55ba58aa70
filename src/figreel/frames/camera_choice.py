"""Choosing the fastest camera that is safe with this matplotlib."""

import os

from matplotlib.figure import Figure

from figreel.errors import UsageError
from figreel.frames.camera import Camera
from figreel.frames.internals.expected import internals_are_as_expected


def camera_for(figure: Figure, dpi: float) -> Camera:
    """The recording camera, unless it is unsafe or FIGREEL_CAMERA is "plain"."""
    if _is_plain_requested() or not internals_are_as_expected():
        return Camera(figure, dpi)
    # Imported only now, because it uses matplotlib's private names.
    from figreel.frames.recording_camera import RecordingCamera

    return RecordingCamera(figure, dpi)


def _is_plain_requested() -> bool:
    choice = os.environ.get("FIGREEL_CAMERA") or "auto"
    if choice not in ("auto", "plain"):
        raise UsageError(f"FIGREEL_CAMERA must be 'auto' or 'plain', not {choice!r}.")
    return choice == "plain"
