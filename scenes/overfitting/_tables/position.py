"""One value that the user typed, read as the x column was."""

from figreel import UsageError

from .._maths.quantity import Quantity
from .cells import BadCell, each_cell, kind_of
from .decimals import decimal_mark, numbers
from .times import DateOrder, dates, hours


def position(text: str, axis: Quantity, order: DateOrder | None) -> float:
    """A place on the x axis, as typed after --predict."""
    kind = kind_of(text := text.strip())
    is_hours = axis.kind == "clock" or axis.unit in ("h", "hr", "hours")
    try:
        if kind == "date" == axis.kind:
            return float(dates([text], order)[0])
        if kind == "clock" and is_hours:
            return float(each_cell(hours, [text])[0])
        if kind == "number" and axis.kind != "date":
            return float(numbers([text], decimal_mark([text], None, ""))[0])
    except BadCell as error:
        raise UsageError(f"predict {text!r} {error.cause}.") from None
    like = (
        "a date" if axis.kind == "date" else "a clock time or a number" if is_hours else "a number"
    )
    raise UsageError(f"predict must be {like}, as {axis.label!r} is, not {text!r}.")
