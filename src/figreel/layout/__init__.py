"""Labels, headings, legends and ticks that fit any figure size and style."""

from figreel.layout.heading import Heading, headings
from figreel.layout.labels import end_labels, point_label
from figreel.layout.margin_text import footnote, legend
from figreel.layout.sizes import height_in_ems, width_in_ems
from figreel.layout.ticks import clock_ticks, date_ticks

__all__ = [
    "Heading",
    "clock_ticks",
    "date_ticks",
    "end_labels",
    "footnote",
    "headings",
    "height_in_ems",
    "legend",
    "point_label",
    "width_in_ems",
]
