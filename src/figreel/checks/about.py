"""What a baseline holds about a scene as a whole, besides its frames."""

from collections.abc import Iterator
from typing import Any

from figreel.authoring.parameters import jsonable
from figreel.authoring.scene import member
from figreel.checks.differences import changes, summarised
from figreel.rendering.plan import Plan


def about_scene(plan: Plan) -> dict[str, Any]:
    scene = plan.scene
    with plan.running():
        return {
            "facts": jsonable(scene.facts()),
            "title": str(scene.title),
            "alt text": str(scene.alt_text()),
            "notes": [str(note) for note in member(scene, "notes")()],
            "captions": [leg.caption for leg in plan.timeline.legs],
            "the still's position": float(plan.still_cue.position) if plan.is_animated else None,
        }


def about_changes(approved: dict[str, Any], about: dict[str, Any]) -> Iterator[str]:
    """An older baseline lacks some keys, and is compared on those that it has."""
    return changes("", approved, summarised({key: about.get(key) for key in approved}))
