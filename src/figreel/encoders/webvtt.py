"""Captions as a WebVTT file."""

from collections.abc import Iterable
from html import escape


def webvtt_bytes(captions: Iterable[tuple[float, float, str]]) -> bytes:
    """From each caption's start and end in seconds, and its text."""
    blocks = ["WEBVTT"]
    for start, end, text in captions:
        # An empty line would end the caption, and markup or "-->" would be obeyed.
        lines = [escape(line, quote=False) for line in text.splitlines() if line.strip()]
        if lines:
            blocks.append("\n".join([f"{_stamp(start)} --> {_stamp(end)}", *lines]))
    return ("\n\n".join(blocks) + "\n").encode()


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
