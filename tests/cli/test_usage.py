import json
import os
import subprocess
import sys

import pytest
from support import ROOT, WAVE


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("degre-sweep", "Unknown scene 'degre-sweep'. Did you mean 'degree-sweep'?"),
        ("chek", "Did you mean 'check'?"),
        ("data --style drak", "Did you mean 'dark'?"),
        ("data -f pgn", "Unknown format 'pgn'"),
        ("data --sead 3", "Unknown flag '--sead'. Did you mean '--seed'?"),
        ("data --folds 3", "Unknown flag '--folds'"),
        ("list --projct x", "Did you mean '--project'?"),
        ("data --size 108p", "Did you mean '1080p'?"),
        ("data --size 16385x100", "16,384 px a side"),
        ("data --size 0x0", "px a side"),
        ("degree-sweep --size 4097x1000", "at most 4,096 px"),
        ("degree-sweep --fps 0", "fps must be at least"),
        ("degree-sweep --fps 121", "fps must be at most 120"),
        ("degree-sweep --fps nan", "finite number"),
        ("degree-sweep --at 16", "from 1 to 15"),
        ("degree-sweep --at 2 --steps", "one or the other"),
        ("degree-sweep --max-degree 20", "at most degree 19"),
        ("degree-sweep --transparent -f mp4", "no alpha channel"),
        ("degree-sweep --quality best", "Unknown quality"),
        ("three-degree-fit --degrees 1,3,25", "more than the readings support"),
        ("data --sigma nan", "finite number"),
        ("data --seed -1", "at least 0"),
        ("data --seed", "requires an argument"),
        ("data -f mp4", "is a still"),
        ("data --name ../up", "plain file name"),
        ("data error-curve --name one", "several scenes"),
        ("data --project nowhere", "does not exist"),
        ("bias-variance --data x.csv", "true curve"),
        ("--size 720p", "Name a scene"),
        ("facts data error-curve", "takes one scene"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(cli, tmp_path, words, message):
    result = cli(*words.split())
    assert result.status == 2
    assert message in result.err
    assert result.err.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_a_flag_goes_to_each_scene_that_has_it_wherever_it_stands(cli, write, tmp_path):
    write("scenes/wave.py", WAVE)
    result = cli(
        "--seed", 5, "data", "--cycles=2", "damped-wave", "-f", "png,gif", "--size", 300, "-j", 1
    )
    assert sorted(line.split()[0] for line in result.out.splitlines()) == [
        os.path.join("output", name) for name in ("damped-wave.gif", "damped-wave.png", "data.png")
    ]
    assert all(line.endswith(" kB") for line in result.out.splitlines())
    files = json.loads((tmp_path / "output/manifest.json").read_bytes())["files"]
    assert files["data.png"]["parameters"]["seed"] == 5
    assert files["damped-wave.gif"]["parameters"] == {"cycles": 2}


def test_help_comes_from_the_fields(cli, write):
    write("scenes/wave.py", WAVE)
    words = " ".join(cli("damped-wave", "--help").out.split())
    assert "A wave dies away" in words
    assert "--cycles N periods shown [default: 4]" in words
    assert "preview" in cli().out


def test_another_project(cli, write, tmp_path):
    write("course/scenes/wave.py", WAVE)
    assert "damped-wave" in cli("--project", "course", "list").out
    assert cli("damped-wave", "-f", "png", "--project", "course").status == 0
    assert (tmp_path / "course/output/damped-wave.png").is_file()


@pytest.mark.parametrize(
    "folder", ["with space", "déjà vu", "-dash", *["a:b", "100%d"] * (os.name != "nt")]
)
def test_awkward_paths(cli, write, tmp_path, folder):
    write("scenes/wave.py", WAVE)
    name = folder.replace(":", "")
    assert cli("damped-wave", "-o", folder, "--name", name, "--size", 200).status == 0
    assert {path.suffix for path in (tmp_path / folder).glob(f"{name}.*")} == {
        ".png",
        ".gif",
        ".mp4",
    }


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_progress_bar_on_a_terminal_and_none_in_a_pipe(write, tmp_path):
    write(
        "scenes/wave.py",
        WAVE.replace(
            "            line.set_y",
            "            __import__('time').sleep(0.03)\n            line.set_y",
        ),
    )
    command = [
        sys.executable,
        ROOT / "render.py",
        "damped-wave",
        "-f",
        "gif",
        "--size",
        "200",
        "-j",
        "1",
    ]
    piped = subprocess.run(command, capture_output=True, text=True)
    assert (piped.stdout.split()[0], piped.stdout.count("\n"), piped.stderr) == (
        "output/damped-wave.gif",
        1,
        "",
    )
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    shown = os.read(screen, 1 << 20).decode(errors="replace")
    assert "━" in shown
    assert "/30" in shown
