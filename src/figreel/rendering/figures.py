"""Empty figures of a page's size."""

from collections.abc import Sequence

from matplotlib.backends.backend_agg import FigureCanvasAgg

from figreel.authoring.figure import SceneFigure
from figreel.authoring.isolation import Environment
from figreel.rendering.margins.bands import Bands
from figreel.rendering.page import Page


def page_figure(page: Page, environment: Environment) -> SceneFigure:
    """Call it while the environment is active."""
    figure = SceneFigure(figsize=page.inches, dpi=page.dpi, layout="constrained")
    FigureCanvasAgg(figure)
    figure.environment = environment
    return figure


def story_figure(
    page: Page, environment: Environment, heading: str, captions: Sequence[str]
) -> SceneFigure:
    """It leaves room for the heading and captions, which the figure that shows the marks draws."""
    figure = page_figure(page, environment)
    Bands(figure, heading, captions, is_drawn=False)
    return figure
