"""Whether this matplotlib's internals are those that the recording camera was written for.

Nothing here fails if a name is missing, so it is safe to import with any version.
"""

import importlib
import inspect
from collections.abc import Iterator
from functools import cache
from types import CodeType

import matplotlib as mpl

TESTED_SERIES = ((3, 10), (3, 11))

# For each module or class, the private names that it must define, or that its methods must use.
_EXPECTED = {
    "artist.Artist": "_visible _parent_figure _stale _callbacks _remove_method _sticky_edges",
    "axes._base._AxesBase": "_viewLim",
    "axis.Axis": "_scale _major_tick_kw _remove_overlapping_locs _converter _get_axis_name",
    "backend_bases.GraphicsContextBase": "_clippath _cliprect _url _gid",
    "backend_bases.RendererBase": "_draw_disabled",
    "backends.backend_agg.RendererAgg": "_renderer _update_methods",
    "category.UnitData": "_counter",
    "colorbar": "_ColorbarSpine",
    "colorbar.Colorbar": "_boundaries _forward_boundaries _inverse_boundaries",
    "contour.QuadContourSet": "_contour_generator",
    "figure.Figure": "_dpi",
    "figure.FigureBase": "_align_label_groups",
    "image": "_draw_list_compositing_images",
    "legend.Legend": "_loc",
    "lines.Line2D": "_xorig _yorig",
    "spines.Spines": "_dict",
    "text.Text": (
        "_get_layout _renderer _wrap _fontproperties _multialignment _linespacing _usetex "
        "_parse_math _rotation_mode _horizontalalignment _verticalalignment"
    ),
    "transforms.Affine2D": "_mtx",
    "transforms.BlendedGenericTransform": "_affine",
    "transforms.TransformNode": "_parents _invalid",
    "transforms.AffineBase": "_inverted",
    "transforms.TransformedBbox": "_points",
    "transforms.TransformedPatchPath": "_patch",
    "transforms.TransformedPath": "_transform",
}
_EXPECTED_FROM_3_11 = {
    "backends.backend_agg.RendererAgg": "_draw_text_glyphs_and_boxes",
    "text.Text": "_features _language",
}


@cache
def internals_are_as_expected() -> bool:
    version = mpl.__version_info__
    if version[:2] not in TESTED_SERIES or version.releaselevel != "final":
        return False
    tables = [_EXPECTED]
    if version >= (3, 11):
        tables.append(_EXPECTED_FROM_3_11)
    return all(
        _has_names(place, names.split()) for table in tables for place, names in table.items()
    )


def _has_names(place: str, names: list[str]) -> bool:
    module, _, last = place.rpartition(".")
    is_class = last.lstrip("_")[0].isupper()
    try:
        if is_class:
            owner = getattr(importlib.import_module(f"matplotlib.{module}"), last)
        else:
            owner = importlib.import_module(f"matplotlib.{place}")
    except (ImportError, AttributeError):
        return False
    missing = set(names) - vars(owner).keys()
    if is_class and missing:
        # An instance's attributes are not in its class, but the methods that use them name them.
        for code in _code_of_methods(owner):
            missing.difference_update(code.co_names)
            if not missing:
                break
    return not missing


def _code_of_methods(owner: type) -> Iterator[CodeType]:
    for member in vars(owner).values():
        function = member.fget if isinstance(member, property) else member
        if inspect.isfunction(function):
            yield inspect.unwrap(function).__code__
