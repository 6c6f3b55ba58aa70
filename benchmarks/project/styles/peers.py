"""The look of the peers' figures: matplotlib's own, 9.6 in wide."""

from figreel import Style

style = Style(width=9.6)
