"""Random numbers that repeat, without disturbing those of the calling program."""

import random
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import numpy as np

from figreel.authoring.rc import lock

# numpy asks this module's `randbits` for the seed of every generator that is given none. Patching
# it there reaches `default_rng` however it was imported, and `PCG64()` and the like too.
_numpy_seeding: Any = np.random.bit_generator
_numpy_global: Any = np.random
_python_class: Any = random.Random
_python_global: Any = random
_start_python_generator, _seed_python = random.Random.__init__, random.seed
_active: list["Generators"] = []


class Generators:
    """Python's and numpy's global generators, and the seeds of new ones that are given none.

    They hold only inside `active()`, and go on the next time from where they were.
    """

    def __init__(self, seed: int | None = 0) -> None:
        """With no seed, they never repeat."""
        self._seed = seed
        self._python_state: Any = None
        self._numpy_state: Any = None
        self._has_own_python_seed = False

    @property
    def has_own_seed(self) -> bool:
        """Whether the code inside has called `random.seed` or `np.random.seed`. Ask inside."""
        return self._has_own_python_seed or _numpy_global.get_bit_generator().seed_seq is None

    @contextmanager
    def active(self) -> Iterator[None]:
        with lock:
            if self._python_state is None:
                self._start()
            python_outside, numpy_outside = random.getstate(), _read_numpy()
            seeders_outside = _numpy_seeding.randbits, _python_class.__init__, random.seed
            _active.append(self)
            try:
                random.setstate(self._python_state)
                _write_numpy(self._numpy_state)
                _numpy_seeding.randbits = self._seeds.getrandbits
                _python_class.__init__ = self._python_initializer()
                _python_global.seed = self._seed_python
                yield
            finally:
                _active.pop()
                self._python_state, self._numpy_state = random.getstate(), _read_numpy()
                _numpy_seeding.randbits, _python_class.__init__, _python_global.seed = (
                    seeders_outside
                )
                random.setstate(python_outside)
                _write_numpy(numpy_outside)

    def _start(self) -> None:
        seed = random.SystemRandom().getrandbits(32) if self._seed is None else self._seed
        is_seeded = self._seed is not None
        self._seeds = (
            random.Random(f"new generators {seed}") if is_seeded else random.SystemRandom()
        )
        self._python_state = random.Random(seed).getstate()
        # Not RandomState(seed), which first takes a seed from the generators that are in force.
        legacy = np.random.RandomState(np.random.MT19937(seed))
        legacy.seed(seed)
        self._numpy_state = np.random.MT19937(seed), legacy.get_state(legacy=False)

    def _seed_python(self, *args: Any, **kwargs: Any) -> None:
        self._has_own_python_seed = True
        _seed_python(*args, **kwargs)

    def _python_initializer(self) -> Any:
        def start(generator: random.Random, x: Any = None) -> None:
            caller = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
            # The standard library's own must stay unpredictable, as for names of temporary files.
            is_unpredictable = isinstance(generator, random.SystemRandom)
            if x is None and not is_unpredictable and caller not in sys.stdlib_module_names:
                x = self._seeds.getrandbits(128)
            _start_python_generator(generator, x)

        return start


def seeded(seed: int = 0) -> AbstractContextManager[None]:
    """Inside, random numbers are the same every time. Afterwards the caller's go on as they were.

    This covers `random`, `np.random` and generators made with no seed, such as `default_rng()`.
    """
    return Generators(seed).active()


def seeded_apart(name: str) -> AbstractContextManager[None]:
    """For a result that is kept. Its numbers are its own, whenever it is first asked for.

    Code that has given a seed itself goes on with that.
    """
    with lock:
        if _active and _active[-1].has_own_seed:
            return nullcontext()
    return seeded(zlib.crc32(name.encode()))


def _read_numpy() -> tuple[Any, Any]:
    return _numpy_global.get_bit_generator(), _numpy_global.get_state(legacy=False)


def _write_numpy(saved: tuple[Any, Any]) -> None:
    bit_generator, state = saved
    _numpy_global.set_bit_generator(bit_generator)
    _numpy_global.set_state(state)
