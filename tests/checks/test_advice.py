import pytest
from support import WAVE


@pytest.mark.parametrize(
    ("flags", "ending"), [((), "`."), (("--size", 200), "` with the same flags.")]
)
def test_a_failure_suggests_approving_only_what_was_checked(cli, write, flags, ending):
    write("scenes/wave.py", WAVE)
    assert cli("approve", "damped-wave", *flags).status == 0
    write("scenes/wave.py", WAVE.replace("np.sin", "np.cos"))
    out = cli("check", "damped-wave", *flags).out
    assert out.endswith(f"run `figreel approve damped-wave{ending}\n")
