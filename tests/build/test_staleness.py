"""Each way in which a scene can get at data makes its asset stale when that data changes."""

import shutil
import socket
import sqlite3
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from figreel.build.build import Build

SCENE = """
import glob, os, sqlite3, subprocess, sys
from pathlib import Path

from figreel import Scene


class Plot(Scene):
    def draw(self, fig, style):
{}
        fig.text(0.1, 0.5, "a plot")
"""
CONFIG = "[assets.plot]\nsize = 128\n"
FRESH = "All 1 up to date.\n"


@pytest.fixture
def build(cli, write):
    """Builds a scene that runs this code. File names have no suffix, so none is seen in it."""

    def build(code, config=CONFIG):
        write("scenes/plot.py", SCENE.format(textwrap.indent(textwrap.dedent(code), " " * 8)))
        write("figreel.toml", config)
        result = cli("build", "-j", 1)
        assert (result.status, result.err) == (0, "")

    return build


@pytest.fixture
def check(cli):
    return lambda: cli("build", "--check").out


@pytest.mark.parametrize(
    "code",
    [
        "glob.glob('runs/*/result')",
        "list(Path('runs').glob('*/result'))",
        "os.path.exists('runs/b/result')",
        "os.path.isfile('runs/b/result')",
        "os.access('runs/b/result', os.R_OK)",
        "Path('runs/b/result').exists()",
        "Path('runs/b/result').is_file()",
        "try: os.stat('runs/b/result')\nexcept OSError: pass",
    ],
)
def test_a_file_that_was_looked_for_appears(build, check, write, code):
    write("runs/a/result", "1")
    write("runs/b/log", "")
    build(code)
    write("runs/a/result", "2")
    assert check() == FRESH
    write("runs/b/result", "3")
    assert check() == "plot is stale: runs/b/result is new\n"


def test_a_file_that_was_found_goes(build, check, write):
    flag = write("flag", "")
    build("os.path.exists('flag')")
    flag.unlink()
    assert check() == "plot is stale: flag is missing\n"


def test_a_file_whose_size_was_asked_grows(build, check, write):
    write("log", "1")
    build("os.path.getsize('log')")
    write("log", "12")
    assert check() == "plot is stale: log changed\n"


@pytest.mark.parametrize(
    "fill",
    [
        "if not cache.exists(): cache.parent.mkdir(); cache.write_text('1')",
        "if not cache.parent.exists(): cache.parent.mkdir(); cache.write_text('1')",
        "if not cache.exists(): Path('a').write_text('1'); os.renames('a', cache)",
    ],
)
def test_a_cache_that_the_scene_wrote(build, check, write, fill):
    build(f"cache = Path('cache/fit')\n{fill}\ncache.read_text()")
    assert check() == FRESH
    write("cache/fit", "2")
    assert check() == "plot is stale: cache/fit changed\n"
    shutil.rmtree("cache")  # as in a clone, where it is ignored
    assert check() == FRESH


def test_a_database_that_the_scene_made(build, check):
    build("db = sqlite3.connect('fits'); db.execute('create table fits (a)'); db.close()")
    assert check() == FRESH
    with closing(sqlite3.connect("fits")) as database, database:
        database.execute("insert into fits values (1)")
    assert check() == "plot is stale: fits changed\n"


def test_temporary_files_and_the_projects_place_do_not_count(build, cli, tmp_path_factory):
    build("""
        import tempfile
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, 'a').write_text('1')
            Path(folder, 'a').read_text()
        Path(__file__).resolve().parents[1].is_dir()
    """)
    record = Path("figreel-build.json").read_text()
    assert '"/' not in record
    assert '"..' not in record
    clone = shutil.copytree(".", tmp_path_factory.mktemp("clone") / "course")
    assert cli("build", "--check", "--project", clone).out == FRESH


@pytest.mark.parametrize("opening", ["'marks'", "'file:marks?mode=ro', uri=True"])
def test_rows_that_are_still_in_sqlites_log(build, check, opening):
    with closing(sqlite3.connect("marks", isolation_level=None)) as database:
        database.executescript("pragma journal_mode = wal; create table marks (mark)")
        build(f"db = sqlite3.connect({opening}); db.execute('select * from marks'); db.close()")
        assert check() == FRESH
        database.execute("insert into marks values (1)")
        assert check() == "plot is stale: marks-wal changed\n"


