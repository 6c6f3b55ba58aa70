"""Replacing the calls with which a script would open a window, write a picture or wait."""

import builtins
import inspect
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import animation
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from figreel.errors import SceneError, callers_line
from figreel.frames.internals.scripting import empty_pyplot, open_figures
from figreel.rendering.scripts import collector as ranks
from figreel.rendering.scripts.animations import Animations, frame_seconds
from figreel.rendering.scripts.capture import Capture
from figreel.rendering.scripts.collector import Collector

_PICTURE_OPTIONS = {
    *("dpi", "bbox_inches", "pad_inches", "bbox_extra_artists"),
    *("transparent", "facecolor", "edgecolor"),
}
_VECTOR_FORMATS = ("pdf", "svg", "svgz", "eps", "ps", "pgf")
_WRITERS = ("PillowWriter", "MovieWriter", "FileMovieWriter", "HTMLWriter")
_PYPLOT_MODULES = ("matplotlib.pyplot", "matplotlib.pylab", "pylab")
_MOST_QUESTIONS = 200
_FLUSH_SECONDS = 1 / 30


class Interception(ExitStack):
    """Inside its `with` block, what a script shows or saves goes to the collector."""

    def __init__(self, collector: Collector) -> None:
        super().__init__()
        self._collector = collector
        self._animations = Animations(collector)
        self._questions = 0
        self._has_paused = False

    @contextmanager
    def installed(self) -> Iterator[None]:
        with self:
            self.enter_context(empty_pyplot())
            self._replace(mpl, use=_ignore)
            self._intercept_windows()
            self._intercept_saving()
            self._intercept_animations()
            self._intercept_writers()
            self._intercept_questions()
            yield

    def show_all(self, rank: int = ranks.SHOWN) -> None:
        for figure in open_figures():
            self._show(figure, rank)

    def _show(self, figure: Figure, rank: int) -> None:
        if not self._animations.is_playing and not self._animations.show(figure):
            self._collector.still(figure, {}, rank)

    def _pause(self, seconds: float) -> None:
        if not self._animations.is_playing:
            figures = [figure for figure in open_figures() if not self._animations.show(figure)]
            self._collector.pause(figures, seconds)

    def _intercept_windows(self) -> None:
        import matplotlib.pyplot as plt

        def show(*args: Any, block: bool | None = None) -> None:
            if block or (block is None and not mpl.is_interactive()):
                self.show_all()
                plt.close("all")  # the script goes on once its user has closed the windows
            else:
                self.show_all(ranks.SHOWN_IN_PASSING)

        def pause(interval: float) -> None:
            self._has_paused = True
            self._pause(interval)

        def flush_events(canvas: FigureCanvasBase) -> None:
            if not self._has_paused:
                self._pause(_FLUSH_SECONDS)

        def new_figure(figure: Figure, *args: Any, **kwargs: Any) -> None:
            settings: Any = mpl.rcParams
            dict.update(settings, imposed)
            initialise(figure, *args, **kwargs)

        def set_setting(settings: mpl.RcParams, key: Any, value: object) -> None:
            # seaborn's grids read the palette before they make a figure.
            is_palette = key == "axes.prop_cycle" and settings is mpl.rcParams
            assign(settings, key, imposed.get(key, value) if is_palette else value)

        imposed = self._collector.look.imposed_settings()
        initialise, assign = Figure.__init__, mpl.RcParams.__setitem__
        if imposed:
            self._replace(mpl.RcParams, __setitem__=set_setting)
        self._replace_in_pyplot(show=show, pause=pause, switch_backend=_ignore)
        self._replace(FigureCanvasBase, flush_events=flush_events)
        self._replace(
            Figure,
            __init__=new_figure,
            show=lambda figure, warn=True: self._show(figure, ranks.SHOWN_IN_PASSING),
        )

    def _intercept_saving(self) -> None:
        import matplotlib.pyplot as plt
        from matplotlib.backends.backend_pdf import PdfPages

        real_savefig, open_pages = Figure.savefig, PdfPages.__init__

        def is_captured(fname: Any) -> bool:
            is_buffer = isinstance(fname, io.BytesIO | io.StringIO)
            return not is_buffer and not self._animations.is_playing

        def savefig(figure: Figure, fname: Any, **options: Any) -> None:
            is_path = isinstance(fname, str | os.PathLike)
            if is_captured(fname):
                suffix = Path(fname).suffix[1:] if is_path else ""
                is_vector = (options.get("format") or suffix).lower() in _VECTOR_FORMATS
                kept = {name: options[name] for name in options.keys() & _PICTURE_OPTIONS}
                rank = ranks.SAVED_AS_VECTOR if is_vector else ranks.SAVED_AS_PIXELS
                self._collector.still(figure, kept, rank)
            if not is_path:
                real_savefig(figure, fname, **options)
                if is_captured(fname):
                    self._collector.accept_layout(figure)

        def save_current(fname: Any, **options: Any) -> None:
            figure = plt.gcf()
            figure.savefig(fname, **options)
            # pyplot draws again after saving, which matters only to a layout engine.
            if figure.get_layout_engine():
                figure.canvas.draw_idle()
                if is_captured(fname):
                    self._collector.accept_layout(figure)

        def pages_in_memory(pages: PdfPages, filename: Any, *args: Any, **kwargs: Any) -> None:
            is_path = isinstance(filename, str | os.PathLike)
            open_pages(pages, io.BytesIO() if is_path else filename, *args, **kwargs)

        self._replace(Figure, savefig=savefig)
        self._replace_in_pyplot(savefig=save_current)
        self._replace(PdfPages, __init__=pages_in_memory)

    def _intercept_animations(self) -> None:
        initialise = animation.Animation.__init__
        signature = inspect.signature(animation.Animation.save)

        def new_animation(made: animation.Animation, *args: Any, **kwargs: Any) -> None:
            initialise(made, *args, **kwargs)
            self._animations.add(made)

        def save(saved: animation.Animation, *args: Any, **kwargs: Any) -> None:
            given = signature.bind(saved, *args, **kwargs).arguments
            self._animations.play(
                [saved, *(given.get("extra_anim") or ())],
                given.get("fps") or getattr(given.get("writer"), "fps", None),
                given.get("dpi"),
                given.get("savefig_kwargs"),
            )

        def to_html(shown: animation.Animation, *args: Any, **kwargs: Any) -> str:
            self._animations.play([shown], kwargs.get("fps"))
            return ""

        self._replace(
            animation.Animation,
            __init__=new_animation,
            save=save,
            to_jshtml=to_html,
            to_html5_video=to_html,
        )

    def _intercept_writers(self) -> None:
        """For a script that calls a movie writer's `grab_frame` in a loop of its own."""
        clips: dict[object, Capture] = {}

        def setup(
            writer: Any, fig: Figure, outfile: Any, dpi: Any = None, *_: Any, **__: Any
        ) -> None:
            writer.fig, writer.outfile, writer.dpi = fig, outfile, dpi or fig.dpi
            clips[writer] = self._collector.new_capture()

        def grab_frame(writer: Any, **options: Any) -> None:
            options |= {"dpi": writer.dpi, "bbox_inches": False}
            self._collector.add_frame(clips[writer], writer.fig, options, frame_seconds(writer.fps))

        for name in _WRITERS:
            self._replace(
                getattr(animation, name), setup=setup, grab_frame=grab_frame, finish=_ignore
            )

    def _intercept_questions(self) -> None:
        def answering(answer: Callable[[], object]) -> Callable[..., object]:
            def ask(*args: Any, **kwargs: Any) -> object:
                self._questions += 1
                if self._questions > _MOST_QUESTIONS:
                    raise SceneError(
                        "The script keeps waiting for a key or a click, and nobody is there to "
                        f"give one. Write the answer into the script.{callers_line()}"
                    )
                return answer()

            return ask

        self._replace(builtins, input=answering(str))
        self._replace(Figure, ginput=answering(list), waitforbuttonpress=answering(lambda: True))
        self._replace(FigureCanvasBase, start_event_loop=_ignore)

    def _replace_in_pyplot(self, **replacements: object) -> None:
        """pylab has copies of pyplot's functions."""
        for name in _PYPLOT_MODULES:
            self._replace(sys.modules[name], **replacements)

    def _replace(self, owner: object, **replacements: object) -> None:
        for name, replacement in replacements.items():
            if name in vars(owner):
                self.callback(setattr, owner, name, vars(owner)[name])
            else:
                self.callback(delattr, owner, name)
            setattr(owner, name, replacement)


def _ignore(*args: Any, **kwargs: Any) -> None:
    pass
