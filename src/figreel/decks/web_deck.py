"""A deck as one HTML file that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from figreel._support.pages import data_url, write_page
from figreel.decks.slides import Slide


def write_web_deck(slides: Sequence[Slide], file: Path) -> None:
    # A generator, so that one slide's media is in memory at a time.
    described = (
        slide._asdict()
        | {
            "picture": data_url("image/png", slide.picture.read_bytes()),
            "clip": slide.clip and data_url("video/mp4", slide.clip.read_bytes()),
        }
        for slide in slides
    )
    template = Path(__file__).with_name("templates") / "deck.html"
    script = template.with_suffix(".js").read_text("utf-8")
    write_page(file, template, title=slides[0].title, slides=described, script=script)
