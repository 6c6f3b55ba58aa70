"""The lesson's numbers. Nothing here imports matplotlib."""
