"""The user's Python files behind a scene, and the strings and imports written in them."""

import ast
from functools import lru_cache
from pathlib import Path
from typing import Any

from figreel._support.tracing import Reads, untraced


def sources_of(reads: Reads[Any]) -> list[Path]:
    return [path for path in [*reads.files] if path.suffix == ".py" and path.is_file()]


def strings_in(source: Path) -> set[str]:
    values = (node.value for node in nodes_in(source) if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str)}


@untraced()
def nodes_in(source: Path) -> list[ast.AST]:
    """Its import statements, and its constants except the names that it saves figures under."""
    return _parse(source.read_bytes())


@lru_cache(maxsize=256)
def _parse(code: bytes) -> list[ast.AST]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return []
    saved = {name for node in nodes if _saves(node) for name in ast.walk(node)}
    wanted = ast.Constant | ast.Import | ast.ImportFrom
    return [node for node in nodes if isinstance(node, wanted) and node not in saved]


def _saves(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "savefig"
