"""The frames between two states of a figure.

`matching` decides which artist becomes which. `panels` says where a point is while the limits or
the box of its axes change. `blends` turns one mark into another, and `effects` brings in or takes
out those with no partner. `transition` puts these together, and decides what happens when.
"""
