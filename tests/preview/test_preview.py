import http.client
import shlex
import subprocess
import sys
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect
from support import WAVE, read_picture

SOURCE = WAVE.replace(
    "x = np.linspace(0, 1, 400)", "x = np.linspace(0, float(open('end.txt').read()), 400)"
)


@pytest.fixture
def preview(write):
    write("end.txt", "1")
    write("scenes/wave.py", SOURCE)
    command = [
        sys.executable,
        "-m",
        "figreel",
        "preview",
        "damped-wave",
        "--no-open",
        "--size",
        "400",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        process.url = process.stdout.readline().split()[2]
        yield process
        process.terminate()


def canvas(page):
    data = page.evaluate("[...canvas.getContext('2d').getImageData(0, 0, 400, 250).data]")
    return np.array(data, np.uint8).reshape(250, 400, 4)


def redrawn_after(page, action):
    page.evaluate(
        "() => { window.isDrawn = false; canvas.addEventListener('drawn', () => isDrawn = true); }"
    )
    action()
    page.wait_for_function("() => isDrawn")
    return canvas(page)


def test_the_page_shows_what_its_command_renders(preview, page, cli):
    page.goto(preview.url)
    expect(page.locator("#moment")).to_contain_text("position 0 ", timeout=30_000)
    redrawn_after(page, lambda: page.keyboard.press("ArrowRight"))
    expect(page.locator("#moment")).to_contain_text("position 0.5 ")
    redrawn_after(page, lambda: page.locator("#scrubber").fill("20"))
    redrawn_after(page, lambda: page.select_option("#style", "dark"))
    page.fill("[name=cycles]", "7")
    shown = redrawn_after(page, lambda: page.keyboard.press("Enter"))
    words = shlex.split(page.inner_text("#command"))
    assert words[:4] == ["figreel", "damped-wave", "--cycles", "7"]
    assert cli(*words[1:], "-f", "png").status == 0
    assert np.array_equal(shown, read_picture("output/damped-wave.png", "RGBA"))
    page.click("#play")
    page.wait_for_function("() => scrubber.value < 10")


def test_it_follows_saves_keeps_its_place_and_recovers_from_errors(preview, page, write):
    page.goto(preview.url)
    page.wait_for_selector("#moment:not(:empty)")
    first = redrawn_after(page, lambda: page.locator("#scrubber").fill("14"))
    assert not np.array_equal(first, redrawn_after(page, lambda: write("end.txt", "2")))
    write("end.txt", "1")
    for broken, message in (("raise KeyError('<b>')", "KeyError: '<b>'"), ("def (", "SyntaxError")):
        write(
            "scenes/wave.py",
            SOURCE.replace("        ax = fig", f"        {broken}\n        ax = fig"),
        )
        expect(page.locator("#error")).to_contain_text(message, timeout=30_000)
        expect(page.locator("#error")).to_contain_text("wave.py:19")
    assert np.array_equal(first, redrawn_after(page, lambda: write("scenes/wave.py", SOURCE)))
    expect(page.locator("#error")).to_be_hidden()


def test_it_serves_only_the_preview_and_only_to_its_own_page(preview):
    address = urlsplit(preview.url)

    def status(method, path, body="{}", **headers):
        connection = http.client.HTTPConnection(address.hostname, address.port, timeout=30)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection.getresponse().status

    assert status("GET", "/") == status("POST", "/frame") == 200
    assert status("GET", "/", Host=f"example.test:{address.port}") == 403
    assert status("POST", "/scene", Origin="http://example.test") == 403
    assert status("GET", "/", Sec_Fetch_Site="cross-site") == 403
    assert status("GET", "/scenes/wave.py") == status("GET", "/../end.txt") == 404
    assert status("POST", "/frame", "[") == 422
    listening = [c for c in psutil.Process(preview.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
