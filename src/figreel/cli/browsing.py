"""`figreel list` and `figreel facts`"""

import json
from typing import Any

import click

from figreel.authoring.parameters import jsonable
from figreel.authoring.scene import AnimatedScene, member, summary
from figreel.cli import complain
from figreel.cli.output import project_option
from figreel.cli.scene_command import Count, Request, SceneCommand
from figreel.errors import blame, short_path
from figreel.project.config import read_config
from figreel.project.loading import Project

_MOST_LISTED = 40


@click.command()
@project_option
def list_command(project: str | None) -> None:
    """List the scenes, assets and styles there are. The project's own come first."""
    found = Project(project)
    catalogue = found.catalogue()
    width = max(map(len, catalogue.scenes), default=0)
    for name, scene in catalogue.scenes.items():
        kind = "animation" if issubclass(scene, AnimatedScene) else "still"
        click.echo(f"{name:{width}}  {kind:9}  {summary(scene)}".rstrip())
    click.echo(f"\nStyles: {', '.join(sorted(found.style_files()))}")
    if assets := read_config(found.root).assets:
        click.echo(f"Assets: {', '.join(assets)}")
    if scripts := [short_path(script) for script in found.scripts()]:
        click.echo(f"Scripts: {', '.join(scripts)}")
        click.echo(f"Render a script by its path, as in `figreel {scripts[0]}`.")
    for error in catalogue.broken:
        complain(error)


def _facts(request: Request, as_json: bool) -> int:
    """Print the numbers that a scene shows."""
    facts = {}
    for target, scene, _ in request.scenes():
        with blame(target.name, type(scene)):
            facts[scene.name] = jsonable(member(scene, "facts")())
    if facts:
        # The figures of a script are told apart by their names.
        shown = facts if len(facts) > 1 else next(iter(facts.values()))
        if as_json:
            click.echo(json.dumps(shown, indent=2))
        else:
            for key, value in shown.items():
                click.echo(f"{key}: {_brief(value)}")
    return request.report_broken()


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return "".join(f"\n  {key}: {_brief(item)}" for key, item in value.items())
    if isinstance(value, list):
        items = [_brief(item) for item in value[:_MOST_LISTED]]
        if len(value) > _MOST_LISTED:
            items.append(f"... ({len(value):,} in all)")
        return f"[{', '.join(items)}]"
    if isinstance(value, float):
        return f"{value:z.6g}"
    return "none" if value is None else str(value)


_JSON = click.Option(["--json", "as_json"], is_flag=True, help="As JSON, with every digit.")
facts_command = SceneCommand(_facts, [], [_JSON], count=Count.ONE)
