"""SVG and PDF, without the dates and versions that would change their bytes."""

import io
from collections.abc import Mapping

from matplotlib.figure import Figure


def vector_bytes(figure: Figure, format: str, metadata: Mapping[str, str]) -> bytes:
    file = io.BytesIO()
    described = pdf_metadata(metadata) if format == "pdf" else _svg_metadata(metadata)
    figure.savefig(file, format=format, metadata=described)
    return file.getvalue()


def pdf_metadata(metadata: Mapping[str, str]) -> dict[str, str | None]:
    named = {"Title": metadata["title"], "Subject": metadata["description"]}
    return {**named, "Creator": "figreel", "Producer": None, "CreationDate": None}


def _svg_metadata(metadata: Mapping[str, str]) -> dict[str, str | None]:
    named = {"Title": metadata["title"], "Description": metadata["description"]}
    return {**named, "Creator": "figreel", "Date": None}
