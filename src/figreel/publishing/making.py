"""Making one asset or deck, and noting everything that it was made from."""

import os
from pathlib import Path

import matplotlib

from figreel.authoring.discovery import style_name
from figreel.authoring.mounting import forget_projects
from figreel.authoring.scene import AnimatedScene, Scene
from figreel.encoders.formats import for_stills
from figreel.publishing.build import Order, recipe
from figreel.publishing.config import DECK_OPTIONS, Config, mistake
from figreel.publishing.deck import DECK_DEFAULTS, write_deck
from figreel.publishing.inputs import add_named_files, libraries_used
from figreel.publishing.stamps import Ledger, Stamp, fingerprint, library_version
from figreel.publishing.targets import checked_options, find_target, naming
from figreel.rendering.render import Render
from figreel.tracing import Reads


def make(order: Order) -> Stamp:
    config, name = order.config, order.name
    ledger, reads = Ledger(config.root), Reads(fingerprint)
    forget_projects()  # so that this asset is seen to read its own modules
    with reads.tracing():
        scenes, outputs = (_make_deck if name in config.decks else _make_asset)(order)
    add_named_files(reads, scenes, config.root)
    outputs = [path.absolute() for path in outputs]
    inputs = {
        path: known
        for path, known in reads.files.items()
        # Scratch files were there when they were read, and are gone now.
        if (known is None or path.exists())
        and path not in outputs
        and not path.is_relative_to(matplotlib.get_cachedir())
    }
    libraries = libraries_used(reads) | (
        {"python-pptx", "jinja2"} if name in config.decks else set()
    )
    styles = {style_name(path) for path in inputs if path.parent.name == "styles"}
    return Stamp(
        recipe=recipe(config, name),
        scenes={scene.name: ledger.scene_claims(scene.name) for scene in scenes},
        styles={style: ledger.style_claims(style) for style in styles},
        libraries={library: library_version(library) for library in libraries},
        inputs={ledger.key(path): known for path, known in inputs.items()},
        outputs={ledger.key(path): fingerprint(path) for path in outputs},
    )


def refuse_shared_outputs(config: Config) -> None:
    """Two entries that wrote one file would each leave the other stale for ever."""
    owners: dict[str, str] = {}
    claims = [(f"decks.{name}.file", str(deck["file"])) for name, deck in config.decks.items()]
    for name, asset in config.assets.items():
        formats = asset.get("formats", "png,gif,mp4")
        for format in formats if isinstance(formats, list) else str(formats).split(","):
            stem = f"{asset['name']}-01" if asset.get("steps") else asset["name"]
            claims.append((f"assets.{name}.name", f"{asset.get('out', 'output')}/{stem}.{format}"))
    for key, file in claims:
        if (owner := owners.setdefault(os.path.normpath(file).casefold(), key)) != key:
            raise mistake(key, f"{file} is also written by {owner.rpartition('.')[0]}.")


def _make_asset(order: Order) -> tuple[list[Scene], list[Path]]:
    config, name = order.config, order.name
    target = find_target(config, name)
    with naming(f"assets.{name}.parameters"):
        scene = target.scene()
    with naming(f"assets.{name}"):
        options = target.with_options({"jobs": order.jobs})
        is_shared = config.key_of("assets", name, "formats").startswith("defaults")
        if is_shared and options.formats and not isinstance(scene, AnimatedScene):
            options = options.but(formats=for_stills(options.formats) or None)
        return [scene], Render(scene, options).run()


def _make_deck(order: Order) -> tuple[list[Scene], list[Path]]:
    config, name = order.config, order.name
    deck = config.decks[name]
    options = checked_options(config, "decks", name, DECK_OPTIONS)
    # What an asset says of itself wins over the shared defaults, but not over the deck.
    own = {k: v for k, v in options.items() if config.key_of("decks", name, k).startswith("decks")}
    with naming(f"decks.{name}.scenes"):
        targets = [find_target(config, part) for part in deck["scenes"]]
        parts = [
            (target.scene(), target.in_deck(own | {"jobs": order.jobs}, DECK_DEFAULTS | options))
            for target in targets
        ]
    template = config.root / deck["template"] if "template" in deck else None
    with naming(f"decks.{name}"):
        return [scene for scene, _ in parts], [
            write_deck(parts, config.root / deck["file"], template)
        ]
