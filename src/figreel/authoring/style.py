"""A style is a frozen value. It applies while a figure is built and drawn, and never leaks."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.colors import Colormap, is_color_like, to_hex
from matplotlib.markers import MarkerStyle
from matplotlib.typing import ColorType

from figreel.authoring.colors import between, contrast
from figreel.authoring.fonts import register_fonts
from figreel.authoring.isolation import is_isolated, with_changes
from figreel.authoring.rc import FrozenSettings, default_settings
from figreel.authoring.signatures import method_arguments_of
from figreel.authoring.tables import Changes
from figreel.errors import UsageError, refuse_unknown, short_path, unknown

ROLES = ("ink", "accent", "second", "muted", "background")

# The settings that a role stands for. The first is where an .mplstyle file gives the role.
_ROLE_SETTINGS = {
    "ink": (
        *("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"),
        *("patch.edgecolor", "boxplot.boxprops.color", "boxplot.whiskerprops.color"),
        *("boxplot.capprops.color", "boxplot.flierprops.markeredgecolor"),
    ),
    "muted": ("grid.color", "legend.edgecolor"),
    "background": ("figure.facecolor", "axes.facecolor", "figure.edgecolor"),
}
# The size and bytes of a file are figreel's to set.
_FIXED = {
    "savefig.bbox": None,
    "savefig.dpi": "figure",
    "savefig.facecolor": "auto",
    "savefig.transparent": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "svg.hashsalt": "figreel",
    "svg.image_inline": True,
    "pdf.fonttype": 42,
}
_LENGTHS = ("size", "width", "pad")
_DASHES = ("solid", (0, (5, 2)), (0, (1, 1.4)), (0, (6, 1.5, 1, 1.5)), (0, (3, 3)))


@dataclass(frozen=True, kw_only=True, eq=False)
class _StyleFields:
    """In a class of their own, so that `Style.derive` can take them as typed keywords."""

    name: str = "custom"
    ink: str = "black"
    accent: str = "tab:red"
    second: str = "tab:blue"
    muted: str = "tab:gray"
    background: str = "white"
    cmap: Any = "viridis"
    """A colour map or its name. Always a `Colormap` when read."""
    extra_colors: Sequence[str] = ()
    """Colours for series beyond `second`, `accent` and `ink`."""
    markers: Sequence[str] = ()
    """If given, every series has its own marker and dashes, so it survives without colour."""
    width: float = 7.0
    """The width in inches that figures are laid out for. Text is sized against it."""
    aspect: float | None = None
    """Width over height for every figure, or None for each scene's own."""
    font: str | Path | Sequence[str | Path] = ()
    """Font files. DejaVu Sans supplies the glyphs that they lack."""
    rc: Mapping[str, Any] = field(default_factory=dict)
    registered: Changes = field(default_factory=dict, repr=False)
    """The colour names, colour maps and fonts that the style's file gave matplotlib on import."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Style(_StyleFields):
    """Colours by role, a colour map, the page that figures are laid out on, and rc settings.

    Args:
        name: What the command line calls it. A style in `styles/` takes its file's name.
        ink: The colour of text and axes.
        accent: The colour of what the audience should look at.
        second: The colour of the first ordinary series.
        muted: The colour of grids and reference lines.
        background: The colour of the page.
        cmap: A colour map or its name.
        extra_colors: Colours for series beyond `second`, `accent` and `ink`.
        markers: If given, every series has its own marker and dashes.
        width: The width in inches that figures are laid out for.
        aspect: Width over height for every figure, or None for each scene's own.
        font: One font file or several.
        rc: Any other matplotlib settings.
        registered: Colour names and the like that the style's file registered. figreel sets it.

    Example:
        style = Style(accent="crimson", rc={"font.size": 14})
    """

    def __post_init__(self) -> None:
        with with_changes(self.registered):
            self._validate()

    def _validate(self) -> None:
        for role in ROLES:
            if not is_color_like(getattr(self, role)):
                raise UsageError(f"A style's {role} must be a colour, not {getattr(self, role)!r}.")
        for color in self.extra_colors:
            if not is_color_like(color):
                raise UsageError(f"A style's extra_colors must be colours, not {color!r}.")
        for marker in self.markers:
            try:
                MarkerStyle(marker)
            except ValueError:
                raise UsageError(f"A style's markers must be markers, not {marker!r}.") from None
        if not isinstance(self.cmap, Colormap):
            if self.cmap not in mpl.colormaps:
                raise unknown("colour map", self.cmap, mpl.colormaps)
            object.__setattr__(self, "cmap", mpl.colormaps[self.cmap])
        if not (self.width > 0 and (self.aspect is None or self.aspect > 0)):
            raise UsageError("A style's width and aspect must be more than 0.")
        object.__setattr__(self, "rc", FrozenSettings(self.rc))

    @method_arguments_of(_StyleFields)
    def derive(self, **changes: Any) -> "Style":
        """A copy with some fields changed.

        Args:
            **changes: Any arguments of `Style`. `rc` is added to this style's own settings.

        Example:
            style = load_style("lesson").derive(accent="crimson", rc={"axes.grid": False})
        """
        refuse_unknown("style field", changes, [each.name for each in dataclasses.fields(self)])
        # A new role must win over the settings that spelt out the old one.
        outdated = {key for role in changes for key in _ROLE_SETTINGS.get(role, ())}
        if changes.keys() & {"accent", "second", "extra_colors", "markers"}:
            outdated.add("axes.prop_cycle")
        kept = {key: value for key, value in self.rc.items() if key not in outdated}
        changes["rc"] = kept | dict(changes.get("rc", {}))
        return dataclasses.replace(self, **changes)

    def with_mplstyle(self, path: str | Path) -> "Style":
        """A copy that takes its settings, and the colours they imply, from an .mplstyle file.

        Args:
            path: The file.

        Example:
            style = load_style("slides").with_mplstyle("styles/department.mplstyle")
        """
        rc = _read_mplstyle(path)
        roles = {role: rc[keys[0]] for role, keys in _ROLE_SETTINGS.items() if keys[0] in rc}
        roles.pop("muted", None)  # a grid's colour is too faint for curves
        colors = rc["axes.prop_cycle"].by_key().get("color", []) if "axes.prop_cycle" in rc else []
        roles |= dict(zip(("second", "accent"), colors, strict=False))
        changes: dict[str, Any] = {role: to_hex(color) for role, color in roles.items()}
        if "axes.facecolor" in rc:
            rc.setdefault("figure.facecolor", changes.get("background", self.background))
        if "image.cmap" in rc:
            changes["cmap"] = rc["image.cmap"]
        return self.derive(**changes, extra_colors=tuple(map(to_hex, colors[2:])), rc=rc)

    def scaled(self, factor: float) -> "Style":
        """A copy whose text, lines and gaps are `factor` times as large.

        Args:
            factor: 1 changes nothing.

        Example:
            style = load_style("lesson").scaled(1.25)
        """
        lengths = {
            key: value * factor
            for key, value in self.settings.items()
            if key.endswith(_LENGTHS) and isinstance(value, float) and not key.startswith("legend")
        }
        return self.derive(rc=lengths)

    @property
    def font_files(self) -> list[Path]:
        """`font` as a list of paths."""
        return [Path(f) for f in ([self.font] if isinstance(self.font, str | Path) else self.font)]

    def series(self, index: int) -> dict[str, Any]:
        """Plot keywords for the `index`-th of many curves. Dashes take over as colours run out.

        Args:
            index: Which curve, counted from 0.

        Example:
            for index, curve in enumerate(curves):
                ax.plot(x, curve, **style.series(index))
        """
        colors = [self.second, self.accent, self.ink, *self.extra_colors]
        dashes = index if self.markers else index // len(colors)
        keywords = {
            "color": colors[index % len(colors)],
            "linestyle": _DASHES[dashes % len(_DASHES)],
        }
        return keywords | (
            {"marker": self.markers[index % len(self.markers)]} if self.markers else {}
        )

    def mix(self, color: ColorType, strength: float) -> str:
        """An opaque colour between the background (0) and `color` (1).

        Args:
            color: Any matplotlib colour.
            strength: From 0 to 1.

        Example:
            ax.fill_between(x, low, high, color=style.mix(style.accent, 0.2))
        """
        with with_changes(self._names_outside_scenes()):
            return between(self.background, color, strength)

    def readable(self, color: ColorType) -> str:
        """`color`, moved towards the ink until text in it has a contrast of 4.5 to 1.

        Args:
            color: Any matplotlib colour.

        Example:
            ax.text(2, 5, "test error", color=style.readable(style.accent))
        """
        shades = (between(color, self.ink, tenths / 10) for tenths in range(11))
        with with_changes(self._names_outside_scenes()):
            return next((c for c in shades if contrast(c, self.background) >= 4.5), self.ink)

    def _names_outside_scenes(self) -> Changes:
        return {} if is_isolated() else self.registered

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Every rc setting that bears on a picture, whatever the user's matplotlibrc says."""
        with with_changes(self.registered):
            return self._all_settings()

    def _all_settings(self) -> dict[str, Any]:
        series = [self.series(index) for index in range(3 + len(self.extra_colors))]
        cycled = ("color", "linestyle") if self.markers else ("color",)
        own: dict[str, Any] = {
            key: getattr(self, role) for role, keys in _ROLE_SETTINGS.items() for key in keys
        }
        own["axes.prop_cycle"] = cycler(**{key: [each[key] for each in series] for key in cycled})
        if self.cmap.name in mpl.colormaps:  # the setting takes only a registered name
            own["image.cmap"] = self.cmap.name
        own |= self.rc
        if self.font_files:
            own["font.family"] = [*register_fonts(tuple(self.font_files)), "DejaVu Sans"]
        return default_settings() | FrozenSettings(own | _FIXED)


def _read_mplstyle(path: str | Path) -> dict[str, Any]:
    try:
        settings: Any = mpl.rc_params_from_file(
            path, fail_on_error=True, use_default_template=False
        )
    except ValueError as error:
        # matplotlib's message names the key, but not the line.
        key = re.match(r"Key (\S+):", str(error))
        if key is None:
            raise
        lines = Path(path).read_text(encoding="utf-8").splitlines()
        places = [
            f"\n  {short_path(path)}:{number}: {line.strip()}"
            for number, line in enumerate(lines, 1)
            if line.partition(":")[0].strip() == key[1]
        ]
        raise UsageError(f"Bad rc setting. {error}{''.join(places)}") from None
    return dict(settings.items())
