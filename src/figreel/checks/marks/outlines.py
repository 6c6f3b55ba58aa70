"""Paths as points that stand for their shape."""

import numpy as np
from matplotlib.path import Path

from figreel.marks.model import Floats, Shape

_POINTS_ALONG_A_CURVE = 24
_MOST_CONTROL_POINTS = 80
_MAGNIFICATION = 50
"""matplotlib flattens a curve to about a pixel, so it gets a magnified one."""
_ANGLES = np.arange(8) * np.pi / 4
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def corners(shape: Shape) -> Floats:
    """The vertices in pixels, without the placeholders that close a polygon."""
    return shape.points if shape.codes is None else shape.points[shape.codes != Path.CLOSEPOLY]


def outline(shape: Shape) -> Floats:
    """Points on the path. Round-off can change how many pieces an arc has, but not these."""
    is_curved = shape.codes is not None and np.isin(shape.codes, (Path.CURVE3, Path.CURVE4)).any()
    points = corners(shape)
    if not is_curved or len(points) > _MOST_CONTROL_POINTS or not (np.abs(points) < 1e5).all():
        return points
    flat = Path(shape.points * _MAGNIFICATION, shape.codes).cleaned(curves=False)
    is_point = np.isin(np.asarray(flat.codes), (Path.MOVETO, Path.LINETO))
    points = np.asarray(flat.vertices)[is_point] / _MAGNIFICATION
    distances = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stops = np.linspace(0, distances[-1], _POINTS_ALONG_A_CURVE)
    return np.column_stack([np.interp(stops, distances, column) for column in points.T])


def reach(points: Floats) -> Floats:
    """How far the points go in each of eight directions."""
    finite = points[np.isfinite(points).all(axis=1)]
    return (finite @ _DIRECTIONS).max(axis=0) if len(finite) else np.zeros(len(_ANGLES))
