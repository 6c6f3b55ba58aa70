import io

import numpy as np
import pytest
from support import AWKWARD, read_picture

from figreel import AnimatedScene, Step, Timeline
from figreel.checks import regression
from figreel.checks.report import write_report
from figreel.checks.verdict import PicturePair, Verdict
from figreel.rendering.options import Options

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def plain(colour, width=400, height=200):
    return np.full((height, width, 4), colour, np.uint8)


def changed(before, after, name="block"):
    return Verdict(name, ["it changed"], "", [True], [PicturePair(0, "", before, after, "")])


def show(page, tmp_path, *verdicts):
    write_report(tmp_path / "report.html", verdicts)
    page.goto((tmp_path / "report.html").as_uri())


def line_place(page):
    """Where the line is drawn, as a percentage of the picture."""
    area, line = (page.locator(each).first.bounding_box() for each in (".wipe div", ".line"))
    return round(100 * (line["x"] + 1 - area["x"]) / area["width"])


def point(page, across, down=0.5):
    area = page.locator(".wipe div").first
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


@pytest.mark.parametrize("after", [plain(CLEAR), plain(BLUE, 100, 200), plain(BLUE, 400, 50)])
def test_before_never_shows_on_the_after_side(page, tmp_path, after):
    show(page, tmp_path, changed(plain(RED), after))
    shot = read_picture(io.BytesIO(page.locator(".wipe div").screenshot()), "RGBA")
    is_red, middle = (shot == RED).all(axis=2), shot.shape[1] // 2
    assert is_red[5:-5, 5 : middle - 25].all()
    assert not is_red[:, middle + 2 :].any()


def test_headings_say_what_the_pictures_show(page, tmp_path):
    resized, same = changed(plain(RED), plain(RED, 300)), changed(plain(RED), plain(RED))
    show(page, tmp_path, resized, same, changed(plain(RED), plain(BLUE)))
    assert page.locator(".exhibit summary").all_inner_texts() == [
        "The picture: the size went from 400 × 200 to 300 × 200",
        "The picture: the change does not show in the pixels",
        "The picture: 80,000 pixels changed",
    ]


def test_light_ink_on_a_transparent_figure_gets_a_dark_backdrop(page, tmp_path):
    after = plain(CLEAR)
    after[:20] = 255
    show(page, tmp_path, changed(plain(CLEAR), after))
    shot = read_picture(io.BytesIO(page.locator(".after").screenshot()), "RGBA")
    assert shot[50:-5, 5:-5, :3].max() < 100


def test_the_line_follows_the_mouse_and_then_the_keys(page, tmp_path):
    show(page, tmp_path, changed(plain(RED), plain(BLUE)))
    page.mouse.move(*point(page, 0.5))
    page.mouse.down()
    page.mouse.move(*point(page, 1.1, -0.2), steps=3)
    assert line_place(page) == 100
    page.mouse.move(*point(page, 0.2))
    page.mouse.up()
    page.mouse.move(*point(page, 0.8))
    assert line_place(page) == 20
    page.keyboard.press("ArrowRight")
    assert line_place(page) == 21
    page.keyboard.press("Home")
    assert line_place(page) == 0


def test_the_keyboard_alone_moves_the_line(page, tmp_path):
    show(page, tmp_path, changed(plain(RED), plain(BLUE)))
    for key in ("Tab", "Tab", "ArrowLeft", "PageDown"):
        page.keyboard.press(key)
    assert line_place(page) == 39


def test_a_finger_drags_the_line_or_scrolls_the_page(browser, tmp_path):
    page = browser.new_page(viewport={"width": 390, "height": 600}, has_touch=True, is_mobile=True)
    show(page, tmp_path, changed(plain(RED), plain(BLUE), "long" * 30))
    device = page.context.new_cdp_session(page)

    def swipe(start, stop):
        for step, (x, y) in enumerate(np.linspace(start, stop, 6)):
            kind = "touchMove" if step else "touchStart"
            device.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(point(page, 0.5), point(page, 0.9))
    assert line_place(page) == 90
    scrolled = page.evaluate("scrollY")
    swipe(point(page, 0.2, 0.1), point(page, 0.2, 0.9))
    page.wait_for_function("start => scrollY < start", arg=scrolled)
    assert line_place(page) == 90
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.close()


def test_the_index_and_the_counts_include_every_scene(page, tmp_path):
    crashed = Verdict(AWKWARD, [f"{AWKWARD}\n  second line"])
    many = Verdict("many", [f"problem {n}" for n in range(30)], wrong_frames=[True])
    pictures = [changed(plain(RED), plain(BLUE)) for _ in range(3)]
    show(page, tmp_path, Verdict("fine"), *pictures, crashed, many)
    assert page.inner_text("h1") == "5 of 6 checks failed"
    assert page.inner_text("#counts") == "4 changed, 1 could not be checked, 1 passed"
    assert page.locator("nav a").all_text_contents() == [*["block"] * 3, AWKWARD, "many"]
    assert "fine" in page.text_content("#passed")
    assert page.inner_text("#failure-4 li") == crashed.problems[0]
    assert page.inner_text("#failure-5 h2") == "many 30 differences"
    page.locator("nav a").nth(2).click()
    header, heading = (page.locator(each).bounding_box() for each in ("header", "#failure-3 h2"))
    assert header["y"] == 0
    assert header["height"] < heading["y"] < 200


class Held(AnimatedScene):
    hold: float = 1

    @property
    def timeline(self):
        return Timeline.steps([0, Step(1, hold=self.hold, caption=AWKWARD), 2], hold=0.5)

    def draw(self, fig, style):
        return fig.text(0.5, 0.5, "").set_text


def test_a_changed_hold_is_marked_along_a_time_axis(page, tmp_path):
    options = Options.of({"size": 200, "fps": 10})
    regression.approve(Held(), options, path := tmp_path / "held.zip")
    show(page, tmp_path, regression.check(Held(hold=2), options, path))
    assert page.locator("img, .wrong").count() == 0
    ticks = {each.inner_text(): each.bounding_box() for each in page.locator(".axis span").all()}
    before, after = page.locator(".changed").all()
    for span, end in ((before, "2 s"), (after, "3 s")):
        box = span.bounding_box()
        assert AWKWARD in span.get_attribute("title")
        for edge, tick in ((box["x"], ticks["1 s"]), (box["x"] + box["width"], ticks[end])):
            assert edge == pytest.approx(tick["x"] + tick["width"] / 2, abs=1)
