import pytest
from matplotlib.figure import Figure
from support import WAVE, run_figreel

from figreel.checks.regression import approve, check
from figreel.rendering.options import Options


@pytest.mark.parametrize(
    ("flags", "ending"), [((), "`."), (("--size", 200), "` with the same flags.")]
)
def test_a_failure_suggests_approving_only_what_was_checked(cli, write, flags, ending):
    write("scenes/wave.py", WAVE)
    assert cli("approve", "damped-wave", *flags).status == 0
    write("scenes/wave.py", WAVE.replace("np.cos", "np.sin"))
    out = run_figreel("check", "damped-wave", *flags, cwd=".").stdout
    assert out.endswith(f"run `figreel approve damped-wave{ending}\n")


def test_a_legends_place_is_given_in_words(tmp_path):
    def figure(place):
        fig = Figure()
        ax = fig.add_subplot()
        ax.plot([1, 2], label="a")
        ax.legend(loc=place)
        return fig

    approve(figure("upper right"), Options(), path := tmp_path / "a.zip")
    summary = check(figure("lower left"), Options(), path).summary
    assert 'place "upper right" became "lower left"' in summary
