"""Plumbing that every layer uses: files, pixels, pages and tracing."""
