"""What a baseline holds about a scene as a whole, besides its frames."""

from collections.abc import Iterator
from typing import Any

from figreel.authoring.parameters import jsonable
from figreel.checks.differences import changes, summarised
from figreel.rendering.plan import Plan


def about_scene(plan: Plan) -> dict[str, Any]:
    with plan.running():
        about = {"facts": jsonable(plan.scene.facts()), "alt text": plan.scene.alt_text()}
    return about | {"captions": [leg.caption for leg in plan.timeline.legs]}


def about_changes(approved: dict[str, Any], about: dict[str, Any]) -> Iterator[str]:
    return changes("", approved, summarised(about))
