"""Visual regression checks, and lint for legibility."""
