"""Laying a figure out once, with room for the labels of every moment."""
