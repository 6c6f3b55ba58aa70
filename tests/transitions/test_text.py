"""Text in the middle of a move."""

import numpy as np
import pytest
from moves import SHARES, texts_at

from figreel import motion
from figreel.transitions.blends.glyphs import NUMBER


def retitled(steps, old, new, **hint):
    steps.ax.axis("off")
    steps.ax.set_title(old, loc="left")
    steps.take()
    motion(steps.ax.set_title(new, loc="left"), **hint)
    return steps.move()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Year 1952", "Year 1957"),
        ("mean 0.32", "mean 10.3 now"),
        ("n = 1,200", "n = 1,250"),
        ("r = −0.5", "r = 0.5"),
        ("p = .05", "p = .5"),
        ("p = 2e-05", "p = 2e-07"),
    ],
)
def test_no_frame_shows_a_number_that_no_step_had(steps, old, new):
    move = retitled(steps, old, new)
    known = set(f"{old} {new}".split())
    for share in SHARES:
        shown = {word for mark in texts_at(move, share) for word in mark.text.split()}
        numbers = {word for word in shown if NUMBER.search(word)}
        assert numbers <= known


def test_a_number_in_a_formula_is_whole_and_never_lies_over_another(steps):
    move = retitled(steps, "$x = 120$", "$x = 125$")
    seen = set()
    for share in np.linspace(0.01, 0.99, 20).tolist():
        digits = [mark for mark in texts_at(move, share) if mark.text.isdigit()]
        assert len({mark.pen.color for mark in digits}) == 1
        seen.add("".join(mark.text for mark in digits))
    assert seen == {"120", "125"}


@pytest.mark.parametrize(
    ("old", "new", "middle"),
    [
        ("Year 1950", "Year 1960", "Year 1955"),
        ("0.10 m", "0.50 m", "0.30 m"),
        ("900", "1,500", "1,200"),
        ("−3", "1", "−1"),
        ("-1.0", "1.0", "0.0"),
        ("day 02", "day 08", "day 05"),
        ("2 of 10", "4 of 20", "3 of 15"),
        ("p = .10", "p = .30", "p = .20"),
        ("p = .1", "p = .06", "p = .08"),
        ("8.0e-05", "1.0e-04", "9.0e-05"),
    ],
)
def test_count_passes_through_the_numbers_between(steps, old, new, middle):
    move = retitled(steps, old, new, count=True)
    assert [mark.text for mark in texts_at(move, 0.5)] == [middle]


def test_a_formula_that_gains_a_term_keeps_its_glyphs(steps):
    move = retitled(steps, "$y = a x$", "$y = a x + b$")
    glyphs = [{mark.text: mark for mark in texts_at(move, share)} for share in (0.1, 0.75)]
    for letter in "y=ax":
        early, late = glyphs[0][letter], glyphs[1][letter]
        assert early.pen.color[3] == late.pen.color[3] == 1
        assert early.x == pytest.approx(late.x, abs=0.5)
    assert "b" not in glyphs[0]
    assert 0 < glyphs[1]["b"].pen.color[3] < 1


def test_a_shared_word_slides_to_make_room(steps):
    move = retitled(steps, "the fit", "the better fit")
    words = [mark for share in SHARES for mark in texts_at(move, share) if mark.text == "fit"]
    assert [word.pen.color[3] for word in words] == [1] * len(SHARES)
    assert (np.diff([word.x for word in words]) > 0).all()
