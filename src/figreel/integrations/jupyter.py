"""How a scene shows itself in a notebook."""

import base64
from html import escape
from typing import Any

from figreel._support.temporary import temporary_folder
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.rendering.job import Job
from figreel.rendering.options import Options


def mime_bundle(scene: Scene) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture, and for an animation a video that front ends prefer to it."""
    formats = ("png", "mp4") if isinstance(scene, AnimatedScene) else ("png",)
    with temporary_folder() as folder:
        paths = Job(scene, Options.of({"formats": formats, "out": folder})).run()
        content = {path.suffix: base64.b64encode(path.read_bytes()).decode() for path in paths}
    alt = scene.alt_text()
    bundle = {"text/plain": repr(scene), "image/png": content[".png"]}
    if ".mp4" in content:
        bundle["text/html"] = (
            f'<video controls autoplay loop muted width="700" style="max-width: 100%" '
            f'aria-label="{escape(alt)}" src="data:video/mp4;base64,{content[".mp4"]}"></video>'
        )
    return bundle, {"image/png": {"width": 700, "alt": alt}}
