"""`figreel moves`"""

from itertools import groupby

import click

from figreel.authoring.story import Story
from figreel.cli.scene_command import Count, Request, SceneCommand
from figreel.errors import UsageError
from figreel.rendering.plan import Plan
from figreel.rendering.stages.opening import open_stage
from figreel.rendering.stages.story_stage import StoryStage

_VERBS = ("moves", "enters", "leaves", "cross-fades")


def _moves(request: Request) -> int:
    """List, for each step of a story, what moves, enters, leaves or cross-fades."""
    for target, scene, options in request.scenes():
        if not isinstance(scene, Story):
            raise UsageError(f"{target.name} is not a Story, so figreel does not make its motion.")
        plan = Plan.of(scene, options)
        with open_stage(plan) as stage:
            assert isinstance(stage, StoryStage) and plan.outline
            for index, step in enumerate(plan.outline.steps):
                kind = "step" if step.stop else "waypoint"
                click.echo(f"{kind} {step.value:g}" + (f": {step.caption}" if step.caption else ""))
                with stage.running():
                    lines = _lines(stage, index)
                for line in lines:
                    click.echo(f"  {line}")
    return request.report_broken()


def _lines(stage: StoryStage, index: int) -> list[str]:
    events = stage.storyboard.transition(index).events if index else []
    lines = []
    for event, repeats in groupby(sorted(events, key=lambda event: _VERBS.index(event.verb))):
        count = len(list(repeats))
        lines.append(
            f"{event.verb:11}  {event.what}" + (f" ({count} of them)" if count > 1 else "")
        )
    if stage.storyboard.has_live_move(index):
        lines.append(f"{'moves':11}  whatever `during` changes")
    return lines or ["nothing changes" if index else "the first picture"]


moves_command = SceneCommand(_moves, ["style", "size"], count=Count.ONE)
