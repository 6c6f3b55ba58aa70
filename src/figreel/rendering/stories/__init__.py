"""From a story's `draw` to the marks at any position.

`draw` runs twice. `survey` finds its steps and a layout that suits them all. `storyboard` then
records each state in that layout. Both go through `run`.
"""
