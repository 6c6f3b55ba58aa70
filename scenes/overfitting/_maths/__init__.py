"""The lesson's numbers. Nothing here draws."""
