"""A local page that shows a scene while it is being written."""
