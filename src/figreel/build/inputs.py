"""What a scene depends on that tracing cannot see."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import matplotlib

from figreel._support.tracing import Reads, untraced
from figreel.authoring.parameters import parameters
from figreel.authoring.scene import Scene
from figreel.build.imports import packages_imported, shadowing_files
from figreel.build.sources import sources_of, strings_in
from figreel.project.discovery import BUNDLED

# Libraries whose compiled code opens files, which Python does not report.
_COMPILED_READERS = {
    "h5py",
    "tables",
    "netCDF4",
    "h5netcdf",
    "xarray",
    "fitsio",
    "ROOT",
    "pyarrow",
    "polars",
    "duckdb",
    "apsw",
    "python_calamine",
    "cv2",
    "av",
    "soundfile",
    "librosa",
    "SimpleITK",
    "vtk",
    "pyvista",
    "osgeo",
    "rasterio",
    "fiona",
    "pyogrio",
    "geopandas",
}
_SQL_ATTACH = re.compile(r"(^|;)\s*attach\s+(database\b|['\"?:])", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^\n\0<>{}*|]{0,200}\w\.[A-Za-z]\w{0,7}")


def add_untraced_inputs(
    reads: Reads[Any], scenes: Iterable[Scene], root: Path, scripts: Iterable[Path] = ()
) -> None:
    """Complete `reads` with what the scenes' parameters and the user's source show."""
    _add_named_files(reads, scenes, root)
    sources = sources_of(reads)
    with untraced():
        for path in shadowing_files(sources, root, [script.parent for script in scripts]):
            if not path.exists():
                reads.look_for(path)
    # The bundled scenes open only the files that their parameters name.
    own = [source for source in sources if not source.is_relative_to(BUNDLED / "scenes")]
    for package in packages_imported(own) & _COMPILED_READERS:
        reads.unseen.add(f"reads files through {package}")
    if any(_SQL_ATTACH.search(text) for source in own for text in strings_in(source)):
        reads.unseen.add("attaches a database")


def _add_named_files(reads: Reads[Any], scenes: Iterable[Scene], root: Path) -> None:
    """Compiled libraries, such as HDF5's, open files unseen. So count every file that is named."""
    for scene in scenes:
        for value in (getattr(scene, name) for name in parameters(type(scene))):
            for item in value if isinstance(value, tuple | list) else [value]:
                if isinstance(item, Path) or (isinstance(item, str) and _FILE_NAME.fullmatch(item)):
                    reads.add(Path(item).absolute())
    for source in sources_of(reads):
        names = set(filter(_FILE_NAME.fullmatch, strings_in(source)))
        for name in names - matplotlib.rcParams.validate.keys():
            places = {root / name, source.parent / name, Path(name).absolute()}
            folders = (path.parent for path in [*reads.files] if path.is_relative_to(root))
            nearby = (folder / name for folder in (*root.iterdir(), *folders))
            with untraced():
                found = [p for p in {*places, *nearby} if _is_file(p)]
            for path in found or [root / name]:
                reads.add(path)


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False
