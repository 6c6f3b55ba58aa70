"""Decorators that give a function with `**keywords` the typed arguments of a dataclass.

The arguments are then declared once, as the dataclass's fields. Editors and type checkers read
them from the decorator's type. `help()` and notebooks read them from `__signature__`.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")


class _FunctionDecorator(Protocol[P]):
    def __call__(self, function: Callable[..., R], /) -> Callable[P, R]: ...


class _MethodDecorator(Protocol[P]):
    def __call__(
        self, method: Callable[Concatenate[S, ...], R], /
    ) -> Callable[Concatenate[S, P], R]: ...


def arguments_of(
    model: Callable[P, object], defaults: Mapping[str, object] | None = None
) -> _FunctionDecorator[P]:
    """Declare that a function takes the same arguments as the dataclass `model`.

    `defaults` are those in which the function differs from the model.
    """

    def decorate(function: Any) -> Any:
        arguments = dict(inspect.signature(model).parameters)
        for name, default in (defaults or {}).items():
            arguments[name] = arguments[name].replace(default=default)
        _set_signature(function, list(arguments.values()))
        return function

    return decorate


def method_arguments_of(model: Callable[P, object]) -> _MethodDecorator[P]:
    """Declare that a method takes `self`, then the same arguments as the dataclass `model`."""

    def decorate(method: Any) -> Any:
        self = inspect.signature(method).parameters["self"]
        _set_signature(method, [self, *inspect.signature(model).parameters.values()])
        return method

    return decorate


def _set_signature(function: Any, arguments: list[inspect.Parameter]) -> None:
    function.__signature__ = inspect.signature(function).replace(parameters=arguments)
