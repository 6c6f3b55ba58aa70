import pytest
from support import run_figreel

LATCH = """
import multiprocessing, os, time
from figreel import AnimatedScene, Timeline

class Latch(AnimatedScene):
    timeline = Timeline.sweep(0, 10, seconds=2)

    def draw(self, fig, style):
        note = fig.text(0.5, 0.5, "hit", visible=False)

        def update(position):
            is_worker = multiprocessing.parent_process() is not None
            is_in_clip = position % 0.625 != 0  # neither probed nor surveyed
            if is_in_clip and is_worker == {in_worker}:
                note.set_visible(True)
                open("latched", "w").close()
            if is_in_clip and not os.path.exists("latched"):
                time.sleep(0.5)  # until the worker has started

        return update
"""


@pytest.mark.parametrize(("jobs", "in_worker"), [(1, False), (2, False), (2, True)])
def test_an_update_that_latches_between_the_probes_is_refused(tmp_path, write, jobs, in_worker):
    write("scenes/latch.py", LATCH.format(in_worker=in_worker))
    done = run_figreel("latch", "-f", "gif,png", "--size", 128, "-j", jobs, cwd=tmp_path)
    assert done.returncode == 1
    assert "differently depending on what was drawn before" in done.stderr
    assert not list(tmp_path.glob("output/latch*"))
