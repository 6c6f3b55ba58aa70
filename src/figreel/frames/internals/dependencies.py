"""What an artist's picture depends on."""

import locale
from collections.abc import Iterable
from types import MethodType
from typing import Any

import matplotlib as mpl
from matplotlib import (
    category,
    collections,
    colors,
    contour,
    dates,
    image,
    offsetbox,
    patches,
    text,
    ticker,
    transforms,
)
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick, XAxis, YAxis
from matplotlib.category import UnitData
from matplotlib.colorbar import Colorbar, _ColorbarSpine
from matplotlib.colorizer import Colorizer
from matplotlib.figure import FigureBase
from matplotlib.font_manager import fontManager
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.projections import polar
from matplotlib.spines import Spine

from figreel._support.memo import per_class

# Exactly these classes draw from nothing but their own attributes, their `surroundings` and their
# `outside_state`. A subclass may draw anything.
REUSABLE = frozenset(
    {
        *(XAxis, YAxis, polar.ThetaAxis, polar.RadialAxis, Spine, Legend, Line2D),
        *(text.Text, text.Annotation, image.AxesImage, contour.QuadContourSet),
        *(patches.Rectangle, patches.Polygon, patches.Circle, patches.Ellipse, patches.Wedge),
        *(patches.PathPatch, patches.FancyBboxPatch, patches.FancyArrow, patches.StepPatch),
        *(patches.FancyArrowPatch, patches.RegularPolygon, _ColorbarSpine),
        *(collections.PathCollection, collections.LineCollection, collections.PolyCollection),
        *(collections.FillBetweenPolyCollection, collections.PatchCollection, collections.QuadMesh),
    }
)
_PARTS = (Tick, offsetbox.PackerBase, offsetbox.TextArea, offsetbox.DrawingArea)
# These place ticks from the limits alone. Others, such as `IndexLocator`, also read the data.
_LOCATORS_OF_LIMITS = frozenset(
    {
        *(ticker.AutoLocator, ticker.MaxNLocator, ticker.MultipleLocator, ticker.LinearLocator),
        *(ticker.FixedLocator, ticker.NullLocator, ticker.AutoMinorLocator),
        *(ticker.SymmetricalLogLocator, category.StrCategoryLocator, dates.AutoDateLocator),
    }
)

# Bookkeeping, and values that matplotlib derives from the rest whenever they are needed.
_IRRELEVANT: dict[type, set[str]] = {
    object: {"callbacks"},
    Artist: {"_stale", "stale_callback", "_callbacks", "_remove_method", "_sticky_edges"},
    text.Text: {"_renderer"},
    Line2D: {"_xorig", "_yorig"},  # read only after `_invalidx` or `_invalidy` is set
    transforms.TransformNode: {"_parents", "_invalid", "_inverted"},
    transforms.TransformedBbox: {"_points"},
    transforms.BlendedGenericTransform: {"_affine"},
    contour.ContourSet: {"_contour_generator"},
    Colorizer: {"colorbar"},
    UnitData: {"_counter"},
}


@per_class
def irrelevant_attributes(kind: type) -> frozenset[str]:
    names = {name for base, some in _IRRELEVANT.items() if issubclass(kind, base) for name in some}
    if issubclass(kind, transforms.Transform) and not issubclass(kind, transforms.Affine2D):
        names.add("_mtx")  # a cached matrix, except in Affine2D, where it is the state itself
    return frozenset(names)


Slot = tuple[Any, str]
"""An object, and the one attribute of it that matters."""


class Unwatchable(Exception):
    """Something that cannot be watched, such as a user's function, affects the picture."""


