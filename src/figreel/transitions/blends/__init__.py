"""Turning one mark into another. Each module has the blends for one kind of mark."""
