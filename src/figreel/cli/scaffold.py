"""Writing a new scene into the user's project."""

import inspect
import keyword
import re
import shutil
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
    for file in scene_index(project.root).get(name, []):
        raise UsageError(f"The scene '{name}' exists already, in {short_path(file)}.")

    helpers: list[Path] = []
    if source:
        original = project.scene(source)
        old_name, file = original.__name__, Path(inspect.getfile(original))
        code = file.read_text("utf-8")
        is_own = file.is_relative_to(project.root / "scenes")  # its helpers are there already
        helpers = [] if is_own else sorted(file.parent.glob("_[!_]*"))
        folder = file.parent if is_own else project.root / "scenes" / stem
    else:
        old_name, folder = "NewScene", project.root / "scenes"
        code = (_TEMPLATES / f"{'animated' if animated else 'still'}.py.txt").read_text("utf-8")
    if re.search(rf"\b{class_name}\b", code) and class_name != old_name:
        class_name += "Scene"  # the code uses that name for something else
    code = re.sub(rf"\b{old_name}\b", class_name, code)
    code = re.sub(r"""\n    name = ["'].*["']\n""", "\n", code)
    if kebab_case(class_name) != name:
        head = rf'(class {class_name}\(.*\):\n(?:    """(?s:.*?)"""\n)?)'
        code = re.sub(head, rf'\1\n    name = "{name}"\n', code, count=1)

    path = folder / f"{stem}.py"
    for taken in (p for p in (path, *(folder / helper.name for helper in helpers)) if p.exists()):
        raise UsageError(f"{short_path(taken)} exists already. Choose another name.")
    make_folder(folder)
    for helper in helpers:
        if helper.is_dir():
            shutil.copytree(
                helper, folder / helper.name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copyfile(helper, folder / helper.name)
    with path.open("x", encoding="utf-8") as written:
        written.write(code)
    return name, path
