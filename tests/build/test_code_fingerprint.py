import shutil
from pathlib import Path

import figreel
from figreel.build.stamps import code_fingerprint


def test_every_script_and_template_counts_as_figreels_code(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__", "_bundled")
    package = shutil.copytree(Path(figreel.__file__).parent, tmp_path / "figreel", ignore=skipped)
    seen = [code_fingerprint(package)]
    for name in ("deck.js", "deck.html", "autoplay.xml", "report.js", "page.js", "web_deck.py"):
        (file,) = package.rglob(name)
        file.write_bytes(file.read_bytes() + b" ")
        seen.append(code_fingerprint(package))
    assert len(set(seen)) == len(seen)
