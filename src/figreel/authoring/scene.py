"""The two base classes that users write their figures as."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, cast, dataclass_transform

from matplotlib.figure import Figure

from figreel.authoring.import_effects import changes_for
from figreel.authoring.isolation import is_isolated, with_changes
from figreel.authoring.names import COMMANDS, kebab_case
from figreel.authoring.options import RenderOptions
from figreel.authoring.parameters import param, parameters
from figreel.authoring.seeding import seeded, seeded_apart
from figreel.authoring.signatures import method_arguments_of
from figreel.authoring.style import Style
from figreel.authoring.timeline import Timeline
from figreel.authoring.waivers import Waiver
from figreel.errors import UsageError, refuse_unknown

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation

Update = Callable[[float], object]
"""What an animation's `draw` returns: a function that shows the figure at one position."""

# figreel reads these straight from a scene, so no field may hide them. Never add to them, since
# that would break a scene that has such a field: read a new member with `member` instead.
_RESERVED = ("name", "draw", "timeline", "validate", "facts", "alt_text", "caption", "notes")


@dataclasses.dataclass(frozen=True, kw_only=True)
class _AnimationArguments(RenderOptions):
    pyplot: bool = False


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(param,))
class _Schema:
    """Makes each subclass a frozen keyword-only dataclass that checks its arguments."""

    def __init_subclass__(cls) -> None:
        _make_dataclass(cls)
        generated = cls.__init__

        def checked(self: Any, /, **given: Any) -> None:
            fields = parameters(cls)
            refuse_unknown(f"{self.name} parameter", given, fields)
            for name, field in fields.items():
                if field.required and name not in given:
                    raise UsageError(f"{self.name} needs a value for {field.flag}.")
            values = {n: f.convert(given.get(n, f.default)) for n, f in fields.items()}
            with with_changes(changes_for(cls)):
                generated(self, **values)
                self.validate()

        checked.__wrapped__ = generated  # type: ignore[attr-defined]
        cls.__init__ = checked  # type: ignore[method-assign, assignment]

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in parameters(type(self))}


def _make_dataclass(cls: type) -> None:
    """Make a scene class a dataclass, in which a field may hide one of figreel's own methods."""
    hiding = []
    for name in inspect.get_annotations(cls):
        if name in _RESERVED:
            raise UsageError(
                f"{cls.__name__} has a field '{name}', but figreel uses every scene's own "
                f"'{name}'. Give the field another name."
            )
        inherited = next((vars(base)[name] for base in cls.__mro__[1:] if name in vars(base)), None)
        if inspect.isfunction(inherited) or isinstance(inherited, property):
            hiding.append(name)
            if name not in vars(cls):
                # Or the dataclass would take the inherited method for the field's default.
                setattr(cls, name, dataclasses.field())
    dataclasses.dataclass(frozen=True, kw_only=True)(cls)
    for name in hiding:
        if name not in vars(cls):
            # Or an inherited property would stop the field from being set.
            setattr(cls, name, None)


def member(scene: "Scene", name: str) -> Any:
    """A scene's method or property, even if the scene has a field of the same name."""
    for owner in type(scene).__mro__:
        if name in vars(owner) and name not in inspect.get_annotations(owner):
            found = vars(owner)[name]
            return found.__get__(scene, type(scene)) if hasattr(found, "__get__") else found
    raise AttributeError(f"{type(scene).__name__} has no member {name!r}")


def _as_in_draw(method: Callable[..., Any]) -> Callable[..., Any]:
    """Give a method the same random numbers as `draw`, and the names that its file registered."""

    @wraps(method)
    def wrapped(scene: object, *args: Any, **kwargs: Any) -> Any:
        with with_changes({} if is_isolated() else changes_for(type(scene))), seeded():
            return method(scene, *args, **kwargs)

    return wrapped


def _with_own_numbers(function: Callable[[Any], Any], name: str) -> Callable[[Any], Any]:
    @wraps(function)
    def wrapped(scene: object) -> Any:
        with seeded_apart(name):
            return function(scene)

    return wrapped