def slots_of(reached: Artist, root: Artist, parent: Artist) -> Iterable[Slot] | None:
    """Which attributes matter of an artist that `root` refers to. None means all."""
    if reached is parent or isinstance(reached, FigureBase):
        if reached not in (parent, parent.figure, parent.get_figure(root=True)):
            raise Unwatchable
        return ()
    if reached is root:
        return None
    if isinstance(reached, Axis):
        return _axis_slots(reached)
    is_own_spine = isinstance(reached, Spine) and isinstance(root, Axis)
    if isinstance(reached, Legend | Spine) and not is_own_spine:
        raise Unwatchable  # their extents depend on other artists
    if type(reached) not in REUSABLE and not isinstance(reached, _PARTS):
        raise Unwatchable
    # Half of every tick is switched off, and there are hundreds of ticks.
    if (
        isinstance(root, Axis)
        and isinstance(reached, Line2D | text.Text)
        and not reached.get_visible()
    ):
        return [(reached, "_visible")]
    return None


def _axis_slots(axis: Any) -> list[Slot]:
    """What a locator or formatter asks of its axis, which may belong to axes that share it."""
    own = ("major", "minor", "_scale", "_major_tick_kw", "_remove_overlapping_locs", "units")
    slots = [(axis, name) for name in own] + [(axis.axes, "_viewLim"), (axis.axes, "bbox")]
    if any(_reads_data(each.locator) for each in (axis.major, axis.minor)):
        slots.append((axis.axes, "dataLim"))
    return slots


def _reads_data(locator: Any) -> bool:
    if type(locator) in (polar.ThetaLocator, polar.RadialLocator):
        return _reads_data(locator.base)
    return type(locator) not in _LOCATORS_OF_LIMITS


def method_slots(method: MethodType) -> list[Slot] | None:
    """Which attributes of its object a method reads. None means all."""
    # The scale of a colour bar in bands. The bar itself refers to much of the figure.
    names = "_forward_boundaries", "_inverse_boundaries"
    if any(method.__func__ is vars(Colorbar).get(name) for name in names):
        return [(method.__self__, "_boundaries")]
    return None


def further_slots(artist: Any) -> list[Slot]:
    """State that an artist reads through its axes, beyond the `surroundings` of them all."""
    if isinstance(artist, Axis):
        return [*_axis_slots(artist), (artist.axes.spines, "_dict")]
    if isinstance(artist, text.Annotation) and artist.axes is not None:
        return [(artist.axes, "patch")]  # it is hidden while its target is outside that shape
    return []


def outside_state(artist: Any, renderer: Any) -> object:
    """A value that stands for what an artist takes from other artists."""
    if isinstance(artist, Axis):
        name = artist._get_axis_name()  # type: ignore[attr-defined]
        group = artist.axes.figure._align_label_groups.get(name)  # type: ignore[union-attr]
        if group is not None and len(group.get_siblings(artist.axes)) > 1:
            return object()  # equal to nothing: the label follows other axes' ticks
    elif isinstance(artist, Legend) and artist._loc == 0:  # type: ignore[attr-defined]
        return artist.get_window_extent(renderer).bounds  # "best" looks at all the data
    return None


def surroundings(parent: Any) -> list[Slot]:
    """The state that all children of a figure or axes draw under."""
    if not (isinstance(parent, FigureBase) or type(parent) in (Axes, polar.PolarAxes)):
        raise Unwatchable
    root = parent.get_figure(root=True)
    slots = [(root, "_dpi")]
    if parent is not root:
        slots.append((parent, "_parent_figure"))
    for owner in dict.fromkeys([parent, parent.figure, root]):
        slots += [
            (owner, name)
            for name, value in vars(owner).items()
            if isinstance(value, transforms.TransformNode) and name != "dataLim"
        ]
    if isinstance(parent, Axes):
        for axis in (parent.xaxis, parent.yaxis):
            slots += [(axis, "_scale"), (axis, "units"), (axis, "_converter")]
    return slots


def settings_state() -> object:
    """A value that changes with any setting of the process that artists read as they draw."""
    # `dict.values` is quick and selects no backend. Lists are copied, as they can change in place.
    values = [list(v) if type(v) is list else v for v in dict.values(mpl.rcParams)]
    named_colors = list(colors.get_named_colors_mapping().values())  # seaborn redefines "b"
    return values, named_colors, len(fontManager.ttflist), locale.setlocale(locale.LC_NUMERIC)
