"""What `approve`, `check` and `lint` work through, and the baseline of each."""

import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from figreel.authoring.options import Use, option_names
from figreel.authoring.parameters import spell
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.checks import regression
from figreel.cli.scene_command import Made, Request
from figreel.cli.script_names import baseline_name
from figreel.errors import FigreelError
from figreel.project.loading import Project
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.targets import ScriptTarget, Target
from figreel.rendering.workers.pool import jobs_for, share

T = TypeVar("T")

_PICTURE_OPTIONS = option_names(used_in=Use.BASELINES)
SHARED_OPTIONS = (*_PICTURE_OPTIONS, "name", "jobs")


class CheckJob(NamedTuple):
    scene: Scene
    options: Options
    baseline: Path


def run_each(
    request: Request, scenes: list[Made], work: Callable[[CheckJob], T]
) -> Iterator[tuple[CheckJob, T]]:
    jobs = [CheckJob(made.scene, made.options, _baseline(request, made)) for made in scenes]
    asked = OPTIONS["jobs"].convert(request.options.get("jobs"))
    processes = asked or jobs_for([isinstance(job.scene, AnimatedScene) for job in jobs])
    for job, outcome in share(work, jobs, processes):
        if isinstance(outcome, FigreelError):
            request.broken.append(outcome)
        else:
            yield job, outcome


def _baseline(request: Request, made: Made) -> Path:
    number = ""
    if isinstance(made.target, ScriptTarget):
        options = made.target.with_options(request.options)
        number = made.scene.name.removeprefix(made.target.file_name(options))
    return regression.baseline_path(_folder(request), _name(request, made.target, number))


def _folder(request: Request) -> Path:
    return request.config.root / "tests" / "baselines"


def former_baselines(request: Request, scenes: list[Made]) -> list[Path]:
    """The baselines of figures that the scripts no longer make."""
    scripts = [made.target for made in scenes if isinstance(made.target, ScriptTarget)]
    if not scripts or "figure" in request.flags or "name" in request.options:
        return []
    current = {_baseline(request, made) for made in scenes}
    others = {*request.config.assets, *Project(request.config.root).scene_names()}
    others -= {script.name for script in scripts}
    former = []
    for path in sorted(set(_folder(request).glob("*.zip")) - current):
        numbers = ["", *re.findall(r"-\d+", path.stem)]
        names = {_name(request, script, number) for script in scripts for number in numbers}
        if path.stem in names and path.stem.partition("--")[0] not in others:
            former.append(path)
    return former


def _name(request: Request, target: Target, number: str) -> str:
    """Flags make a variant with a baseline of its own, so that none replaces the plain one.

    `number` is what follows the name of a script for one of its figures, such as "-2".
    """
    if "name" in request.options:
        return f"{request.options['name']}{number}"
    given = {key: value for key, value in request.flags.items() if key in target.fields}
    if isinstance(target, ScriptTarget):
        given.pop("figure", None)
    for key in request.options.keys() & _PICTURE_OPTIONS:
        # A field of the same name must not share the option's baseline.
        given[f"figreel.{key}" if key in target.fields else key] = request.options[key]
    wanted = "".join(f"--{key}={spell(value)}" for key, value in sorted(given.items()))
    safe = re.sub(r"[^\w=.,-]", "_", wanted)[:100]
    # A checksum keeps apart two names that differ only in what was replaced or cut off.
    name = baseline_name(target, request.config.root) + number
    return name + (safe if safe == wanted else f"{safe}-{zlib.crc32(wanted.encode()):08x}")
