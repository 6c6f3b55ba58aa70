"""Noting which files and folders a piece of work depends on."""

from figreel._support.tracing.active import active_reads, untraced
from figreel._support.tracing.reads import Reads, kind_of

__all__ = ["Reads", "active_reads", "kind_of", "untraced"]
