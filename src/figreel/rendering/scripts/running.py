"""One run of a script, in this process."""

import io
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

from figreel.authoring.import_effects import watch_imports
from figreel.authoring.seeding import seeded
from figreel.errors import UsageError, blame, short_path
from figreel.rendering.scripts.capture import Capture, Watcher
from figreel.rendering.scripts.collector import Collector, StopScript
from figreel.rendering.scripts.interception import Interception
from figreel.rendering.scripts.look import Look
from figreel.rendering.scripts.process_state import as_main_program


def run_script(
    script: Path,
    look: Look,
    seconds: float | None,
    watcher: Watcher | None = None,
    is_quiet: bool = False,
) -> list[Capture]:
    """Its stills and clips, in order. What it prints goes to stderr, unless it `is_quiet`."""
    # With pyplot, before the run: imported during it, pylab would keep this run's `show`.
    import pylab  # type: ignore[import-untyped]  # noqa: F401

    try:
        source = script.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {short_path(script)}: {error.strerror}.") from error
    watch_imports()
    with blame(short_path(script)), look.environment(script).active(), seeded():
        code = compile(source, str(script), "exec", dont_inherit=True)
        collector = Collector(look, seconds, watcher)
        interception = Interception(collector)
        output = io.StringIO() if is_quiet else sys.stderr
        with redirect_stdout(output), interception.installed(), as_main_program(script) as main:
            with suppress(StopScript):
                try:
                    exec(code, vars(main))
                except SystemExit as ending:
                    if ending.code not in (None, 0):
                        raise
            interception.show_all()
        return collector.finish()
