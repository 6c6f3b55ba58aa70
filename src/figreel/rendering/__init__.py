"""From a scene or an animation to files."""
