"""Write docs/api.md from the signatures and docstrings of figreel's public names.

Run it after changing one of them: python docs/make_api.py
"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from docstring_parser import Docstring, DocstringStyle, parse
from matplotlib.animation import AbstractMovieWriter, MovieWriter

import figreel
import figreel.data
import figreel.layout
from figreel.rendering.options import OPTIONS

PAGE = Path(__file__).with_name("api.md")
MODULES = (figreel, figreel.layout, figreel.data)
INTRODUCTION = """\
# API reference

This page lists every public name, with its arguments and an example. The [glossary](glossary.md)
explains the terms. Examples that use `layout` or `data` need `from figreel import data, layout`.

`python docs/make_api.py` makes this page from the docstrings, so edit those and not the page."""


def public_members(cls: type) -> Iterator[tuple[str, Any]]:
    """The methods and properties that the class itself defines."""
    kinds = (FunctionType, classmethod, staticmethod, property, cached_property)
    for name, member in vars(cls).items():
        if issubclass(cls, AbstractMovieWriter) and hasattr(MovieWriter, name):
            continue  # Every movie writer has this method, and matplotlib documents it.
        if isinstance(member, kinds) and not name.startswith("_"):
            yield name, getattr(cls, name)


def public_names() -> Iterator[tuple[str, Any]]:
    """Each public name in full, with its value. A class is followed by its members."""
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            if inspect.isclass(value):
                for member_name, member in public_members(value):
                    yield f"{module.__name__}.{name}.{member_name}", member


def is_function_or_class(value: Any) -> bool:
    return inspect.isfunction(value) or inspect.ismethod(value) or inspect.isclass(value)


def read_docstring(value: Any) -> Docstring:
    return parse(inspect.cleandoc(value.__doc__ or ""), DocstringStyle.GOOGLE)


def example(value: Any) -> str:
    """The code under "Example:". docstring-parser would lose the indentation of its first block."""
    section = re.search(r"^Example:\n((?: .*\n?|\n)+)", inspect.cleandoc(value.__doc__ or ""), re.M)
    return textwrap.dedent(section[1]).strip() if section else ""


def descriptions(value: Any) -> dict[str, str]:
    """What each argument means. `**options` is replaced by the options that it stands for."""
    described = {param.arg_name: param.description or "" for param in read_docstring(value).params}
    if described.pop("**options", None):
        for argument in arguments(value):
            if argument.name in OPTIONS:
                described.setdefault(argument.name, OPTIONS[argument.name].help)
    return described


def arguments(value: Any) -> list[inspect.Parameter]:
    """What a caller can pass. Exceptions take only the message that every exception takes."""
    if inspect.isclass(value) and issubclass(value, Exception):
        return []
    if value is figreel.Style.derive:
        # Its signature repeats Style's, but a field that is left out keeps its present value.
        return [inspect.Parameter("changes", inspect.Parameter.VAR_KEYWORD)]
    parameters = inspect.signature(value).parameters.values()
    return [parameter for parameter in parameters if parameter.name != "self"]


def signature(name: str, value: Any) -> str:
    """The call, without types: their printed form differs between versions of Python."""
    untyped = [argument.replace(annotation=argument.empty) for argument in arguments(value)]
    call = name + str(inspect.Signature(untyped))
    # A default such as a function prints with its address, which changes on every run.
    call = re.sub(r"<[^<>]*>", "...", call)
    return textwrap.fill(call, width=96, subsequent_indent="    ", break_long_words=False)


def code_block(code: str) -> str:
    return f"```python\n{code}\n```"


def bullet(name: str, description: str) -> str:
    return f"- `{name}`: {' '.join(description.split())}"


def paragraphs(name: str, value: Any) -> Iterator[str]:
    """The part of the page that describes one name."""
    is_member = name.rpartition(".")[0] not in [module.__name__ for module in MODULES]
    yield f"{'###' if is_member else '##'} `{name}`"
    if is_function_or_class(value):
        if not (inspect.isclass(value) and issubclass(value, Exception)):
            yield code_block(signature(name.rpartition(".")[2], value))
    elif not is_member:
        # A type alias has no docstring of its own.
        alias = re.sub(r"\b(?:[a-z_]+\.)+", "", repr(value))
        yield f"A name for the type `{alias}`."
        return

    docstring = read_docstring(value)
    yield docstring.description or ""
    yield "\n".join(bullet(argument, text) for argument, text in descriptions(value).items())
    if docstring.returns:
        yield f"Returns: {docstring.returns.description}"
    for error in docstring.raises:
        yield f"Raises `{error.type_name}`: {error.description}"
    if example(value):
        yield code_block(example(value))


def make_page() -> str:
    parts = [INTRODUCTION]
    for name, value in public_names():
        parts.extend(part.strip() for part in paragraphs(name, value) if part)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(make_page(), encoding="utf-8", newline="\n")
