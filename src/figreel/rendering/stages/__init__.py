"""Live figures that can show any moment of a plan. `opening.open_stage` makes one."""
