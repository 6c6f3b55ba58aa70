"""Running several jobs, in as many processes as is worth it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from figreel.authoring.scene import AnimatedScene
from figreel.errors import FigreelError
from figreel.rendering.clips import Progress
from figreel.rendering.format_table import for_stills
from figreel.rendering.job import Job
from figreel.rendering.targets import Part
from figreel.rendering.workers.pool import jobs_for, share

Bars = Callable[[str], Progress]
"""Makes a progress bar for the scene of that name."""


def with_fitting_formats(parts: Sequence[Part]) -> list[Part]:
    """Beside an animation, a still takes only the formats that it can, or else is left out."""
    if not any(isinstance(scene, AnimatedScene) for scene, _ in parts):
        return list(parts)
    fitted = []
    for scene, options in parts:
        if isinstance(scene, AnimatedScene) or not options.formats:
            fitted.append((scene, options))
        elif formats := for_stills(options.formats):
            fitted.append((scene, options.but(formats=formats)))
    return fitted


def run_all(
    jobs: Sequence[Job], processes: int | None, bars: Bars | None = None
) -> Iterator[tuple[Job, list[Path] | FigreelError]]:
    """Each job with its files or its error. `bars` follow those done in this process."""
    processes = processes or jobs_for([job.frame_count > 0 for job in jobs])
    for job in jobs:
        job.may_start_workers = processes == 1 or len(jobs) == 1
    longest_first = sorted(jobs, key=lambda job: -job.frame_count)
    here = partial(_run_with_bar, bars) if bars else None
    return share(Job.run, longest_first, processes, here)


def _run_with_bar(bars: Bars, job: Job) -> list[Path]:
    return job.run(bars(job.plan.scene.name))
