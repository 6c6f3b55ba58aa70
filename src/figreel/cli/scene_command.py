"""Commands that take the names of scenes, and with them those scenes' own flags."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from figreel.authoring.parameters import Parameter, spell
from figreel.authoring.scene import Scene, summary
from figreel.cli import complain
from figreel.cli.output import show_notes
from figreel.errors import FigreelError, SceneError, UsageError
from figreel.project.config import Config, read_config
from figreel.project.discovery import project_root
from figreel.project.loading import Project
from figreel.rendering.options import OPTIONS
from figreel.rendering.targets import Target, find_target

_SPELLINGS = {
    "formats": ("-f", "--formats", "--format"),
    "out": ("-o", "--out"),
    "jobs": ("-j", "--jobs"),
}
_METAVARS: dict[Any, str] = {int: "N", float: "NUMBER", Path: "PATH", str: "TEXT"}


@dataclass
class Request:
    config: Config
    names: Sequence[str]
    targets: list[Target]
    broken: list[FigreelError]
    """Scenes that were asked for and could not be loaded. The others carry on."""
    flags: dict[str, Any]
    options: dict[str, Any]

    def scenes(self) -> list[tuple[Target, Scene]]:
        made = []
        for target in self.targets:
            try:
                made.append((target, target.scene(self.flags)))
            except SceneError as error:
                self.broken.append(error)
        show_notes(note for _, scene in made for note in scene.notes())
        return made

    def report_broken(self) -> int:
        return max(map(complain, self.broken), default=0)


class SceneCommand(click.Command):
    """The callback gets a `Request`, then any `extras` by name."""

    def __init__(
        self,
        callback: Callable[..., int],
        options: Iterable[str],
        extras: Sequence[click.Option] = (),
        *,
        names: str = "SCENE...",
        epilog: str | None = None,
        shows_errors: bool = False,
    ) -> None:
        """With `shows_errors` the command runs even if its scene cannot be loaded."""
        self._shows_errors = shows_errors
        self._options = [*options, "project"]
        self._extras, self._names = extras, names
        own = [_option(OPTIONS[name], name, *_SPELLINGS.get(name, ())) for name in self._options]
        super().__init__(
            callback.__name__,
            callback=callback,
            params=[click.Argument(["names"], nargs=-1, metavar=names), *own, *extras],
            help=callback.__doc__,
            epilog=epilog,
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Which flags exist depends on the scenes named, so look for those first."""
        # A scene may have a field called force, whose flag takes a value.
        certain = [each for each in self.params if each.name != "force"]
        scout = click.Command(None, params=certain, add_help_option=False)
        found = scout.make_context(
            None, [*args], ignore_unknown_options=True, resilient_parsing=True
        )
        config = ctx.meta["config"] = read_config(project_root(found.params["project"]))
        words = list(found.params["names"] or ())
        known = {*Project(config.root).scene_names(), *config.assets, "all"} if words else set()
        names = [
            word
            for before, word in zip(["", *words], words, strict=False)
            # A word after an unknown flag may be that flag's value.
            if not word.startswith("-")
            and (word in known or not before.startswith("-") or "=" in before)
        ]
        wants_help = not {"-h", "--help"}.isdisjoint(words)
        targets, broken = self._resolve(config, names) if names or not wants_help else ([], [])
        if broken and not targets and not self._shows_errors:
            raise broken[0]
        fields = {n: f for t in reversed(targets) for n, f in t.fields.items() if f.text_type}
        ctx.meta["scene options"] = [_option(f, f"scene_{n}") for n, f in fields.items()]
        ctx.meta["about"] = "\n\n".join(
            f"{t.name}: {summary(t.scene_class)}" for t in targets if names
        )
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own = ctx.meta.get("scene options", [])
        taken = {flag for option in own for flag in option.opts}
        return [*own, *(each for each in super().get_params(ctx) if taken.isdisjoint(each.opts))]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not (about := ctx.meta.get("about")):
            return super().format_help_text(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            return formatter.write_text(about)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = ctx.meta.get("scene options", [])
        shared = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and p not in own]
        for heading, group in (("The scene's options", own), ("Options", shared)):
            records = (each.get_help_record(ctx) for each in group)
            if rows := [record for record in records if record]:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not ctx.meta.get("about"):
            super().format_epilog(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        given = {name: value for name, value in ctx.params.items() if value is not None}
        if not given["names"] and not self._names.startswith("["):
            raise UsageError("Name a scene. `figreel list` shows those there are.")
        config = ctx.meta["config"]
        request = Request(
            config,
            given["names"],
            *self._resolve(config, given["names"]),
            flags={k.removeprefix("scene_"): v for k, v in given.items() if k.startswith("scene_")},
            options={name: given[name] for name in self._options if name in given},
        )
        if len(request.targets) > 1 and self._names == "SCENE":
            raise UsageError(f"{ctx.info_name} takes one scene.")
        if len(request.targets) > 1 and "name" in request.options:
            raise UsageError("--name would give several scenes one name. Take them one by one.")
        assert self.callback
        return self.callback(
            request, **{str(e.name): ctx.params[str(e.name)] for e in self._extras}
        )

    def _resolve(
        self, config: Config, names: Sequence[str]
    ) -> tuple[list[Target], list[FigreelError]]:
        targets, broken = [], []
        is_everything = not names and self._names.startswith("[")
        for name in names or ["all"] * is_everything:
            if name == "all":
                catalogue = Project(config.root).catalogue(own=True)
                broken += catalogue.broken
                expanded = (
                    _checked_by_default(config, catalogue.scenes)
                    if is_everything
                    else [*catalogue.scenes]
                )
            else:
                expanded = [name]
            for each in expanded:
                try:
                    targets.append(find_target(config, each))
                except SceneError as error:
                    broken.append(error)
        return targets, broken


def _checked_by_default(config: Config, scenes: dict[str, type[Scene]]) -> list[str]:
    """The project's scenes and assets. One that has no scenes of its own checks its assets only."""
    is_own = (config.root / "scenes").is_dir() or not config.assets
    runnable = [
        n for n, s in scenes.items() if not any(f.required for f in Target(n, s).fields.values())
    ]
    names = dict.fromkeys([*(runnable if is_own else []), *config.assets])
    return [name for name in names if config.assets.get(name, {}).get("check", True)]


def _option(field: Parameter, key: str, *spellings: str) -> click.Option:
    """Values stay text here. The field converts them, as it does for Python and TOML."""
    if field.text_type is bool:
        return click.Option(
            [f"{field.flag}/--no-{field.flag[2:]}", key], default=None, help=field.help
        )
    has_default = not field.required and field.default is not None
    default = f" [default: {spell(field.default)}]" * has_default + " [required]" * field.required
    metavar = "|".join(field.choices) or _METAVARS.get(field.text_type, "A,B,...")
    return click.Option(
        [*(spellings or [field.flag]), key], metavar=metavar, help=field.help + default
    )
