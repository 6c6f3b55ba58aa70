"""Reading x and y from a file as people save it. What is ambiguous is refused, never guessed."""

from figreel.data.arrays import read_arrays
from figreel.data.measurements import Measurements
from figreel.data.position import read_value
from figreel.data.quantity import Quantity
from figreel.data.read import read_table

__all__ = ["Measurements", "Quantity", "read_arrays", "read_table", "read_value"]
