"""Telling a plotting script from a file of scenes by its source, since importing runs a script."""

import ast
import builtins
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from figreel.errors import is_installed

_SCENE_SOURCES = {"Scene", "AnimatedScene", "Story", "load_scene", "*"}
_DYNAMIC_IMPORTS = {"import_module", "__import__", "exec_module", "run_path", "exec"}
_CLASS_MAKERS = {"new_class", "make_dataclass"}
_PLOTTING = {"matplotlib", "mpl_toolkits", "pylab", "seaborn", "pandas"}
_WITHOUT_SCENES = {*sys.stdlib_module_names, *_PLOTTING, "numpy", "scipy", "sklearn", "PIL"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def is_script(file: Path, root: Path) -> bool:
    """Whether a file runs code when it is imported, and cannot be making a scene.

    A file that does not parse, or only raises, is no script, so that importing it shows the error.
    """
    tree = _parse(file)
    statements = [each for each in tree.body if not isinstance(each, _DEFINITIONS)]
    calls = {node for each in statements for node in ast.walk(each) if isinstance(node, ast.Call)}
    exceptions = {each.exc for each in statements if isinstance(each, ast.Raise)}
    return bool(calls - exceptions) and not _may_make_scenes(file, root, set())


def seems_to_plot(file: Path) -> bool:
    """Whether a script does more than work out constants for other files."""
    tree = _parse(file)
    packages = {name.partition(".")[0] for name in _imported_modules(tree)}
    return not packages.isdisjoint(_PLOTTING) or any(
        isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in tree.body
    )


def _may_make_scenes(file: Path, root: Path, seen: set[Path]) -> bool:
    if file in seen:
        return False
    seen.add(file)
    tree = _parse(file)
    nodes = list(ast.walk(tree))
    if any(isinstance(node, ast.ImportFrom) and node.level for node in nodes):
        return True  # a script that Python runs cannot import in this way
    modules = _imported_modules(tree)
    packages = {name.partition(".")[0] for name in modules} - _WITHOUT_SCENES
    if "figreel" in packages and _names_a_scene_source(nodes):
        return True
    has_unread_source = any(_last_name(node) in _DYNAMIC_IMPORTS for node in nodes)
    for package in packages - {"figreel"}:
        sources = _users_sources(package, [file.parent, root])
        if any(_may_make_scenes(source, root, seen) for source in sources):
            return True
        has_unread_source = has_unread_source or not sources
    return has_unread_source and _makes_unknown_classes(nodes)


def _names_a_scene_source(nodes: list[ast.AST]) -> bool:
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("figreel"):
            if any(alias.name in _SCENE_SOURCES for alias in node.names):
                return True
        elif isinstance(node, ast.Attribute) and node.attr in _SCENE_SOURCES:
            return True
    return False


def _makes_unknown_classes(nodes: list[ast.AST]) -> bool:
    """Whether it derives a class from one that could be a scene, or has a factory do so."""
    harmless = {*dir(builtins), *_names_without_scenes(nodes)}
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    return (
        any(ast.unparse(base).partition(".")[0] not in harmless for base in bases)
        or any(_is_factory_call(node) for node in nodes if isinstance(node, ast.Call))
        or any(_last_name(node) == "__module__" for node in nodes)
    )


def _is_factory_call(call: ast.Call) -> bool:
    function = _last_name(call.func)
    if function in _CLASS_MAKERS or (function == "type" and len(call.args) == 3):
        return True
    # A scene must belong to its file's module, so a factory elsewhere needs that module's name.
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    is_given_module = any(_last_name(each) == "__name__" for each in arguments)
    return function == "globals" or (is_given_module and function != "getLogger")


def _names_without_scenes(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            yield node.name  # its own bases are looked at in their turn
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = str(node.module) if isinstance(node, ast.ImportFrom) else alias.name
                if module.partition(".")[0] in _WITHOUT_SCENES:
                    yield alias.asname or alias.name.partition(".")[0]


def _users_sources(package: str, folders: list[Path]) -> list[Path]:
    """The files of a module or package. There are none if it is a library's, or is not found."""
    spec = PathFinder.find_spec(package, [*map(str, folders), *sys.path])
    if spec is None:
        return []
    places = [Path(place) for place in spec.submodule_search_locations or [str(spec.origin)]]
    own = [place for place in places if not is_installed(place)]
    files = [file for place in own for file in (place, *place.rglob("*.py"))]
    return [file for file in files if file.suffix == ".py"]


def _imported_modules(tree: ast.Module) -> set[str]:
    modules: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
    return modules


def _last_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else None


def _parse(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, OSError):
        return ast.Module([], [])
