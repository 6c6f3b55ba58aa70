"""Run the benchmarks and print Markdown tables: `python benchmarks/run.py [NAME...]`."""

import argparse

import commands
import faults
import frames
import lesson
import scripts
import stories
from timing import figreel, seconds

BENCHMARKS = {
    benchmark.__name__.replace("_", "-"): benchmark
    for benchmark in (
        *(frames.sweep, frames.workloads, frames.every_pixel, frames.long_clips),
        *(commands.start_up, commands.formats, commands.decks, commands.checks, commands.preview),
        *(stories.stories, stories.long_story, scripts.scripts),
        *(lesson.cross_validation, lesson.many_rows, faults.faults, faults.mutations),
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}")
    seconds(figreel("list"))  # fills the font and bytecode caches
    for name in names:
        print(f"\n## {name}\n\n{BENCHMARKS[name].__doc__}")
        BENCHMARKS[name]()