@pytest.mark.parametrize(
    ("code", "present", "new"),
    [
        ("from . import _fit", "scenes/_fit.py", "scenes/_fit/__init__.py"),
        ("from ._fit import line", "scenes/_fit/line.py", "scenes/_fit.py"),
        ("pass", "notes", "scenes/__init__.py"),
        ("try: from . import _local\nexcept ImportError: pass", "notes", "scenes/_local.py"),
        ("import packaging", "lib/notes", "lib/packaging.py"),
    ],
)
def test_a_new_file_changes_what_an_import_finds(
    build, check, write, monkeypatch, code, present, new
):
    monkeypatch.syspath_prepend(Path("lib").absolute())
    write(present, "")
    build(code)
    assert check() == FRESH
    write(new, "")
    assert check() == f"plot is stale: {new} is new\n"


RUN = "subprocess.run([sys.executable, '-c', ''])"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (RUN, "starts another process"),
        ("os.system('cd .')", "starts another process"),
        (
            "import multiprocessing as mp\np = mp.get_context('spawn').Process(); p.start()",
            "starts another process",
        ),
        ("import python_calamine", "reads files through python_calamine"),
        ("sqlite3.connect(':memory:').execute(\"attach '' as b\")", "attaches a database"),
    ],
)
def test_unseen_inputs_keep_an_asset_stale(build, check, code, reason):
    build(code)
    assert check().startswith(f"plot is stale: it {reason}, so figreel cannot see")


def test_data_from_a_server_keeps_an_asset_stale(build, check):
    with socket.create_server(("127.0.0.1", 0)) as server:
        build(f"import socket; socket.create_connection({server.getsockname()}).close()")
    assert "uses the network" in check()


def test_joblibs_workers_count_for_each_asset_that_uses_them(build):
    code = "import joblib; joblib.Parallel(2)(joblib.delayed(abs)(n) for n in (1, 2))"
    build(code, CONFIG + "[assets.second]\nscene = 'plot'\nsize = 128")
    assert Build(Path.cwd()).stale().keys() == {"plot", "second"}


def test_processes_of_figreel_and_matplotlib_do_not_count(build, check):
    code = """
        import matplotlib.font_manager as fonts
        fonts.findSystemFonts()
    """
    build(code, CONFIG + "[assets.degree-sweep]\nformats = ['mp4']\nsize = 160\nfps = 1")
    assert check() == "All 2 up to date.\n"


@pytest.mark.parametrize("pattern", ["runs", "runs/*/result", "runs/**"])
def test_listed_inputs_stand_in_for_unseen_ones(build, check, write, pattern):
    write("runs/a/result", "1")
    deck = "[decks.talk]\nfile = 'talk.pdf'\nscenes = ['plot']"
    build(RUN, f"{CONFIG}inputs = ['{pattern}']\n{deck}")
    stale = f"plot is stale: {pattern} changed\ntalk is stale: {pattern} changed\n"
    write("runs/a/result", "2")
    assert check() == stale
    write("runs/a/result", "1")
    assert check() == "All 2 up to date.\n"
    write("runs/b/result", "1")
    assert check() == stale


def test_a_deck_can_list_its_own_inputs(build, check):
    build(RUN, "[decks.talk]\nfile = 'talk.pdf'\nscenes = ['plot']\ninputs = []")
    assert check() == FRESH


def test_two_builds_at_once_keep_both_stamps(build, check):
    build("pass", CONFIG + "[assets.second]\nscene = 'plot'\nsize = 128")
    Path("figreel-build.json").unlink()
    first, second = Build(Path.cwd()), Build(Path.cwd())
    list(first.run(["plot"], 1))
    list(second.run(["second"], 1))
    assert check() == "All 2 up to date.\n"


def test_a_clone_with_crlf_is_fresh_and_can_be_rebuilt(build, check, write):
    write("readings", "1\n2\n")
    config = CONFIG + "formats = ['svg']\n"
    build("Path('readings').read_text()", config)
    for path in map(Path, ["readings", "scenes/plot.py", "output/plot.svg", "figreel.toml"]):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert check() == FRESH
    build("fig.text(0, 0, 'more')", config)


def test_line_ends_count_in_a_binary_file(build, check):
    Path("samples").write_bytes(b"\0\r\n")
    build("Path('samples').read_bytes()")
    Path("samples").write_bytes(b"\0\n")
    assert check() == "plot is stale: samples changed\n"


def test_a_search_for_installed_packages_does_not_make_the_folder_an_input(write, cli, monkeypatch):
    scene = """
        import importlib.metadata
        from figreel import Scene, data

        class Plot(Scene):
            def draw(self, fig, style):
                fig.add_subplot(title=importlib.metadata.version("numpy"))
    """
    write("scenes/plot.py", scene)
    write("figreel.toml", "[assets.plot]\nsize = 128")
    monkeypatch.syspath_prepend(Path.cwd())
    assert cli("build").status == 0
    write("notes.txt", "")
    assert cli("build", "--check").status == 0
    assert "python-calamine" in Path("figreel-build.json").read_text()
