"""Commands that take the names of scenes, and with them those scenes' own flags."""

import enum
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from figreel.authoring.parameters import parameters
from figreel.authoring.scene import Scene, member
from figreel.cli import complain
from figreel.cli.flags import option_for, with_prefixed_flags, yielding_to
from figreel.cli.output import show_notes
from figreel.cli.scene_words import OWN_PROJECT_FLAG, flags_taking_values, scene_names, value_of
from figreel.cli.script_names import with_distinct_names
from figreel.errors import FigreelError, SceneError, UsageError, blame
from figreel.project.config import Config, read_config
from figreel.project.discovery import project_root, scene_files, scene_index
from figreel.project.loading import Project
from figreel.rendering.options import OPTIONS, Options
from figreel.rendering.targets import ScriptTarget, Target, find_target

# click stores every value in one dictionary. This keeps fields apart from figreel's options.
_FIELD_KEY = "scene_field_"


class Count(enum.Enum):
    """How many scenes a command takes. The value is how its usage line says so."""

    ONE = "SCENE"
    ONE_OR_MORE = "SCENE..."
    ANY = "[SCENE...]"
    """With none named, it takes the project's scenes and assets."""


class Made(NamedTuple):
    """A scene that is ready to draw. A script's target may give several."""

    target: Target
    scene: Scene
    options: Options


@dataclass
class Request:
    """A command line that has been read: the scenes, their flags and figreel's options."""

    config: Config
    names: Sequence[str]
    targets: list[Target]
    broken: list[FigreelError]
    """Scenes that were asked for and could not be loaded. The others carry on."""
    flags: dict[str, Any]
    options: dict[str, Any]

    def scenes(self, deck_defaults: Mapping[str, Any] | None = None) -> list[Made]:
        """Make each scene and print its notes. One that fails is added to `broken`."""
        made: list[Made] = []
        notes: list[str] = []
        for target in self.targets:
            target.with_options(self.options)  # a wrong option stops the whole command
            try:
                if deck_defaults is None:
                    parts = target.parts(self.flags, self.options)
                else:
                    parts = target.deck_parts(self.flags, self.options, deck_defaults)
                for scene, _ in parts:
                    with blame(target.name, type(scene)):
                        notes += member(scene, "notes")()
                made += [Made(target, *part) for part in parts]
            except FigreelError as error:
                if not isinstance(error, SceneError) and not isinstance(target, ScriptTarget):
                    raise
                self.broken.append(error)
        show_notes(notes)
        return made

    def report_broken(self) -> int:
        """Print the errors, and return the exit status."""
        return max(map(complain, self.broken), default=0)


