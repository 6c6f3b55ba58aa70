import pytest
from moves import Steps


@pytest.fixture
def steps():
    """While it is in use, `motion` works as it does in a story."""
    steps = Steps()
    with steps.book.open():
        yield steps
