"""The style and size that a script's figures are taken in."""

import math
import warnings
import weakref
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine
from matplotlib.transforms import Bbox

from figreel.authoring.isolation import Environment
from figreel.authoring.rc import default_settings
from figreel.authoring.style import Style
from figreel.authoring.tables import DATE_EPOCH
from figreel.rendering.page import Page, page_for, parse_size

OWN_STYLE_NAME = "script"
# A style leaves these to the script, since they are its layout.
_LAYOUT = ("figure.figsize", "figure.autolayout", "figure.constrained_layout", "savefig.bbox")


class Look:
    """With no style and no size, a figure is taken as the script made it."""

    def __init__(self, style: Style | None, size: object, is_transparent: bool) -> None:
        self._style, self._size, self._is_transparent = style, size, is_transparent
        self._laid_out: weakref.WeakSet[Figure] = weakref.WeakSet()

    def environment(self, script: Path) -> Environment:
        """matplotlib as the script would find it, if it were run from its own folder."""
        settings = default_settings()
        if (rc_file := script.with_name("matplotlibrc")).is_file():
            own = mpl.rc_params_from_file(rc_file, use_default_template=False)
            settings |= {key: value for key, value in dict.items(own) if key in settings}
        registered = self._style.registered if self._style else {}
        return Environment(settings | self.imposed_settings(), {DATE_EPOCH: None} | registered)

    def imposed_settings(self) -> dict[str, Any]:
        """What holds for each new figure, whatever theme the script has chosen."""
        settings = self._style.settings if self._style else {}
        return {key: value for key, value in settings.items() if not key.startswith(_LAYOUT)}

    def savefig_options(self, figure: Figure, own: dict[str, Any]) -> dict[str, Any]:
        """The script's options for `savefig`, changed to suit. It may lay the figure out anew."""
        options = dict(own)
        if self._style:
            options |= {"facecolor": "auto", "edgecolor": "auto"}
        if self._is_transparent:
            options |= {"transparent": True, "facecolor": "none", "edgecolor": "none"}
        if self._style is None and self._size is None:
            return options
        page = self._page(figure)
        self._lay_out(figure, page)
        if (options.get("bbox_inches") or mpl.rcParams["savefig.bbox"]) == "tight":
            return options | _around_everything(figure, page, options.get("bbox_extra_artists"))
        return options | {"dpi": page.dpi, "bbox_inches": False}

    def _page(self, figure: Figure) -> Page:
        width, height = map(float, figure.get_size_inches())
        page = page_for(self._size, self._style or Style(), width / height)
        if self._size is not None and parse_size(self._size).is_physical:
            return page
        # Another shape gets the figure's own area, so that its text takes the same share of it.
        return page._replace(dpi=math.sqrt(page.width * page.height / (width * height)))

    def _lay_out(self, figure: Figure, page: Page) -> None:
        is_reshaped = abs(figure.get_size_inches() / page.inches - 1).max() > 0.01
        figure.set_size_inches(page.inches, forward=False)
        if figure in self._laid_out or not (is_reshaped or self._style):
            return
        self._laid_out.add(figure)  # once, so that the frames of a clip keep still
        engine = figure.get_layout_engine()
        is_manual = engine is None or isinstance(engine, PlaceHolderLayoutEngine)
        is_grid = all(ax.get_subplotspec() for ax in figure.axes) and not figure.legends
        if is_manual and is_grid:
            with warnings.catch_warnings(action="ignore"):
                figure.tight_layout()


def _around_everything(figure: Figure, page: Page, extra_artists: Any) -> dict[str, Any]:
    """Options that take in all that is drawn, with margins that give it the page's shape."""
    figure.draw_without_rendering()
    box = figure.get_tightbbox(bbox_extra_artists=extra_artists).padded(0.1)
    dpi = min(page.width / box.width, page.height / box.height)
    width, height = (page.width + 1e-6) / dpi, (page.height + 1e-6) / dpi
    left, bottom = box.x0 - (width - box.width) / 2, box.y0 - (height - box.height) / 2
    return {"dpi": dpi, "bbox_inches": Bbox.from_bounds(left, bottom, width, height)}
