"""How many planted faults and mutations the visual tests catch, at their defaults."""

import os
import re
import subprocess
import sys

from timing import ROOT, SCRATCH, header, row

_TESTS = """
import pytest
from planted_faults import WRONG, Cooling

@pytest.mark.parametrize("fault", ["", *WRONG])
def test_figreel(figreel_check, fault):
    figreel_check(Cooling(fault=fault), name="right")

@pytest.mark.parametrize("fault", ["", *WRONG])
@pytest.mark.mpl_image_compare(filename="right.png", baseline_dir="pictures")
def test_mpl(fault):
    return Cooling(fault=fault).figure(size=700)
"""


def faults():
    """Set OLD_PYTHON to a Python with matplotlib 3.10, figreel and pytest-mpl for the upgrade."""
    (SCRATCH / "test_faults.py").write_text(_TESTS)
    approvers = {
        "same libraries": sys.executable,
        "across the upgrade": os.environ.get("OLD_PYTHON"),
    }
    header("", "tool", "faults caught", "the right figure")
    for case, approver in approvers.items():
        if not approver:
            continue
        _pytest(approver, "test_faults.py::test_figreel[]", "--figreel-approve")
        _pytest(approver, "test_faults.py::test_mpl[]", "--mpl-generate-path=pictures")
        outcomes = re.findall(
            r"::test_(\w+)\[(.*?)\] (\w+)", _pytest(sys.executable, "--mpl", "-v")
        )
        for tool, name in (("figreel", "figreel"), ("mpl", "pytest-mpl")):
            failed = {fault: outcome == "FAILED" for t, fault, outcome in outcomes if t == tool}
            is_false_alarm = failed.pop("")
            score = f"{sum(failed.values())} of {len(failed)}"
            row(case, name, score, "fails too" if is_false_alarm else "passes")


def mutations():
    """One visible change at a time, across the upgrade. Set OLD_PYTHON and FIGREEL_GALLERY."""
    if "OLD_PYTHON" not in os.environ:
        print("\nSkipped: OLD_PYTHON names no Python with matplotlib 3.10, seaborn and pytest.")
        return
    sys.stdout.flush()
    command = [sys.executable, "-m", "checks.mutation", SCRATCH / "mutations"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT / "tests")}, check=True)


def _pytest(python, *words):
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "COLUMNS": "200"}
    command = [python, "-m", "pytest", "--tb=no", "-rN", *words]
    return subprocess.run(
        command, cwd=SCRATCH, env=environment, capture_output=True, text=True
    ).stdout
