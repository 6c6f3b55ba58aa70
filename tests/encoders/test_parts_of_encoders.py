"""Contact sheets, captions, options, and which frames reach an encoder."""

import matplotlib as mpl
import numpy as np
import pytest

from figreel._support.pixels import Frame
from figreel.encoders.base import Encoder, Settings
from figreel.encoders.codecs import take_option
from figreel.encoders.sheet import contact_sheet
from figreel.encoders.thinning import ThinningEncoder
from figreel.encoders.webvtt import webvtt_bytes

FONT = f"{mpl.get_data_path()}/fonts/ttf/DejaVuSans.ttf"


class Collector(Encoder):
    def start(self):
        self.changes = []

    def write(self, change):
        self.changes.append((change.box, self.shown.copy()))

    def finish(self):
        pass

    def close(self):
        pass


def test_a_sheet_has_each_picture_in_reading_order_under_its_label():
    colors = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
    pictures = [np.full((100, 320, 4), color, np.uint8) for color in colors]
    sheet = contact_sheet(pictures, ["one", "two", "three"], FONT, "black", "white")
    corners = []
    for color in colors:
        places = np.argwhere((sheet == color).all(axis=2))
        assert len(places) == 100 * 320
        top, left = places[0].tolist()
        assert sheet[top - 15 : top - 3, left : left + 30, :3].min() < 100
        corners.append((top, left))
    assert corners == [(30, 10), (30, 340), (160, 10)]


def test_a_caption_stays_text():
    captions = [(0, 1, " "), (1.5, 3661, "<b> --> &\n\nnext")]
    assert webvtt_bytes(captions) == (
        b"WEBVTT\n\n00:00:01.500 --> 01:01:01.000\n&lt;b&gt; --&gt; &amp;\nnext\n"
    )


@pytest.mark.parametrize(
    ("length", "kept"), [(1, [0]), (12, [0, 4, 11]), (14, [0, 4, 13]), (15, [0, 4, 8, 14])]
)
def test_thinning_keeps_the_length_and_the_last_frame(length, kept):
    inner = Collector(Settings())
    encoder = ThinningEncoder(lambda settings: inner, Settings(fps=400))
    for number in range(length):
        encoder.add(Frame.whole(np.full((2, 2, 4), number, np.uint8)))
    encoder.finish()
    assert [picture[0, 0, 0] for _, picture in inner.changes] == kept


def test_damage_is_narrowed_to_the_pixels_that_changed():
    encoder, pixels = Collector(Settings()), np.zeros((20, 20, 4), np.uint8)
    encoder.add(Frame.whole(pixels))
    pixels[7, 12] = 255
    for _ in range(2):
        encoder.add(Frame(pixels, (slice(5, 15), slice(10, 20))))
    _, (box, picture) = encoder.changes
    assert box == (slice(7, 8), slice(12, 13))
    assert np.array_equal(picture, pixels)


def test_the_last_value_of_an_option_is_taken_and_the_rest_is_left():
    words = ["-vf", "a", "-crf", "3", "-filter:v", "b", "-vf"]
    assert take_option(words, "-vf", "-filter:v") == ("b", ("-crf", "3", "-vf"))
