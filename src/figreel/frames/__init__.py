"""Turning a changing figure into frames that equal a full redraw, at a fraction of its cost.

`camera` calls `savefig` for each frame. Where matplotlib's internals are as expected,
`camera_choice` picks `recording_camera` instead. Read its modules in this order:

1. `recorder` is a renderer that lists drawing calls (`calls`) and paints nothing. `frozen` copies
   their arguments, and `clip_masks` makes each call independent of the earlier ones.
2. `reuse` repeats an artist's earlier calls, without drawing it, if a `watch` proves that the
   artist is unchanged.
3. `compositor` repaints only the `tiles` where the calls differ from those of the frame before.

*Agg* is matplotlib's rasteriser, and a *primitive* is one of its drawing methods. *Damage* is the
area in which a frame may differ from the one before.
"""
