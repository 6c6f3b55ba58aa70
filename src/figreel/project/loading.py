"""Finding scenes and styles in the user's folder, then among the bundled ones."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from figreel._support.tracing import untraced
from figreel.authoring.import_effects import changes_of
from figreel.authoring.names import kebab_case
from figreel.authoring.options import DEFAULT_STYLE
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.authoring.story import Story
from figreel.authoring.style import Style
from figreel.errors import FigreelError, UsageError, blame, short_path, unknown
from figreel.project.discovery import (
    BUNDLED,
    is_public,
    project_root,
    scene_files,
    scene_index,
    style_files,
    style_name,
    unparsable_files,
)
from figreel.project.mounting import import_file
from figreel.project.script_files import is_script, seems_to_plot

__all__ = ["DEFAULT_STYLE", "Catalogue", "Project", "load_scene", "load_style"]

# The style files that are being imported, innermost last, each with its project.
_loading: ContextVar[tuple[tuple["Project", Path], ...]] = ContextVar("loading", default=())


@dataclass
class Catalogue:
    """The scenes that loaded, and an error for each file that did not."""

    scenes: dict[str, type[Scene]] = field(default_factory=dict)
    broken: list[FigreelError] = field(default_factory=list)


class Project:
    """A folder with `scenes/` and `styles/`. Its names shadow the bundled ones."""

    def __init__(self, root: str | Path | None = None) -> None:
        self.root = project_root(root)
        self.roots = list(dict.fromkeys([self.root, BUNDLED]))

    def scene(
        self, name: str, assets: Iterable[str] = (), commands: Iterable[str] = ()
    ) -> type[Scene]:
        """One scene. Only files that could define it are imported, so others cannot break it.

        `assets` and `commands` are used only in the message for an unknown name.
        """
        for root in self.roots:
            with untraced():
                candidates = scene_index(root).get(name) or unparsable_files(root, name)
            found = self._catalogue(root, candidates)
            if found.broken:
                raise found.broken[0]
            if name in found.scenes:
                return found.scenes[name]
        everything = self.catalogue()
        if name in everything.scenes:
            return everything.scenes[name]
        error = unknown("scene", name, [*everything.scenes, *assets], commands)
        for script in self.scripts():
            if name in (script.stem, kebab_case(script.stem)):
                error = UsageError(f"{name} is a script, so give its path: {short_path(script)}")
        if everything.broken:
            failures = "\n".join(map(str, everything.broken))
            raise UsageError(f"{error} It may be in a file that failed to load:\n{failures}")
        raise error

    def defines(self, name: str) -> bool:
        """Whether the project itself has this scene, or a broken file that seems to hold it."""
        likely = scene_index(self.root).get(name) or unparsable_files(self.root, name)
        if self._catalogue(self.root, likely).broken:
            return True
        return name in self._catalogue(self.root, scene_files(self.root)).scenes

    def scene_names(self) -> set[str]:
        """Every name that a scene might have, without importing any."""
        with untraced():
            return {name for root in self.roots for name in scene_index(root)}

    def catalogue(self, *, own: bool = False) -> Catalogue:
        """Every scene, and the files that failed. `own` leaves out the bundled, if any remain."""
        merged = Catalogue()
        for root in self.roots:
            found = self._catalogue(root, scene_files(root))
            merged.scenes |= {n: s for n, s in found.scenes.items() if n not in merged.scenes}
            merged.broken += found.broken
            if own and (merged.scenes or merged.broken):
                break
        return merged

    def scripts(self) -> list[Path]:
        """The plotting scripts that lie in `scenes/`. Looking for scenes never runs them."""
        files = scene_files(self.root)
        return [file for file in files if is_script(file, self.root) and seems_to_plot(file)]

    def style_files(self) -> dict[str, Path]:
        # A style may derive from the bundled one that it shadows.
        busy = {file for _, file in _loading.get()}
        with untraced():
            files = [file for root in reversed(self.roots) for file in style_files(root)]
        return {style_name(file): file for file in files if file not in busy}

    def style(self, name: str | Path) -> Style:
        """The style of that name, or one made from the .mplstyle file at that path."""
        files = self.style_files()
        file = files.get(str(name).replace("_", "-"), self.root / name)
        if not (file in files.values() or (file.suffix == ".mplstyle" and file.is_file())):
            raise unknown("style", str(name), files)
        token = _loading.set((*_loading.get(), (self, file)))
        registered = {}
        try:
            with blame(f"The style {name}"):
                if file.suffix == ".mplstyle":
                    style: object = self.style(DEFAULT_STYLE).with_mplstyle(file)
                else:
                    module = import_file(file.parents[1], file)
                    style = getattr(module, "style", None)
                    registered = changes_of(module.__name__)
        finally:
            _loading.reset(token)
        if not isinstance(style, Style):
            raise UsageError(f"{short_path(file)} must set `style` to a Style.")
        fonts = tuple(file.parent / font for font in style.font_files)
        return style.derive(
            name=style_name(file), font=fonts, registered=style.registered | registered
        )

    def _catalogue(self, root: Path, files: Iterable[Path]) -> Catalogue:
        found = Catalogue()
        homes: dict[str, Path] = {}
        for file in files:
            if root == self.root and is_script(file, root):
                continue
            try:
                for scene in _scenes_in(root, file):
                    if found.scenes.setdefault(scene.name, scene) is not scene:
                        other = short_path(homes[scene.name])
                        raise UsageError(f"the scene '{scene.name}' is also in {other}.")
                    homes[scene.name] = file
            except UsageError as error:
                named = error if error.has_location else UsageError(f"{short_path(file)}: {error}")
                found.broken.append(named)
            except FigreelError as error:
                found.broken.append(error)
        return found


def load_scene(name: str, *, project: str | Path | None = None) -> type[Scene]:
    """The scene class of that name, from the project or else from the bundled scenes.

    Args:
        name: The scene's name, as `figreel list` shows it.
        project: The project's folder. By default, the current one.

    Example:
        DegreeSweep = load_scene("degree-sweep")
        render(DegreeSweep(seed=5))
    """
    return Project(project).scene(name)


def load_style(name: str | Path, *, project: str | Path | None = None) -> Style:
    """The style of that name, or one made from the .mplstyle file at that path.

    Args:
        name: The style's name, as `figreel list` shows it, or the path of an .mplstyle file.
        project: The project's folder. By default, the current one.

    Example:
        style = load_style("dark").derive(accent="gold")
    """
    if project is None and _loading.get():  # called by a style file, which means its own project
        return _loading.get()[-1][0].style(name)
    return Project(project).style(name)


def _scenes_in(root: Path, file: Path) -> Iterator[type[Scene]]:
    with blame(f"Importing {short_path(file)}"):
        module = import_file(root, file)
    for name, value in vars(module).items():
        is_scene = isinstance(value, type) and issubclass(value, Scene)
        is_own = is_scene and value.__module__ == module.__name__ and is_public(name)
        if is_own and value.draw not in (Scene.draw, AnimatedScene.draw, Story.draw):
            yield value
