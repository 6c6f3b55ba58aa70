"""Finding text that an audience could not read."""

from figreel.checks.lint.findings import Finding
from figreel.checks.lint.tour import lint

__all__ = ["Finding", "lint"]
