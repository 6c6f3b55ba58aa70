"""Which waivers apply to a scene, and which findings they accept."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from figreel.authoring.scene import Scene, member
from figreel.authoring.waivers import Waiver
from figreel.checks.lint.findings import Finding, on_one_line
from figreel.errors import blame
from figreel.rendering.scripts.scene import ScriptScene


def own_waivers(scene: Scene) -> list[Waiver]:
    with blame(scene.name, type(scene)):
        method = member(scene, "lint_waivers")
        waivers = method() if callable(method) else None
        if not isinstance(waivers, Sequence) or not all(isinstance(w, Waiver) for w in waivers):
            raise TypeError("lint_waivers must be a method that returns a list of Waiver")
        return list(waivers)


def is_meant(subject: str, scene: Scene, names: Collection[str], root: Path) -> bool:
    """Whether a waiver of `figreel.toml` means this scene, which also goes by `names`."""
    if subject == scene.name or subject in names:
        return True
    if not isinstance(scene, ScriptScene):
        return False
    is_its_script = (root / subject).resolve() == scene.origin.request.path.resolve()
    return is_its_script or bool(re.fullmatch(re.escape(subject) + r"-\d+", scene.name))


def accepts(waiver: Waiver, finding: Finding) -> bool:
    wanted = on_one_line(waiver.text)
    return waiver.rule == finding.rule and any(wanted in text for text in finding.texts)
