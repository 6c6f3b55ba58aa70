import json
import subprocess
import sys

import pytest

from figreel import UsageError, Waiver

SCENE = """
from figreel import Scene, Waiver

class Draft(Scene):
    def draw(self, fig, style):
        fig.text(0.1, 0.5, "DRAFT copy", color="0.9")
        fig.text(0.1, 0.2, "pale", color="0.9")
"""
SCRIPT = """
import matplotlib.pyplot as plt
plt.figure().text(0.1, 0.5, "DRAFT", color="0.9")
plt.figure().text(0.1, 0.5, "fine")
plt.show()
"""


def waiving(*arguments):
    waivers = ", ".join(f"Waiver({each})" for each in arguments)
    return f"{SCENE}\n    def lint_waivers(self):\n        return [{waivers}]\n"


def table(scene, rule="contrast", rest='reason = "A watermark."'):
    return f'[[waivers]]\nscene = "{scene}"\nrule = "{rule}"\n{rest}\n'


def test_a_tree_of_small_labels_takes_a_line_for_each_rule(cli, write):
    write(
        "tree.py",
        """
        import matplotlib.pyplot as plt
        fig = plt.figure()
        for n in range(30):
            fig.text(0.1 + n / 50, 0.5, f"gini = 0.{n}\\nsamples = {n}\\nvalue = [1, 2]", size=4)
        plt.show()
        """,
    )
    overlaps, sizes = cli("lint", "tree.py").out.splitlines()
    assert "pairs of texts overlap" in overlaps
    assert sizes.startswith('tree.py: 30 texts are too small: "gini = 0.0 samples = 0 valu..." (')
    assert sizes.endswith("and 27 more")
    (scene,) = json.loads(cli("lint", "tree.py", "--json").out)["scenes"]
    assert sum(finding["rule"] == "size" for finding in scene["findings"]) == 30


def test_a_waiver_accepts_only_its_text_and_shows_in_json(cli, write):
    write("scenes/draft.py", waiving('"contrast", text="DRAFT", reason="A watermark."'))
    done = cli("lint", "--json")
    (scene,) = json.loads(done.out)["scenes"]
    assert (done.status, done.err) == (1, "")
    assert [finding["texts"] for finding in scene["findings"]] == [["pale"]]
    assert [(w["texts"], w["reason"]) for w in scene["waived"]] == [
        (["DRAFT copy"], "A watermark.")
    ]


def test_a_waiver_that_matches_nothing_is_mentioned(cli, write):
    write("scenes/draft.py", waiving('"contrast", reason="Meant."', '"size", reason="Old."'))
    write("figreel.toml", table("drafty"))
    done = cli("lint")
    assert (done.status, done.out) == (0, "draft: ok (2 waived)\n")
    assert "draft: the size waiver in lint_waivers matches no finding" in done.err
    assert "drafty: the contrast waiver in figreel.toml matches no finding" in done.err
    unused = json.loads(cli("lint", "--json").out)["unused_waivers"]
    assert [each["reason"] for each in unused] == ["Old.", "A watermark."]


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        ("old/plots.py", "old/plots.py"),
        ("old/plots.py", "both"),
        ("both", "both"),
        ("both-1", "both"),
        ("draft", "cover"),
        ("cover", "cover"),
    ],
)
def test_waivers_in_the_configuration(cli, write, subject, name):
    write("old/plots.py", SCRIPT)
    write("scenes/draft.py", SCENE)
    assets = '[assets.both]\nscript = "old/plots.py"\n[assets.cover]\nscene = "draft"\n'
    write("figreel.toml", assets + table(subject))
    done = cli("lint", name, "--jobs", 1)
    assert (done.status, done.err) == (0, "")
    assert "waived" in done.out


def test_a_waiver_for_another_scene_is_neither_used_nor_mentioned(cli, write):
    write("plots.py", SCRIPT)
    write("scenes/draft.py", SCENE)
    write("figreel.toml", table("plots.py"))
    done = cli("lint", "draft")
    assert (done.status, done.err) == (1, "")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (table("draft", rest=""), "waivers.1.reason: must be given"),
        (table("draft", rest='reason = " "'), "waivers.1: A waiver needs a reason"),
        (table("draft", rule="contrats"), "contrast"),
        ("[waivers]\nscene = 'draft'", "[[waivers]]"),
    ],
)
def test_a_wrong_waiver_in_the_configuration(cli, write, toml, message):
    write("scenes/draft.py", SCENE)
    write("figreel.toml", toml)
    done = cli("lint")
    assert done.status == 2
    assert message in done.err


def test_a_waiver_needs_a_reason():
    with pytest.raises(UsageError, match="needs a reason"):
        Waiver("size", reason="")


def test_waivers_of_the_wrong_type(cli, write):
    write("scenes/draft.py", SCENE + "\n    lint_waivers = ['size']\n")
    assert "must be a method that returns a list of Waiver" in cli("lint").err


def test_a_scene_may_have_fields_of_the_same_names(cli, write):
    write("scenes/draft.py", SCENE + "\n    lint_waivers: int = 3\n    json: bool = False\n")
    done = cli("lint", "draft", "--lint-waivers", 4, "--json", "--figreel:json")
    assert len(json.loads(done.out)["scenes"][0]["findings"]) == 2


def test_stdout_is_only_json_whatever_scenes_print_or_raise(write):
    write(
        "scenes/noisy.py",
        """
        import os
        from figreel import Scene
        print("loading")

        class Noisy(Scene):
            def draw(self, fig, style):
                print("drawing")
                os.write(1, b"from a C library")
                fig.text(0.5, 0.5, "fine")

        class Other(Noisy):
            pass

        class Broken(Scene):
            def draw(self, fig, style):
                raise ValueError("no data")
        """,
    )
    command = [sys.executable, "-m", "figreel", "lint", "--json", "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    document = json.loads(done.stdout)
    assert [scene["name"] for scene in document["scenes"]] == ["noisy", "other"]
    assert "no data" in document["errors"][0]
    assert done.returncode == 1
    assert "drawing" in done.stderr


@pytest.mark.parametrize("subject", ["talk", "cover", "draft"])
def test_waivers_hold_for_the_slides_of_a_deck(cli, write, subject):
    write("scenes/draft.py", SCENE)
    deck = '[assets.cover]\nscene = "draft"\n[decks.talk]\nfile = "talk.pdf"\nscenes = ["cover"]\n'
    write("figreel.toml", deck + table(subject))
    assert cli("lint", "talk").out == "cover@talk: ok (2 waived)\n"
