# ruff: noqa: NPY002
import random
from functools import cached_property

import numpy as np
import pytest
from numpy.random import default_rng

from figreel import AnimatedScene, Scene, SceneError, Story, Timeline, render
from figreel.authoring.seeding import Generators, seeded


def numbers():
    return [random.random(), random.Random().random(), np.random.rand(), default_rng().random()]


def plotted(scene):
    return list(scene.figure(size="320x200").axes[0].lines[0].get_ydata())


class Noise(Scene):
    seed: int | None = None

    @cached_property
    def kept(self):
        return numbers()

    def facts(self):
        return {"numbers": numbers()}

    def draw(self, fig, style):
        if self.seed is not None:
            np.random.seed(self.seed)
        fig.add_subplot().plot(self.kept + numbers())


def test_numbers_repeat_whatever_was_asked_for_first():
    scene = Noise()
    first = plotted(scene)
    assert len(set(first)) == 8
    assert plotted(scene) == plotted(Noise()) == first
    assert Noise().kept + Noise().facts()["numbers"] == first


def test_a_scenes_own_seed_counts():
    assert plotted(Noise(seed=7))[2] == np.random.RandomState(7).rand()


def test_the_callers_state_is_untouched():
    random.seed(3)
    np.random.seed(3)
    plotted(Noise())
    assert random.random() == random.Random(3).random()
    assert np.random.rand() == np.random.RandomState(3).rand()
    fresh = default_rng().random()
    plotted(Noise())
    assert default_rng().random() != fresh


def test_every_run_of_a_story_is_the_same():
    runs = []

    class Walk(Story):
        def draw(self, fig, style):
            fig.add_subplot()
            first = numbers()
            yield
            runs.append((*first, *numbers()))
            yield

    Walk().figure(at=1.5, size="320x200")
    assert len(runs) > 1
    assert len(set(runs)) == 1
    assert len(set(runs[0])) == 8


@pytest.mark.parametrize("source", range(4))
def test_randomness_in_update_is_refused(source, tmp_path):
    class Flicker(AnimatedScene):
        timeline = Timeline.steps([0, 1])

        def draw(self, fig, style):
            text = fig.text(0, 0.5, "")
            return lambda position: text.set_text(numbers()[source])

    with pytest.raises(SceneError, match="random numbers"):
        render(Flicker(), out=tmp_path, size="320x200", formats=["gif"])


def test_importing_a_library_uses_up_no_seed():
    def number(imports_a_library):
        with seeded():
            if imports_a_library:
                with Generators(None).active():
                    pass
            return np.random.default_rng().random()

    assert number(True) == number(False)