class SceneCommand(click.Command):
    """A command whose flags include the fields of the scenes that it is given.

    Args:
        callback: Gets a `Request`, then any `extras` by name. Its docstring is the help.
        options: The names of the render options that it takes, besides `project`.
        extras: Flags of this command alone.
        count: How many scenes it takes.
        defaults: For `--help`, the options whose defaults differ in this command.
        epilog: Ends `--help` when no scene is named.
        shows_errors: Run the callback even if the scene cannot be loaded.
    """

    def __init__(
        self,
        callback: Callable[..., int],
        options: Iterable[str],
        extras: Sequence[click.Option] = (),
        *,
        count: Count = Count.ONE_OR_MORE,
        defaults: Mapping[str, Any] | None = None,
        epilog: str | None = None,
        shows_errors: bool = False,
    ) -> None:
        self._shows_errors = shows_errors
        self._options = list(dict.fromkeys([*options, "project"]))
        self._extras, self._count = extras, count
        described = {name: OPTIONS[name] for name in self._options}
        for name, default in (defaults or {}).items():
            described[name] = replace(described[name], default=default)
        own = [option_for(option, name) for name, option in described.items()]
        super().__init__(
            callback.__name__,
            callback=callback,
            params=[click.Argument(["names"], nargs=-1, metavar=count.value), *own, *extras],
            help=callback.__doc__,
            epilog=epilog,
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Which flags exist depends on the scenes named, so look for those first."""
        takes_value = flags_taking_values(self.get_params(ctx))
        folder = value_of(OWN_PROJECT_FLAG, args)
        plain_folder = value_of("--project", args)
        is_plain_flag_used = (
            folder is None
            and plain_folder is not None
            and not _has_project_field(scene_names(args, takes_value, args))
        )
        config = read_config(project_root(plain_folder if is_plain_flag_used else folder))
        names = self._names_in(args, config, takes_value)
        wants_help = not {"-h", "--help"}.isdisjoint(args)
        targets, broken = self._resolve(config, names) if names or not wants_help else ([], [])
        if broken and not targets and not self._shows_errors:
            raise broken[0]
        ctx.meta["config"] = config
        ctx.meta["scene options"] = [
            option
            for option in _scene_options(targets)
            if not (is_plain_flag_used and "--project" in option.opts)
        ]
        ctx.meta["about"] = "\n\n".join(
            f"{target.name}: {target.summary}" for target in targets if names
        )
        # click orders the parameters by identity, so it must get the same objects every time.
        ctx.meta["params"] = self.get_params(ctx)
        return super().parse_args(ctx, args)

    def _names_in(self, args: list[str], config: Config, takes_value: dict[str, bool]) -> list[str]:
        """A field can change whether a flag takes a value, so read the line twice."""
        known = {*Project(config.root).scene_names(), *config.assets, "all"}
        known |= {word for word in args if word.lower().endswith(".py") and os.path.isfile(word)}
        likely = [name for name in scene_names(args, takes_value, known) if name in known]
        if not likely and self._count is not Count.ANY:
            likely = [word for word in args if word in known]  # as in `--size grid`, a switch
        targets: list[Target] = []
        with suppress(FigreelError):  # it is raised again if the word really is a name
            if likely or {"-h", "--help"}.isdisjoint(args):
                targets, _ = self._resolve(config, likely)
        return scene_names(args, takes_value | flags_taking_values(_scene_options(targets)), known)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if "params" in ctx.meta:
            return list(ctx.meta["params"])
        arguments = [each for each in self.params if isinstance(each, click.Argument)]
        own = map(with_prefixed_flags, self._own_options(ctx))
        return [*arguments, *ctx.meta.get("scene options", []), *own]

    def _own_options(self, ctx: click.Context) -> list[click.Option]:
        """figreel's options, each with the flags that the scenes have left it."""
        return [
            yielding_to(ctx.meta.get("scene options", []), each)
            for each in super().get_params(ctx)
            if isinstance(each, click.Option)
        ]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not (about := ctx.meta.get("about")):
            return super().format_help_text(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            return formatter.write_text(about)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {
            "The scene's options": ctx.meta.get("scene options", []),
            "Options": self._own_options(ctx),
        }
        for heading, group in groups.items():
            records = (each.get_help_record(ctx) for each in group)
            if rows := [record for record in records if record]:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not ctx.meta.get("about"):
            super().format_epilog(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        given = {name: value for name, value in ctx.params.items() if value is not None}
        if not given["names"] and self._count is not Count.ANY:
            raise UsageError("Name a scene. `figreel list` shows those there are.")
        config = ctx.meta["config"]
        request = Request(
            config,
            given["names"],
            *self._resolve(config, given["names"]),
            flags={
                key.removeprefix(_FIELD_KEY): value
                for key, value in given.items()
                if key.startswith(_FIELD_KEY)
            },
            options={name: given[name] for name in self._options if name in given},
        )
        if len(request.targets) > 1 and self._count is Count.ONE:
            raise UsageError(f"{ctx.info_name} takes one scene.")
        if len(request.targets) > 1 and "name" in request.options:
            raise UsageError("--name would give several scenes one name. Take them one by one.")
        assert self.callback
        extras = [str(each.name) for each in self._extras if each.expose_value]
        return self.callback(request, **{name: ctx.params[name] for name in extras})

    def _resolve(
        self, config: Config, names: Sequence[str]
    ) -> tuple[list[Target], list[FigreelError]]:
        """The targets that the names stand for, and the errors of those that cannot load."""
        targets, broken = [], []
        is_everything = not names and self._count is Count.ANY
        for name in ["all"] if is_everything else names:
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
        return with_distinct_names(targets), broken


def _checked_by_default(config: Config, scenes: dict[str, type[Scene]]) -> list[str]:
    """The project's scenes and assets. One that has no scenes of its own checks its assets only."""
    is_own = _has_scene_folder(config.root) or not config.assets
    runnable = [n for n, s in scenes.items() if not any(f.required for f in parameters(s).values())]
    names = dict.fromkeys([*(runnable if is_own else []), *config.assets])
    return [name for name in names if config.assets.get(name, {}).get("check", True)]


def _has_scene_folder(root: Path) -> bool:
    """One that holds nothing but scripts does not count."""
    scripts = Project(root).scripts()
    return (root / "scenes").is_dir() and not (scripts and scripts == scene_files(root))


def _scene_options(targets: Sequence[Target]) -> list[click.Option]:
    """One flag for each field that can be typed. Where scenes share one, the first describes it."""
    options: dict[str, click.Option] = {}
    for target in targets:
        for name, field in target.fields.items():
            if field.text_type and name not in options:
                options[name] = option_for(field, _FIELD_KEY + name)
    return list(options.values())


def _has_project_field(names: Sequence[str]) -> bool:
    """Whether `--project` is the field of one of these scenes in the current folder."""
    root = project_root(None)
    with suppress(FigreelError):  # the current folder need not be a working project
        config = read_config(root)
        here = {*scene_index(root), *config.assets}
        return any("project" in find_target(config, name).fields for name in names if name in here)
    return False
