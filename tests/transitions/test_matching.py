"""Which artist becomes which. Each test makes the later rules point the other way."""

from matplotlib.colors import to_rgba

from figreel import motion


def old_colors(steps, kind):
    """The colour that each artist of this kind had, by the colour that it has now."""
    return {new.color: old.color for new, old in steps.partners().items() if new.kind == kind}


def became(**old_by_new):
    return {to_rgba(new): to_rgba(old) for new, old in old_by_new.items()}


def test_the_same_object_comes_before_gid(steps):
    (first,) = steps.ax.plot([1, 2], "r", gid="a")
    (second,) = steps.ax.plot([3, 4], "b", gid="b")
    steps.take()
    first.set(gid="b", color="b")
    second.set(gid="a", color="r")
    assert old_colors(steps, "line") == became(b="r", r="b")


def test_gid_comes_before_label(steps):
    steps.ax.plot([1, 2], "r", gid="a", label="one")
    steps.ax.plot([3, 4], "b", gid="b", label="two")
    steps.take_and_clear()
    steps.ax.plot([1, 2], "r", gid="b", label="one")
    steps.ax.plot([3, 4], "b", gid="a", label="two")
    assert old_colors(steps, "line") == became(b="r", r="b")


def test_label_comes_before_colour_and_order(steps):
    steps.ax.plot([1, 2], "r", label="one")
    steps.ax.plot([3, 4], "b", label="two")
    steps.take_and_clear()
    steps.ax.plot([1, 2], "r", label="two")
    steps.ax.plot([3, 4], "b", label="one")
    assert old_colors(steps, "line") == became(b="r", r="b")


def test_a_bar_keeps_its_category(steps):
    steps.ax.bar(["ash", "oak", "elm"], [1, 2, 3], color=["r", "b", "g"])
    steps.take_and_clear()
    steps.ax.bar(["oak", "ash", "fir"], [1, 2, 4], color=["r", "b", "g"])
    assert old_colors(steps, "bar") == became(b="r", r="b")


def test_keys_say_which_bar_is_which(steps):
    motion(steps.ax.bar([1, 2, 3], [1, 2, 3], color=["r", "b", "g"]), keys=["ash", "oak", "elm"])
    steps.take_and_clear()
    motion(steps.ax.bar([1, 2, 3], [1, 2, 3], color=["r", "b", "g"]), keys=["oak", "ash", "fir"])
    assert old_colors(steps, "bar") == became(b="r", r="b")


def test_a_text_keeps_its_string(steps):
    steps.ax.text(1, 1, "ash", color="r")
    steps.ax.text(5, 5, "oak", color="b")
    steps.take_and_clear()
    steps.ax.text(1, 1, "oak", color="r")
    steps.ax.text(5, 5, "ash", color="b")
    assert old_colors(steps, "text") == became(b="r", r="b")


def test_colour_comes_before_order(steps):
    steps.ax.plot([1, 2], "r", [3, 4], "b")
    steps.take_and_clear()
    steps.ax.plot([5, 6], "b", [7, 8], "r")
    assert old_colors(steps, "line") == became(r="r", b="b")


def test_order_decides_last(steps):
    steps.ax.plot([1, 2], "r", [3, 4], "b")
    steps.take_and_clear()
    steps.ax.plot([5, 6], "g", [7, 8], "k", [8, 9], "y")
    assert old_colors(steps, "line") == became(g="r", k="b")


def test_panels_match_by_title_before_their_place(steps):
    for titles, heights in (("ab", [1, 2]), ("ba", [2, 1])):
        steps.take()
        steps.figure.clear()
        for ax, title, color in zip(steps.figure.subplots(1, 2), titles, "rb", strict=True):
            ax.plot(heights, color)
            ax.set_title(title)
    assert old_colors(steps, "line") == became(b="r", r="b")


def test_ticks_match_by_value(steps):
    steps.ax.set_xticks([2, 4, 6])
    steps.take()
    steps.ax.set_xticks([4, 6, 8])
    ticks = {n.name: o.name for n, o in steps.partners().items() if n.kind == "x tick label"}
    assert ticks == {4: 4, 6: 6}
