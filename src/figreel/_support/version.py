"""The version of figreel."""

__version__ = "0.1.0"
