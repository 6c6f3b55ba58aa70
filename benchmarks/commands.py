"""Every command, against the time that importing pyplot takes or against a sibling command."""

import shutil
import statistics
import subprocess
import time

from timing import (
    IMPORT_PYPLOT,
    ROOT,
    SCRATCH,
    figreel,
    header,
    kilobytes,
    python,
    race,
    row,
    seconds,
    start,
)

STILLS = [
    "data",
    "three-degree-fit",
    "error-curve",
    "bias-variance",
    "decomposition",
    "expected-error",
    "choose-degree",
]
LESSON = [*STILLS, "build-up", "degree-sweep", "cross-validation", "penalty-sweep"]


def _project(name):
    folder = SCRATCH / name
    folder.mkdir()
    return folder


def start_up():
    """As a multiple of `import matplotlib.pyplot`."""
    project = _project("start-up")
    (project / "figreel.toml").write_text("[assets.data]\n[assets.degree-sweep]\n")
    seconds(figreel("build"), project)
    header("command", "time", "vs importing pyplot")
    for words in ("--help", "list", "build", "facts degree-sweep", *STILLS, "lint degree-sweep"):
        ours, pyplot = race([figreel(*words.split()), IMPORT_PYPLOT], 7, project)
        row(f"`{words}`", f"{ours:.2f} s", f"{ours / pyplot:.2f}x")


def formats():
    """The lesson's sweep at its default size."""
    header("degree-sweep", "time", "vs mp4", "size")
    for words in ("mp4", "mp4 --steps", "gif", "webm", "webp", "frames", "sheet", "svg", "pdf"):
        out = SCRATCH / words.replace(" ", "")
        sweep = figreel("degree-sweep", "-o", out, "-f")
        single, ours = race(
            [figreel("degree-sweep", "-o", SCRATCH, "-f", "mp4"), [*sweep, *words.split()]], 3
        )
        size = sum(f.stat().st_size for f in out.rglob("*.*") if f.suffix not in (".json", ".vtt"))
        row(f"`-f {words}`", f"{ours:.2f} s", f"{ours / single:.2f}x", f"{size / 1000:,.0f} kB")


def decks():
    """The whole lesson, against rendering the files that the deck holds."""
    header("deck", "time", "vs its parts", "size")
    look = "--style", "slides", "--size", "1080p", "--steps", "-o", SCRATCH / "parts"
    for kind, parts in (("pptx", "png,mp4"), ("html", "png,mp4"), ("pdf", "pdf")):
        file = SCRATCH / f"lesson.{kind}"
        ours, apart = race(
            [figreel("deck", *LESSON, "-o", file), figreel(*LESSON, "-f", parts, *look)], 2
        )
        row(kind, f"{ours:.1f} s", f"{ours / apart:.2f}x", kilobytes(file))


def checks():
    """Checking all 480 frames of the sweep, against rendering its MP4."""
    project = _project("checks")
    (project / "test_sweep.py").write_text(
        "def test(figreel_check):\n    figreel_check('degree-sweep', name='degree-sweep')\n"
    )
    (project / "test_nothing.py").write_text("def test():\n    assert 1 + 1 == 2\n")
    seconds(figreel("approve", "degree-sweep"), project)
    pytest = python("-m", "pytest", "-p", "no:hypothesispytest", "-p", "no:pytest_mpl")
    commands = {
        "`degree-sweep -f mp4`": figreel("degree-sweep", "-f", "mp4"),
        "`check degree-sweep`": figreel("check", "degree-sweep"),
        "`approve degree-sweep`": figreel("approve", "degree-sweep"),
        "the same check under pytest": [*pytest, "test_sweep.py"],
        "pytest on an unrelated test": [*pytest, "test_nothing.py"],
        "the same without the plugin": [*pytest, "test_nothing.py", "-p", "no:figreel"],
    }
    times = race(commands.values(), 5, project)
    header("command", "time", "vs the MP4")
    for name, took in zip(commands, times, strict=True):
        row(name, f"{took:.2f} s", f"{took / times[0]:.2f}x")


def preview():
    """From an action to its picture on the canvas, in headless Chromium."""
    from playwright.sync_api import sync_playwright

    project = _project("preview")
    shutil.copytree(ROOT / "scenes", project / "scenes")
    source = project / "scenes/overfitting/degree_sweep.py"
    server = start(figreel("preview", "degree-sweep", "--no-open"), project, stdout=subprocess.PIPE)
    next_picture = "new Promise(done => canvas.addEventListener('drawn', done, {once: true}))"
    scrub = f"""async (frame) => {{
        const drawn = {next_picture}, begun = performance.now();
        scrubber.value = frame;
        scrubber.dispatchEvent(new Event('input'));
        await drawn;
        return performance.now() - begun;
    }}"""
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline().split()[2])
            page.wait_for_selector("#moment:not(:empty)")
            scrubs = [page.evaluate(scrub, frame * 37 % 480) for frame in range(1, 61)]
            edits = []
            for number in range(7):
                time.sleep(0.5)
                page.evaluate(f"() => {{ window.next = {next_picture}; }}")
                begun = time.perf_counter()
                source.write_text(source.read_text("utf-8") + f"# {number}\n", "utf-8")
                page.evaluate("window.next.then(() => 0)")
                edits.append(time.perf_counter() - begun)
    finally:
        server.terminate()
        server.wait()
    (pyplot,) = race([IMPORT_PYPLOT], 7)
    header("degree-sweep's preview", "median", "vs importing pyplot")
    row("a scrub", f"{statistics.median(scrubs):.0f} ms", "")
    row(
        "a saved edit",
        f"{1000 * statistics.median(edits):.0f} ms",
        f"{statistics.median(edits) / pyplot:.2f}x",
    )
