"""A PowerPoint file whose clips start by themselves."""

import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Emu, Inches, Pt

from figreel._support.files import write_atomically, zip_bytes
from figreel.decks.slides import Slide
from figreel.errors import UsageError, short_path

_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
_AUTOPLAY = Path(__file__).with_name("templates") / "autoplay.xml"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


class PowerPoint:
    def __init__(self, template: Path | None) -> None:
        self._has_template = template is not None
        self._deck: Any = _open(template) if template else _widescreen()
        titled = [
            layout
            for layout in self._deck.slide_layouts
            if any(p.placeholder_format.type == PP_PLACEHOLDER.TITLE for p in layout.placeholders)
        ]
        if not titled:
            raise UsageError(f"The template {template} has no slide layout with a title.")
        # The layout with the fewest placeholders is the nearest to "Title Only".
        self._layout = min(
            titled, key=lambda layout: len(list(layout.iter_cloneable_placeholders()))
        )

    def write(self, slides: Sequence[Slide], file: Path) -> None:
        for slide in slides:
            self._add(slide)
        properties = self._deck.core_properties
        properties.title = _xml_safe(slides[0].title)[:255]
        file_in_memory = io.BytesIO()
        with _without_source_date():
            self._deck.save(file_in_memory)
        write_atomically(file, zip_bytes(_members(file_in_memory)))

    def _add(self, slide: Slide) -> None:
        page = self._deck.slides.add_slide(self._layout)
        title = page.shapes.title
        title.text = _xml_safe(slide.title)
        for placeholder in list(page.placeholders):
            if placeholder.shape_id != title.shape_id:
                placeholder.element.getparent().remove(placeholder.element)
        if not self._has_template:
            page.background.fill.solid()
            page.background.fill.fore_color.rgb = RGBColor.from_string(slide.background[1:])
            for run in (run for line in title.text_frame.paragraphs for run in line.runs):
                run.font.color.rgb = RGBColor.from_string(slide.ink[1:])
                run.font.size = Pt(32 if len(slide.title) < 55 else 22)
        place = self._place(title, slide.aspect)
        if slide.clip:
            shape = page.shapes.add_movie(str(slide.clip), *place, str(slide.picture), "video/mp4")
            timing = _AUTOPLAY.read_text("utf-8").format(
                shape=shape.shape_id, milliseconds=round(1000 * slide.seconds)
            )
            page.element.replace(page.element.find(qn("p:timing")), parse_xml(timing))
        else:
            shape = page.shapes.add_picture(str(slide.picture), *place)
        shape.name = "Figure"
        shape.element.find(f".//{qn('p:cNvPr')}").set("descr", _xml_safe(slide.alt_text))
        if slide.caption:
            page.notes_slide.notes_text_frame.text = _xml_safe(slide.caption)

    def _place(self, title: Any, aspect: float) -> tuple[Emu, ...]:
        """As large as fits under the title."""
        width, height = self._deck.slide_width, self._deck.slide_height
        margin = height // 40
        top, bottom = (title.top or 0) + (title.height or 0), height - margin
        if self._has_template:
            footers = [
                p.top for p in self._layout.placeholders if p.placeholder_format.type in _FOOTERS
            ]
            bottom = min([bottom, *(edge for edge in footers if edge and edge > 0.75 * height)])
        if top > height / 2:  # this template puts its title low
            top, bottom = margin, title.top
        figure_height = min(bottom - top, (width - 2 * margin) / aspect)
        box = (
            (width - figure_height * aspect) / 2,
            top + (bottom - top - figure_height) / 2,
            figure_height * aspect,
            figure_height,
        )
        return tuple(Emu(round(edge)) for edge in box)


@contextmanager
def _without_source_date() -> Iterator[None]:
    """From Python 3.14, zipfile dates members by this variable, and fails on a date before 1980."""
    date = os.environ.pop("SOURCE_DATE_EPOCH", None)
    try:
        yield
    finally:
        if date is not None:
            os.environ["SOURCE_DATE_EPOCH"] = date


def _widescreen() -> Any:
    """python-pptx's own template is 4:3, and names its author in the properties."""
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = Emu(12_192_000), Emu(6_858_000)
    deck.element.find(qn("p:sldSz")).attrib.pop("type", None)
    for owner in (deck.slide_master, *deck.slide_layouts):
        for shape in owner.placeholders:
            if shape.element.spPr.xfrm is not None:  # the others inherit their place
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
    title = deck.slide_master.placeholders[0]
    title.top, title.height = Inches(0.2), Inches(0.85)
    properties = deck.core_properties
    properties.author = properties.last_modified_by = properties.comments = ""
    return deck


def _open(template: Path) -> Any:
    try:
        members = _members(template)
        # A .potx differs from a .pptx in this one word, and python-pptx refuses it.
        kinds = members["[Content_Types].xml"]
        members["[Content_Types].xml"] = kinds.replace(b".template.main", b".presentation.main")
        return Presentation(io.BytesIO(zip_bytes(members)))
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not a .pptx or .potx file"
        raise UsageError(f"Cannot use {short_path(template)} as a template: {cause}.") from None


def _members(file: Path | io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
