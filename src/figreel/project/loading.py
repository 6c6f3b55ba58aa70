"""Finding scenes and styles in the user's folder, then among the bundled ones."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from figreel._support.tracing import untraced
from figreel.authoring.import_effects import changes_of
from figreel.authoring.scene import AnimatedScene, Scene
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
)
from figreel.project.mounting import import_file

DEFAULT_STYLE = "lesson"

_loading: ContextVar[tuple[tuple["Project", Path], ...]] = ContextVar("loading", default=())


@dataclass
class Catalogue:
    scenes: dict[str, type[Scene]] = field(default_factory=dict)
    broken: list[FigreelError] = field(default_factory=list)


class Project:
    """A folder with `scenes/` and `styles/`. Its names shadow the bundled ones."""

    def __init__(self, root: str | Path | None = None) -> None:
        self.root = project_root(root)
        self.roots = list(dict.fromkeys([self.root, BUNDLED]))

    def scene(self, name: str, also: Iterable[str] = ()) -> type[Scene]:
        """One scene. Only files that could define it are imported, so others cannot break it.

        `also` are more names to suggest for a misspelt one.
        """
        for root in self.roots:
            with untraced():
                candidates = scene_index(root).get(name, [])
            found = self._catalogue(root, candidates)
            if found.broken:
                raise found.broken[0]
            if name in found.scenes:
                return found.scenes[name]
        everything = self.catalogue()
        if name in everything.scenes:
            return everything.scenes[name]
        raise unknown("scene", name, [*everything.scenes, *also])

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

    def style_files(self) -> dict[str, Path]:
        # A style may derive from the bundled one that it shadows.
        busy = {file for _, file in _loading.get()}
        with untraced():
            files = [file for root in reversed(self.roots) for file in style_files(root)]
        return {style_name(file): file for file in files if file not in busy}

    def style(self, name: str | Path) -> Style:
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
            try:
                for scene in _scenes_in(root, file):
                    if found.scenes.setdefault(scene.name, scene) is not scene:
                        other = short_path(homes[scene.name])
                        raise UsageError(f"the scene '{scene.name}' is also in {other}.")
                    homes[scene.name] = file
            except UsageError as error:
                found.broken.append(UsageError(f"{short_path(file)}: {error}"))
            except FigreelError as error:
                found.broken.append(error)
        return found


def load_scene(name: str, *, project: str | Path | None = None) -> type[Scene]:
    """The scene class of that name, from the project (by default the current folder) or bundled."""
    return Project(project).scene(name)


def load_style(name: str | Path, *, project: str | Path | None = None) -> Style:
    """The style of that name, or one made from the .mplstyle file at that path."""
    if project is None and _loading.get():  # called by a style file, which means its own project
        return _loading.get()[-1][0].style(name)
    return Project(project).style(name)


def _scenes_in(root: Path, file: Path) -> Iterator[type[Scene]]:
    with blame(f"Importing {short_path(file)}"):
        module = import_file(root, file)
    for name, value in vars(module).items():
        is_scene = isinstance(value, type) and issubclass(value, Scene)
        is_own = is_scene and value.__module__ == module.__name__ and is_public(name)
        if is_own and value.draw not in (Scene.draw, AnimatedScene.draw):
            yield value
