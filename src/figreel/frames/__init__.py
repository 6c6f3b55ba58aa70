"""Turning a changing figure into frames that equal a full redraw, at a fraction of its cost.

`camera` runs matplotlib's own `savefig` against a `recorder`, which notes each drawing call in
place of painting it. `reuse` skips the artists that a `watch` proves unchanged, and the
`compositor` repaints only where the calls differ from those of the frame before.
"""
