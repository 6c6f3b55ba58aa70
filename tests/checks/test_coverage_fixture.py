"""What `figreel_check` makes of screens and of scripts."""

import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

SCRIPT = """
import matplotlib.pyplot as plt

for top in {tops}:
    plt.figure(figsize=(1.5, 1)).add_subplot().plot([0, 1, top])
plt.show()
"""


@pytest.fixture
def checker(request, monkeypatch, tmp_path):
    """`figreel_check` in an empty project. It takes `approve` as well."""
    monkeypatch.setattr(type(request.config), "rootpath", tmp_path)
    check = request.getfixturevalue("figreel_check")

    def checker(subject, approve=False):
        monkeypatch.setattr(request.config.option, "figreel_approve", approve)
        check(subject, name="plot")

    return checker


def on_screen(ratio):
    figure = Figure(figsize=(2, 1.5), layout="constrained")
    FigureCanvasAgg(figure)._set_device_pixel_ratio(ratio)  # as a window does
    figure.add_subplot(title="rise").plot([1, 4, 2])
    return figure


def animated(figure):
    return FuncAnimation(figure, lambda n: figure.axes[0].set_title(n), 2)


@pytest.mark.parametrize("subject_of", [lambda figure: figure, animated])
@pytest.mark.parametrize("ratio", [1.1, 2])
def test_the_screens_pixel_ratio_does_not_matter(checker, subject_of, ratio):
    checker(subject_of(on_screen(1)), approve=True)
    figure = on_screen(ratio)
    checker(subject_of(figure))
    assert figure.dpi == 100 * ratio


def test_a_dpi_that_the_user_set_counts_on_any_screen(checker):
    plain, dense = on_screen(1), on_screen(2)
    plain.set_dpi(150)
    dense.set_dpi(150)
    checker(plain, approve=True)
    checker(dense)
    with pytest.raises(pytest.fail.Exception, match="300x225"):
        checker(on_screen(2))


def test_every_figure_of_a_script_is_checked(checker, write, tmp_path):
    checker(write("plots.py", SCRIPT.format(tops=[2, 3, 4])), approve=True)
    checker("plots.py")
    with pytest.raises(pytest.fail.Exception, match=r"^plot\.figure-3: "):
        checker(write("plots.py", SCRIPT.format(tops=[2, 3, 5])))
    with pytest.raises(pytest.fail.Exception, match="figure-3 was approved, but"):
        checker(write("plots.py", SCRIPT.format(tops=[2, 3])))
    checker("plots.py", approve=True)
    assert len(list(tmp_path.glob("tests/baselines/*"))) == 2
