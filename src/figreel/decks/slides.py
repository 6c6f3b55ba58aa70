"""A scene as slides: one for a still, and one per step for an animation."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.colors import to_hex

from figreel.errors import FigreelError
from figreel.rendering.batch import Bars, run_all
from figreel.rendering.job import Job
from figreel.rendering.plan import Plan
from figreel.rendering.targets import Part


class Slide(NamedTuple):
    part: int
    """Which of the deck's scenes it belongs to."""
    title: str
    alt_text: str
    caption: str
    picture: Path
    clip: Path | None
    """Leads from the slide before to `picture`."""
    seconds: float
    aspect: float
    ink: str
    background: str


def render_slides(parts: Sequence[Part], folder: Path, bar: Bars | None) -> list[Slide]:
    plans, renders = [Plan.of(*part) for part in parts], []
    for number, plan in enumerate(plans):
        formats = ("png", "mp4") if plan.is_animated else ("png",)
        options = plan.options.but(
            formats=formats, steps=True, at=None, transparent=False, out=folder, name=str(number)
        )
        renders.append(Job(plan.scene, options))
    files = {}
    for render, outcome in run_all(renders, plans[0].options.jobs, bar):
        if isinstance(outcome, FigreelError):
            raise outcome
        files[int(render.name)] = outcome
    return [slide for n, plan in enumerate(plans) for slide in _slides(n, plan, files[n])]


def _slides(part: int, plan: Plan, files: list[Path]) -> Iterator[Slide]:
    pictures, clips = ([f for f in files if f.suffix == suffix] for suffix in (".png", ".mp4"))
    colors = to_hex(plan.style.ink), to_hex(plan.style.background)
    aspect = plan.page.width / plan.page.height
    title, alt_text = str(plan.scene.title), plan.alt_text()
    for step, leg in enumerate(plan.timeline.legs):
        clip = clips[step] if leg.move else None
        seconds = leg.move + leg.hold if clip else 0
        yield Slide(
            part, title, alt_text, leg.caption, pictures[step], clip, seconds, aspect, *colors
        )
