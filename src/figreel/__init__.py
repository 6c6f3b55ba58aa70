"""Repeatable stills, clips, decks and visual tests from matplotlib scenes.

Names load on first use: the command line must choose a backend before matplotlib is imported,
and the pytest plugin must cost nothing in projects that never draw.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from figreel._support.version import __version__ as __version__
from figreel.integrations.writer_registration import register_writer

if TYPE_CHECKING:
    from figreel.authoring.figure import after_layout, is_wide, panels
    from figreel.authoring.motion import highlight, motion
    from figreel.authoring.parameters import param
    from figreel.authoring.scene import AnimatedScene, Scene, Update
    from figreel.authoring.story import Steps, Story
    from figreel.authoring.style import Style
    from figreel.authoring.timeline import Step, Timeline, progress
    from figreel.authoring.waivers import Waiver
    from figreel.decks.deck import deck
    from figreel.errors import FigreelError, SceneError, UsageError
    from figreel.integrations.jupyter import show
    from figreel.project.loading import load_scene, load_style
    from figreel.rendering.render import render
    from figreel.rendering.writer.writer import Writer

__all__ = [
    "AnimatedScene",
    "FigreelError",
    "Scene",
    "SceneError",
    "Step",
    "Steps",
    "Story",
    "Style",
    "Timeline",
    "Update",
    "UsageError",
    "Waiver",
    "Writer",
    "after_layout",
    "deck",
    "highlight",
    "is_wide",
    "load_scene",
    "load_style",
    "motion",
    "panels",
    "param",
    "progress",
    "render",
    "show",
]

_NAMES_BY_MODULE = {
    "authoring.figure": ("after_layout", "is_wide", "panels"),
    "authoring.motion": ("highlight", "motion"),
    "authoring.story": ("Steps", "Story"),
    "authoring.parameters": ("param",),
    "project.loading": ("load_scene", "load_style"),
    "authoring.scene": ("AnimatedScene", "Scene", "Update"),
    "authoring.style": ("Style",),
    "authoring.timeline": ("Step", "Timeline", "progress"),
    "authoring.waivers": ("Waiver",),
    "errors": ("FigreelError", "SceneError", "UsageError"),
    "integrations.jupyter": ("show",),
    "decks.deck": ("deck",),
    "rendering.render": ("render",),
    "rendering.writer.writer": ("Writer",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("data", "layout"):
            return import_module(f"figreel.{name}")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"figreel.{module}"), name)
        raise AttributeError(f"module 'figreel' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


register_writer()
