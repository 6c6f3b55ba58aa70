"""matplotlib's private names are used only in frames/internals/."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from pathlib import Path

import matplotlib as mpl
import pytest
from support import ROOT

INTERNALS = ROOT / "src/figreel/frames/internals"
PRIVATE = r"_[A-Za-z]\w*"
LIBRARY = ("matplotlib", "mpl_toolkits")
NAMED_TUPLE_METHODS = {"_replace", "_asdict", "_fields", "_make"}  # public, despite the underscore


@cache
def matplotlibs_private_names():
    site = Path(mpl.__file__).parents[1]
    files = [file for package in LIBRARY for file in (site / package).rglob("*.py")]
    source = "\n".join(file.read_text("utf-8") for file in files if "tests" not in file.parts)
    return set(re.findall(rf"\b{PRIVATE}", source)) - NAMED_TUPLE_METHODS


def imported_names(tree):
    """The dotted name behind each name that an import binds, and all that the imports mention."""
    bound, mentioned = {}, []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                mentioned.append(prefix + alias.name)
                first = alias.name.partition(".")[0]
                bound[alias.asname or first] = prefix + (alias.name if alias.asname else first)
    return bound, mentioned


def is_matplotlibs(dotted_name):
    return dotted_name.partition(".")[0] in LIBRARY


def origin(node, imports):
    """The import that an expression such as `a.b.c` starts from, or "" if it is no import."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return imports.get(node.id, "") if isinstance(node, ast.Name) else ""


def inherited_words(tree, imports):
    """For each class, the words in the source of the matplotlib classes that it inherits from."""
    by_name = {}
    for node in ast.walk(tree):
        if not isinstance(node, ast.ClassDef):
            continue
        words = by_name[node.name] = set()
        for base in node.bases:
            first, *rest = ast.unparse(base).split(".")
            words |= by_name.get(first, set())
            if is_matplotlibs(origin(base, imports)):
                for parent in pkgutil.resolve_name(".".join([imports[first], *rest])).__mro__:
                    if is_matplotlibs(parent.__module__):
                        words.update(re.findall(r"\w+", inspect.getsource(parent)))
        yield node, words


def members_of(class_node):
    """The methods and class attributes that a class defines."""
    for node in class_node.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            yield from map(ast.unparse, node.targets)
        elif isinstance(node, ast.AnnAssign):
            yield ast.unparse(node.target)


def is_self(node):
    return ast.unparse(node) in ("self", "cls", "super()")


def private_names_in(source):
    """Those of matplotlib that the source imports, reads, sets, overrides or has as a string."""
    tree = ast.parse(source)
    imports, mentioned = imported_names(tree)
    names, own_members = set(), set()
    for class_node, inherited in inherited_words(tree, imports):
        members = set(members_of(class_node))
        used = {node.attr for node in ast.walk(class_node) if isinstance(node, ast.Attribute)}
        names |= (members | used) & inherited
        own_members |= members - inherited
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and not is_self(node.value):
            module = origin(node.value, imports)
            if is_matplotlibs(module) or not (module or node.attr in own_members):
                names.add(node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if is_matplotlibs(node.value):
                mentioned.append(node.value)
            else:
                names.add(node.value)
    for dotted_name in filter(is_matplotlibs, mentioned):
        names.update(dotted_name.split("."))
    return names & matplotlibs_private_names()


def test_no_other_module_uses_one():
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "scenes").rglob("*.py")]
    found = {file: private_names_in(file.read_text("utf-8")) for file in files}
    assert "_ColorbarSpine" in found[INTERNALS / "dependencies.py"]
    outside = {file: names for file, names in found.items() if names and file.parent != INTERNALS}
    assert not outside


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("ax.xaxis._update_ticks()", "_update_ticks"),
        ("self.figure._suptitle = None", "_suptitle"),
        ("import matplotlib as mpl\nmpl.dates._epoch", "_epoch"),
        ("from matplotlib.colorbar import _ColorbarSpine as Spine", "_ColorbarSpine"),
        ("from matplotlib._pylab_helpers import Gcf", "_pylab_helpers"),
        ("import matplotlib._api", "_api"),
        ("import_module('matplotlib._api')", "_api"),
        ("getattr(legend, '_loc')", "_loc"),
        ("vars(line)['_xorig']", "_xorig"),
        ("from matplotlib import text\nclass A(text.Text):\n def _get_layout(): 0", "_get_layout"),
        ("from matplotlib.text import Text\nclass A(Text):\n def f(self): self._wrap", "_wrap"),
        ("from matplotlib.text import Text\nclass A(Text): 0\nclass B(A): _wrap = 1", "_wrap"),
    ],
)
def test_each_kind_of_use_is_found(source, name):
    assert private_names_in(source) == {name}


@pytest.mark.parametrize(
    "source",
    [
        "import os\nos._exit(1)",
        "class Ours:\n def _draw(self): self._renderer",
        "point._replace(x=1)",
        "thing._not_a_name_of_matplotlib",
    ],
)
def test_other_private_names_are_allowed(source):
    assert not private_names_in(source)
