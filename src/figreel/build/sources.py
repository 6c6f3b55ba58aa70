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
    """Its constants and import statements."""
    return _parse(source.read_bytes())


@lru_cache(maxsize=256)
def _parse(code: bytes) -> list[ast.AST]:
    try:
        nodes = ast.walk(ast.parse(code))
    except (SyntaxError, ValueError):
        return []
    return [node for node in nodes if isinstance(node, ast.Constant | ast.Import | ast.ImportFrom)]
