"""Turning a changing figure into frames that equal a full redraw, at a fraction of its cost.

`camera` calls `savefig` for each frame. Where matplotlib's internals are as expected,
`recording_camera` takes over. It runs the same `savefig` against a `recorder`, which notes each
drawing call in place of painting it. `reuse` skips the artists that a `watch` proves unchanged, and
the `compositor` repaints only where the calls differ from those of the frame before.
"""
