"""The two base classes that users write their figures as."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, cast, dataclass_transform

from matplotlib.figure import Figure

from figreel.authoring.import_effects import changes_for
from figreel.authoring.isolation import is_isolated, with_changes
from figreel.authoring.names import COMMANDS, kebab_case
from figreel.authoring.parameters import param, parameters
from figreel.authoring.style import Style
from figreel.authoring.timeline import Timeline
from figreel.errors import UsageError, unknown

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation

Update = Callable[[float], object]

FLAGS = (
    *("at", "captions", "format", "formats", "fps", "help", "jobs", "json", "name", "out"),
    *("plays", "port", "project", "quality", "size", "steps", "style", "template"),
    *("transparent", "version", "no_open"),
)
_METHODS = (
    "alt_text",
    "animation",
    "draw",
    "facts",
    "figure",
    "notes",
    "timeline",
    "validate",
    "caption",
)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(param,))
class _Schema:
    """Makes each subclass a frozen keyword-only dataclass that checks its arguments."""

    def __init_subclass__(cls) -> None:
        for name in inspect.get_annotations(cls):
            if name in FLAGS or name in _METHODS:
                what = f"flag --{name}" if name in FLAGS else f"method {name}"
                raise UsageError(
                    f"{cls.__name__} has a field '{name}', which is figreel's own {what}. "
                    "Give the field another name."
                )
        dataclasses.dataclass(frozen=True, kw_only=True)(cls)
        generated = cls.__init__

        def checked(self: Any, **given: Any) -> None:
            fields = parameters(cls)
            for name in given.keys() - fields.keys():
                raise unknown(f"{self.name} parameter", name, fields)
            for name, field in fields.items():
                if field.required and name not in given:
                    raise UsageError(f"{self.name} needs a value for {field.flag}.")
            values = {n: f.convert(given.get(n, f.default)) for n, f in fields.items()}
            with with_changes(changes_for(cls)):
                generated(self, **values)
                self.validate()

        checked.__wrapped__ = generated  # type: ignore[attr-defined]
        cls.__init__ = checked  # type: ignore[method-assign]

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in parameters(type(self))}


def _with_registered_names(method: Callable[..., Any]) -> Callable[..., Any]:
    """Let a method use the colour names and the like that its scene's file registered."""

    @wraps(method)
    def wrapped(scene: object, *args: Any, **kwargs: Any) -> Any:
        with with_changes({} if is_isolated() else changes_for(type(scene))):
            return method(scene, *args, **kwargs)

    return wrapped


class _TitleFromName:
    def __get__(self, scene: object, owner: "type[Scene]") -> str:
        return owner.name.replace("-", " ").capitalize()


class Scene(_Schema):
    """One figure. Declare its parameters as fields, and write `draw`."""

    name = "scene"
    """What the command line calls it: the class's name in lower case with dashes."""
    title = cast(str, _TitleFromName())
    """Heads its slides, and goes into its files' metadata."""
    aspect = 1.6
    """Width over height, where neither the size nor the style sets the shape."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = vars(cls).get("name", kebab_case(cls.__name__))
        for method in ("facts", "notes", "alt_text"):  # these are also called with no figure
            if inspect.isfunction(vars(cls).get(method)):
                setattr(cls, method, _with_registered_names(vars(cls)[method]))
        if cls.name in COMMANDS:
            raise UsageError(
                f"The scene {cls.__name__} would be called '{cls.name}', which is a command. "
                "Give the class another name."
            )

    def draw(self, fig: Figure, style: Style) -> object:
        """Draw the figure in plain matplotlib."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw(fig, style) method")

    def validate(self) -> None:
        """Raise `UsageError` for parameters that are each fine but do not fit together."""

    def facts(self) -> Mapping[str, Any]:
        """The numbers that the figure shows."""
        return {}

    def alt_text(self) -> str:
        """What the figure shows, for someone who cannot see it."""
        return summary(type(self)) or self.title

    def caption(self) -> str:
        """What a lecturer would say of a still. An animation's steps have their own."""
        return ""

    def notes(self) -> Sequence[str]:
        """What the command line should tell the user, such as that rows were left out."""
        return ()

    # Rendering depends on this module, so these conveniences import it only when called.

    def figure(self, **options: Any) -> Figure:
        """The finished figure. Takes render options, among them `at`, `style` and `size`."""
        from figreel.rendering.interactive import figure

        return figure(self, **options)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from figreel.integrations.jupyter import mime_bundle

        return mime_bundle(self)


class AnimatedScene(Scene):
    """A figure that moves. Give it a `timeline`, and return `update(position)` from `draw`."""

    @property
    def timeline(self) -> Timeline:
        raise NotImplementedError(f"{type(self).__name__} needs a timeline property")

    def draw(self, fig: Figure, style: Style) -> Update:
        """Draw what stays, and return a function that sets the rest from a position alone."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw(fig, style) method")

    def animation(self, *, pyplot: bool = False, **options: Any) -> "FuncAnimation":
        """A real `FuncAnimation`. With `pyplot=True`, `plt.show()` plays it in a window."""
        from figreel.rendering.interactive import animation

        return animation(self, pyplot, **options)


def summary(scene: type[Scene]) -> str:
    """The first paragraph of a scene's own docstring."""
    doc = inspect.cleandoc(scene.__doc__ or "")
    generated = doc.startswith(f"{scene.__name__}(")  # what dataclass writes in a missing one
    return "" if generated else " ".join(doc.split("\n\n")[0].split())
