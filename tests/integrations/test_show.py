import base64
import re

import imageio_ffmpeg
import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from matplotlib.animation import FuncAnimation

import figreel


def test_show_keeps_every_frame_whatever_the_embed_limit(monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(
        pytest.importorskip("IPython.display"), "display", lambda data, raw: shown.append(data)
    )
    figure = plt.figure(figsize=(1, 1))
    text = figure.text(0.5, 0.5, "")
    with mpl.rc_context({"animation.embed_limit": 0.0001}):
        figreel.show(FuncAnimation(figure, text.set_text, frames=40, interval=50), alt="<count>")
    html = shown[0]["text/html"]
    video = tmp_path / "shown.mp4"
    video.write_bytes(base64.b64decode(re.search(r'base64,([^"]+)', html)[1]))
    assert imageio_ffmpeg.count_frames_and_secs(video)[0] == 40
    assert "&lt;count&gt;" in html
    assert not plt.fignum_exists(figure.number)


def test_show_refuses_what_is_no_animation():
    with pytest.raises(figreel.UsageError, match="FuncAnimation"):
        figreel.show("clip.mp4")
