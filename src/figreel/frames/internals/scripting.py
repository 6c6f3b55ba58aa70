"""What running a whole script needs of pyplot and of animations."""

import itertools
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from figreel.frames.override import override


@contextmanager
def empty_pyplot() -> Iterator[None]:
    """pyplot with no figures and no windows. The caller's figures and backend come back after."""
    import matplotlib.pyplot as plt

    backend = SimpleNamespace(
        FigureCanvas=FigureCanvasAgg, new_figure_manager=_new_manager, draw_if_interactive=_ignore
    )
    with ExitStack() as stack:
        stack.callback(setattr, Gcf, "figs", Gcf.figs)
        Gcf.figs = OrderedDict()
        settings: Any = plt.rcParams
        stack.callback(dict.update, settings, backend=dict.get(settings, "backend"))
        dict.update(settings, backend="agg", interactive=False)
        stack.enter_context(
            override(
                plt,
                _get_backend_mod=lambda: backend,
                _auto_draw_if_interactive=_ignore,
                install_repl_displayhook=_ignore,
                uninstall_repl_displayhook=_ignore,
            )
        )
        yield


def open_figures() -> list[Figure]:
    """pyplot's figures by number, without making any of them the current one."""
    return [manager.canvas.figure for _, manager in sorted(Gcf.figs.items())]


def figure_of(animation: Any) -> Figure:
    figure: Figure = animation._fig
    return figure


def has_known_length(animation: Any) -> bool:
    return getattr(animation, "_save_count", 0) is not None


def counts_for_ever(animation: Any) -> bool:
    """Whether it was given neither frames nor a number of them to save."""
    return not has_known_length(animation) and animation._iter_gen is itertools.count


def mark_as_played(animation: Any) -> None:
    """Or matplotlib would warn when it is deleted."""
    animation._draw_was_started = True


def _new_manager(number: int, *args: Any, FigureClass: Any = Figure, **kwargs: Any) -> Any:
    return FigureCanvasAgg.new_manager(FigureClass(*args, **kwargs), number)


def _ignore(*args: Any, **kwargs: Any) -> None:
    pass
