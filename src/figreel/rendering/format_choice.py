"""The formats that one job writes."""

from figreel.encoders.limits import check_clip_size
from figreel.errors import UsageError
from figreel.rendering.format_table import (
    DEFAULT_FOR_ANIMATIONS,
    DEFAULT_FOR_STILLS,
    FORMATS,
    Format,
    Kind,
    for_stills,
)
from figreel.rendering.plan import Plan


class FormatChoice:
    """Creating one refuses formats that do not suit the scene or the other options."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.per_step = plan.options.steps and plan.is_animated
        has_captions = any(leg.caption for leg in plan.timeline.legs)
        default = DEFAULT_FOR_ANIMATIONS if plan.is_animated else DEFAULT_FOR_STILLS
        asked = [FORMATS[name] for name in plan.options.formats or default]
        for format in asked:
            self._check(format, has_captions)
        beside = [FORMATS[f.caption_format] for f in asked if f.caption_format]
        self.wanted = list(dict.fromkeys(asked if self.per_step else asked + beside))
        """Those asked for and those that go with them, even if there is nothing to put in one."""
        self.written = [f for f in self.wanted if has_captions or not f.needs_captions]
        self.has_frames = any(format.has_frames for format in asked)

    def of(self, kind: Kind) -> list[Format]:
        return [format for format in self.written if format.kind is kind]

    def playback_problems(self) -> list[str]:
        page, fps = self._plan.page, self._plan.options.fps
        checks = [format.playback_problem for format in self.written if format.playback_problem]
        return [problem for check in checks if (problem := check(page.width, page.height, fps))]

    def _check(self, format: Format, has_captions: bool) -> None:
        plan, name = self._plan, self._plan.scene.name
        if not plan.is_animated and format.kind is not Kind.STILL:
            *others, last = for_stills(FORMATS)
            raise UsageError(
                f"{name} is a still, so it has no {format.name}. Try {', '.join(others)} or {last}."
            )
        if plan.options.transparent and format.why_no_alpha:
            raise UsageError(
                f"{format.name} cannot be transparent: {format.why_no_alpha}. "
                "Choose formats such as png, webm or webp."
            )
        if format.has_frames:
            check_clip_size(plan.page.width, plan.page.height)
        if format.needs_captions and not has_captions:
            raise UsageError(
                f"{name} has no captions for a {format.name} file. Give its steps some."
            )