def _seeded_outside_renders(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    @wraps(function)
    def wrapped(scene: object) -> Any:
        with nullcontext() if is_isolated() else seeded():
            return function(scene)

    return wrapped


def _make_repeatable(cls: type) -> None:
    """These members are also called with no figure, and in any order."""
    for name, found in list(vars(cls).items()):
        if name in ("facts", "notes", "alt_text", "caption") and inspect.isfunction(found):
            setattr(cls, name, _as_in_draw(found))
        elif name == "timeline" and isinstance(found, property) and found.fget:
            setattr(cls, name, found.getter(_seeded_outside_renders(found.fget)))
        elif isinstance(found, cached_property):
            found.func = _with_own_numbers(found.func, name)


class _TitleFromName:
    def __get__(self, scene: object, owner: "type[Scene]") -> str:
        return owner.name.replace("-", " ").capitalize()


class Scene(_Schema):
    """One figure. Declare its parameters as fields, and write `draw`.

    Each field becomes a flag on the command line and a keyword in Python.

    Example:
        class Parabola(Scene):
            width: float = param(default=2.0, help="half the range of x")

            def draw(self, fig, style):
                x = np.linspace(-self.width, self.width)
                fig.add_subplot().plot(x, x**2, color=style.accent)
    """

    name = "scene"
    """What the command line calls it: the class's name in lower case with dashes."""
    title = cast(str, _TitleFromName())
    """Heads its slides, and goes into its files' metadata."""
    aspect = 1.6
    """Width over height, where neither the size nor the style sets the shape."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = vars(cls).get("name", kebab_case(cls.__name__))
        _make_repeatable(cls)
        if cls.name in COMMANDS:
            raise UsageError(
                f"The scene {cls.__name__} would be called '{cls.name}', which is a command. "
                "Give the class another name."
            )

    def draw(self, fig: Figure, style: Style) -> object:
        """Draw the figure in plain matplotlib, or with pyplot, seaborn or pandas.

        A figure that it makes with pyplot, or returns, is shown in place of `fig`.

        Args:
            fig: An empty figure of the right size.
            style: The style in use, for its colours.

        Example:
            def draw(self, fig, style):
                fig.add_subplot().plot([1, 4, 9], color=style.accent)
        """
        raise NotImplementedError(f"{type(self).__name__} needs a draw(fig, style) method")

    def validate(self) -> None:
        """Raise `UsageError` for parameters that are each fine but do not fit together.

        Example:
            def validate(self):
                if self.degree >= self.points:
                    raise UsageError("degree must be less than points.")
        """

    def facts(self) -> Mapping[str, Any]:
        """The numbers that the figure shows. `figreel facts` prints them.

        Example:
            def facts(self):
                return {"period": 1 / self.cycles}
        """
        return {}

    def alt_text(self) -> str:
        """What the figure shows, for someone who cannot see it.

        By default, the first paragraph of the scene's docstring.

        Example:
            def alt_text(self):
                return f"A wave of {self.cycles} periods dies away."
        """
        return summary(type(self)) or self.title

    def caption(self) -> str:
        """What a lecturer would say of a still. An animation's steps have their own.

        Example:
            def caption(self):
                return "The test error is lowest at degree 4."
        """
        return ""

    def notes(self) -> Sequence[str]:
        """What the command line should tell the user, such as that rows were left out.

        Example:
            def notes(self):
                return ["Only 50 points are drawn."] if self.points > 50 else []
        """
        return ()

    def lint_waivers(self) -> Sequence[Waiver]:
        """What `figreel lint` should accept in this scene, each with its reason.

        Example:
            def lint_waivers(self):
                return [Waiver("contrast", text="DRAFT", reason="A watermark should be faint.")]
        """
        return ()

    # Rendering depends on this module, so these conveniences import it only when called.

    @method_arguments_of(RenderOptions)
    def figure(self, **options: Any) -> Figure:
        """The finished figure, as a matplotlib `Figure`.

        Args:
            **options: The options of `render`, such as `at`, `style` and `size`.

        Example:
            DampedWave(cycles=6).figure(at=0.5, style="dark").savefig("wave.png")
        """
        from figreel.rendering.interactive import figure

        return figure(self, **options)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from figreel.integrations.jupyter import mime_bundle

        return mime_bundle(self)


class AnimatedScene(Scene):
    """A figure that moves. Give it a `timeline`, and return `update(position)` from `draw`.

    Example:
        class Slope(AnimatedScene):
            @property
            def timeline(self):
                return Timeline.steps([0, 1, 2])

            def draw(self, fig, style):
                (line,) = fig.add_subplot(ylim=(0, 2)).plot([0, 1], [0, 0])
                return lambda slope: line.set_ydata([0, slope])
    """

    @property
    def timeline(self) -> Timeline:
        """Which position is shown at each time.

        Example:
            @property
            def timeline(self):
                return Timeline.sweep(0, 1, seconds=4)
        """
        raise NotImplementedError(f"{type(self).__name__} needs a timeline property")

    def draw(self, fig: Figure, style: Style) -> Update | Iterator[object]:
        """Draw what stays, and return a function that sets the rest from a position alone.

        Args:
            fig: An empty figure of the right size.
            style: The style in use, for its colours.

        Example:
            def draw(self, fig, style):
                line = fig.add_subplot().axvline(0, color=style.accent)
                return lambda position: line.set_xdata([position, position])
        """
        raise NotImplementedError(f"{type(self).__name__} needs a draw(fig, style) method")

    @method_arguments_of(_AnimationArguments)
    def animation(self, *, pyplot: bool = False, **options: Any) -> "FuncAnimation":
        """The scene as a matplotlib `FuncAnimation`.

        Args:
            pyplot: Make the figure with pyplot, so that `plt.show()` plays it in a window.
            **options: The options of `render`, such as `fps`, `style` and `size`.

        Example:
            animation = DampedWave().animation(pyplot=True, fps=20)
            plt.show()
        """
        from figreel.rendering.interactive import animation

        return animation(self, pyplot, **options)


def summary(scene: type[Scene]) -> str:
    """The first paragraph of a scene's own docstring."""
    doc = inspect.cleandoc(scene.__doc__ or "")
    generated = doc.startswith(f"{scene.__name__}(")  # what dataclass writes in a missing one
    return "" if generated else " ".join(doc.split("\n\n")[0].split())
