"""Writing a new scene into the user's project."""

import ast
import inspect
import keyword
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from figreel._support.files import make_folder
from figreel.authoring.names import COMMANDS, kebab_case
from figreel.errors import UsageError, short_path
from figreel.project.discovery import scene_index
from figreel.project.loading import Project

_TEMPLATES = Path(__file__).with_name("templates")


def new_scene(project: Project, name: str, animated: bool, source: str | None) -> tuple[str, Path]:
    """The scene's name on the command line, and its file. Nothing is ever overwritten."""
    name = kebab_case(name)
    class_name, stem = name.title().replace("-", ""), name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or keyword.iskeyword(class_name):
        raise UsageError(
            f"A scene's name is words of letters and digits joined by dashes, not {name!r}."
        )
    if name in COMMANDS:
        raise UsageError(f"'{name}' is a command. Give the scene another name.")
    if animated and source:
        raise UsageError("Give --animated or --from, not both: a copy moves if its original does.")
    existing = scene_index(project.root).get(name)
    if existing:
        raise UsageError(f"The scene '{name}' exists already, in {short_path(existing[0])}.")

    helpers: dict[Path, Path] = {}  # where each copy goes, and its original
    if source:
        original = project.scene(source)
        old_name, file = original.__name__, Path(inspect.getfile(original))
        code = file.read_text("utf-8")
        is_own = file.is_relative_to(project.root / "scenes")  # its helpers are there already
        folder = file.parent if is_own else project.root / "scenes" / stem
        if not is_own:
            helpers = {folder / each.relative_to(file.parent): each for each in _helpers_of(file)}
    else:
        old_name, folder = "NewScene", project.root / "scenes"
        code = (_TEMPLATES / f"{'animated' if animated else 'still'}.py.txt").read_text("utf-8")
    code = _renamed(code, old_name, class_name, name)

    path = folder / f"{stem}.py"
    taken = [each for each in (path, *helpers) if each.exists()]
    if taken:
        raise UsageError(f"{short_path(taken[0])} exists already. Choose another name.")
    make_folder(folder)
    for copy, helper in helpers.items():
        make_folder(copy.parent)
        shutil.copyfile(helper, copy)
    with path.open("x", encoding="utf-8") as written:
        written.write(code)
    return name, path


def _renamed(code: str, old_name: str, class_name: str, name: str) -> str:
    """The code with its scene's class renamed, so that `name` selects it on the command line."""
    if re.search(rf"\b{class_name}\b", code) and class_name != old_name:
        class_name += "Scene"  # the code uses that name for something else
    code = re.sub(rf"\b{old_name}\b", class_name, code)
    code = re.sub(r"""\n    name = ["'].*["']\n""", "\n", code)
    if kebab_case(class_name) != name:
        class_and_docstring = rf'(class {class_name}\(.*\):\n(?:    """(?s:.*?)"""\n)?)'
        code = re.sub(class_and_docstring, rf'\1\n    name = "{name}"\n', code, count=1)
    return code


def _helpers_of(scene_file: Path) -> list[Path]:
    """The files that a scene imports with relative imports, directly or through each other."""
    found, pending = {scene_file}, [scene_file]
    while pending:
        imported = set(_relative_imports(pending.pop())) - found
        found |= imported
        pending += imported
    return sorted(found - {scene_file})


def _relative_imports(file: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if not isinstance(node, ast.ImportFrom) or node.level == 0:
            continue
        package = node.module.split(".") if node.module else []
        for alias in node.names:
            # `from .a.b import c` runs a and a.b, and also a.b.c if that is a module.
            module = file.parents[node.level - 1]
            for part in (*package, alias.name):
                module = module / part
                candidates = (module / "__init__.py", module.with_name(f"{part}.py"))
                yield from (each for each in candidates if each.is_file())
