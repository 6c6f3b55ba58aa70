"""Checking what a figure draws, whichever artists draw it.

`standard` draws the figure so that neither layout nor the size of text has any effect. `items`
and `parts` describe the marks of that drawing, with arrays kept as `measures`. `changes` compares
two descriptions.
"""
