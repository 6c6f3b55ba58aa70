"""Swapping pyplot's open figures and backend for others, without importing pyplot."""

import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, SimpleNamespace
from typing import Any

import matplotlib as mpl
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

_PYPLOT = "matplotlib.pyplot"


class _Windowless(FigureManagerBase):
    def __init__(self, figure: Figure, num: int) -> None:
        # The base class would connect handlers for keys, which the figure would keep.
        self.canvas, self.num = figure.canvas, num
        self.toolbar = self.toolmanager = None
        self._window_title = ""
        self._cidgcf = -1  # pyplot's own handler, which it disconnects on closing
        vars(figure)["_number"] = num

    def show(self) -> None:
        pass

    def destroy(self) -> None:
        self.canvas.manager = None


class PrivatePyplot:
    """A list of open figures that is pyplot's inside `active()`. No window ever opens."""

    def __init__(self, new_figure: Callable[..., Figure]) -> None:
        """`new_figure` takes the keywords of `plt.figure`, and returns one with a canvas."""
        self._new_figure = new_figure
        self._managers: OrderedDict[int, FigureManagerBase] = OrderedDict()

    @property
    def figures(self) -> list[Figure]:
        return [manager.canvas.figure for manager in self._managers.values()]

    def open(self, figure: Figure) -> None:
        """Make it the current figure, if it is not open. Its number is one that few ask for."""
        if figure not in self.figures:
            number = min(self._managers, default=1) - 1
            self._managers[number] = _Windowless(figure, number)

    def close(self, figure: Figure) -> None:
        for number, manager in list(self._managers.items()):
            if manager.canvas.figure is figure:
                self._managers.pop(number).destroy()

    @contextmanager
    def active(self) -> Iterator[None]:
        """Hold matplotlib's process-wide state while inside."""
        with ExitStack() as undo:
            undo.callback(setattr, Gcf, "figs", Gcf.figs)
            Gcf.figs = self._managers
            undo.callback(self._detach)
            for manager in self._managers.values():
                manager.canvas.manager = manager
            # The methods of `dict` do not make matplotlib settle on a backend.
            settings: Any = mpl.rcParams
            quiet = {"backend": "agg", "interactive": False}
            undo.callback(dict.update, settings, {key: dict.get(settings, key) for key in quiet})
            dict.update(settings, quiet)
            if _PYPLOT in sys.modules:
                self._take_over(sys.modules[_PYPLOT], undo)
            else:
                finder = _OnImport(lambda pyplot: self._take_over(pyplot, undo))
                sys.meta_path.insert(0, finder)
                undo.callback(sys.meta_path.remove, finder)
            yield

    def _detach(self) -> None:
        for manager in self._managers.values():
            manager.canvas.manager = None

    def _take_over(self, pyplot: ModuleType, undo: ExitStack) -> None:
        backend = SimpleNamespace(
            FigureCanvas=FigureCanvasAgg,
            new_figure_manager=lambda num, **given: self._manage(num, self._new_figure(**given)),
            new_figure_manager_given_figure=self._manage,
            draw_if_interactive=_do_nothing,
            show=_do_nothing,
        )
        replacements = {"_backend_mod": backend, "switch_backend": _do_nothing}
        undo.callback(vars(pyplot).update, {name: vars(pyplot)[name] for name in replacements})
        vars(pyplot).update(replacements)

    def _manage(self, num: int, figure: Figure) -> FigureManagerBase:
        manager = figure.canvas.manager = _Windowless(figure, num)
        return manager


def _do_nothing(*_: object, **__: object) -> None:
    pass


class _OnImport:
    """Calls a function as soon as pyplot has been imported, as pandas does on its first plot."""

    def __init__(self, callback: Callable[[ModuleType], None]) -> None:
        self._callback = callback

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _PYPLOT else None
        if spec and spec.origin:
            spec.loader = _Loader(spec.origin, self._callback)
        return spec


class _Loader(SourceFileLoader):
    def __init__(self, path: str, callback: Callable[[ModuleType], None]) -> None:
        super().__init__(_PYPLOT, path)
        self._callbacks = [callback]

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._callbacks.pop()(module)  # the module keeps its loader, which must not keep figures
