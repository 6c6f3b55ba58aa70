"""Changing what a figure's coordinates span after its artists were made."""

from matplotlib.transforms import BboxBase, Transform


def retarget(transform: Transform, box: BboxBase) -> None:
    """Make a `BboxTransformTo` map the unit square to this box."""
    vars(transform)["_boxout"] = box
    transform.set_children(box)
    transform.invalidate()
