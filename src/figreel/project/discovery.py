"""Which files could hold a scene or style, worked out without importing anything."""

import ast
import re
from pathlib import Path

from figreel.authoring.names import kebab_case
from figreel.errors import UsageError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the content inside the package. In a checkout it lies at the top.
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]


def project_root(folder: str | Path | None) -> Path:
    """The project's folder as an absolute path. None means the current folder."""
    root = Path(folder or ".").expanduser().resolve()
    if not root.is_dir():
        raise UsageError(f"The project folder {folder} does not exist.")
    return root


def is_public(name: str) -> bool:
    return not name.startswith(("_", "."))


def scene_files(root: Path) -> list[Path]:
    files = sorted((root / "scenes").rglob("*.py"))
    return [f for f in files if all(map(is_public, f.relative_to(root).parts)) and f.is_file()]


def scene_index(root: Path) -> dict[str, list[Path]]:
    """For each name, the files that look as if they define a scene called so."""
    index: dict[str, list[Path]] = {}
    for file in scene_files(root):
        source = file.read_text(encoding="utf-8", errors="replace")
        classes = re.findall(r"\bclass\s+(\w+)\s*\(", source)
        chosen = re.findall(r"""^\s+name\s*=\s*["'](.+?)["']""", source, flags=re.MULTILINE)
        for name in {*map(kebab_case, classes), *chosen}:
            index.setdefault(name, []).append(file)
    return index


def unparsable_files(root: Path, name: str) -> list[Path]:
    """The files that seem meant to define this scene, but have a syntax error.

    `scene_index` misses them when the error is in the class statement, as in `clas Wave(Scene):`.
    """
    files = []
    for file in scene_files(root):
        source = file.read_text(encoding="utf-8", errors="replace")
        classes = re.findall(r"^(?:\w+[ \t]+|class)?([A-Z]\w*)", source, flags=re.MULTILINE)
        if name in map(kebab_case, [file.stem, *classes]):
            try:
                ast.parse(file.read_bytes())
            except (SyntaxError, ValueError):
                files.append(file)
    return files


def style_files(root: Path) -> list[Path]:
    files = (sorted((root / "styles").glob(pattern)) for pattern in ("*.mplstyle", "*.py"))
    return [file for some in files for file in some if is_public(file.name)]


def style_name(file: Path) -> str:
    return file.stem.replace("_", "-")
