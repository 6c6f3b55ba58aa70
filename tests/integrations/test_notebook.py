import base64
import io
import re

import nbformat
from nbclient import NotebookClient
from support import WAVE, read_picture, read_video


def test_scenes_show_themselves_in_a_real_kernel(tmp_path):
    cells = [
        "import figreel\nfigreel.load_scene('data')()",
        WAVE + "\nDampedWave(cycles=2)",
        "len({figreel.render(DampedWave(), formats='gif', size=300, jobs=n)[0].read_bytes()"
        " for n in (1, 2)})",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=200, kernel_name="python3").execute()
    still, moving, count = (cell.outputs[-1].data for cell in notebook.cells)
    assert read_picture(io.BytesIO(base64.b64decode(still["image/png"]))).shape == (800, 1400, 3)
    video = re.search(r'<video .*base64,(.+?)"', moving["text/html"])[1]
    (tmp_path / "a.mp4").write_bytes(base64.b64decode(video))
    assert len(read_video(tmp_path / "a.mp4")[0]) == 30
    assert count["text/plain"] == "1"
