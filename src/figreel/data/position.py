"""One value that the user typed, read as the x column was."""

from figreel.data.cells import BadCell, check_choice, each_cell, kind_of
from figreel.data.decimals import decimal_mark, numbers
from figreel.data.quantity import Quantity
from figreel.data.times import DateOrder, dates, hours
from figreel.errors import UsageError


def read_value(
    text: str, quantity: Quantity, *, date_order: DateOrder | None = None, name: str = "value"
) -> float:
    """Read one typed value, such as a parameter, on the same scale as a column.

    Args:
        text: A number, a clock time or a date.
        quantity: The column's label and kind.
        date_order: "dmy", "mdy" or "ymd", if the date could be read in two ways.
        name: What error messages call the value.

    Example:
        data.read_value("14:30", data.Quantity("time / h"))  # 14.5
    """
    check_choice("date_order", date_order, DateOrder)
    text = text.strip()
    kind = kind_of(text)
    is_hours = quantity.kind == "clock" or quantity.unit in ("h", "hr", "hours")
    try:
        if kind == "date" and quantity.kind == "date":
            return float(dates([text], date_order)[0])
        if kind == "clock" and is_hours:
            return float(each_cell(hours, [text])[0])
        if kind == "number" and quantity.kind != "date":
            return float(numbers([text], decimal_mark([text], None, ""))[0])
    except BadCell as error:
        raise UsageError(f"{name} {text!r} {error.cause}.") from None
    if quantity.kind == "date":
        like = "a date"
    else:
        like = "a clock time or a number" if is_hours else "a number"
    raise UsageError(f"{name} must be {like}, as {quantity.label!r} is, not {text!r}.")
