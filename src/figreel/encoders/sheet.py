"""A contact sheet: many pictures, numbered, as one."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from figreel._support.pixels import Pixels

_WIDEST = 2800


def contact_sheet(
    pictures: Iterable[Pixels], labels: list[str], font_file: str, ink: str, background: str
) -> Pixels:
    """Pictures of one size in a near-square grid, each under its label. `ink` is a colour."""
    columns = math.ceil(math.sqrt(len(labels)))
    sheet = None
    for index, (pixels, label) in enumerate(zip(pictures, labels, strict=True)):
        picture = Image.fromarray(pixels)
        width = min(picture.width, _WIDEST // columns)
        height = max(round(picture.height * width / picture.width), 1)
        gap = max(width // 32, 4)
        cell_width, cell_height = width + gap, height + 3 * gap
        if sheet is None:
            rows = math.ceil(len(labels) / columns)
            sheet = Image.new("RGBA", (columns * cell_width + gap, rows * cell_height + gap))
            sheet.paste(background, (0, 0, *sheet.size))
        left, top = gap + index % columns * cell_width, 3 * gap + index // columns * cell_height
        sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, top))
        draw = ImageDraw.Draw(sheet)
        draw.rectangle((left - 1, top - 1, left + width, top + height), outline=ink)
        font = ImageFont.truetype(font_file, gap * 1.1, layout_engine=ImageFont.Layout.BASIC)
        draw.text((left, top - gap / 2), label, fill=ink, font=font, anchor="ls")
    return np.asarray(sheet)
