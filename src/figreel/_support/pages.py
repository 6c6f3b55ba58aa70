"""Self-contained HTML pages. Every value put into one is escaped."""

import base64
from pathlib import Path

import jinja2

from figreel._support.files import write_atomically


def write_page(path: Path, template: Path, **values: object) -> None:
    page = jinja2.Template(
        template.read_text("utf-8"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    write_atomically(path, (part.encode() for part in page.generate(**values)))


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
