"""Changing one visible thing at a time in figures approved under an older matplotlib.

`python benchmarks/run.py mutations` is the full run. For options, run
`python -m checks.mutation --help` in the folder `tests`.
"""
