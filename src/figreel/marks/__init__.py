"""A figure as plain data: what it hands to any backend, and which artist each part came from.

`model` and `state` define the data. `recording` takes it from a figure, through `renderer` and
`sources`. `painting` hands it to a backend again, which draws the same pixels as the figure did.
"""
