"""Saving animations: against matplotlib's writers, hand-written blitting and Manim."""

import os
import shutil

import imageio.v2 as iio
import numpy as np
from PIL import Image
from timing import (
    HERE,
    SCRATCH,
    figreel,
    header,
    kilobytes,
    peak_megabytes,
    python,
    race,
    row,
    seconds,
)
from workloads import LITTLE_CHANGES, WORKLOADS, build

from figreel.frames.camera_choice import camera_for

SWEEPS = (("mp4", "1920x1080", 30), ("gif", "960x540", 25))


def _workload(name, writer, path, size, frames, fps=30):
    options = "--size", size, "--frames", frames, "--fps", fps
    return python(HERE / "workloads.py", name, writer, path, *options)


def sweep():
    """The peers' 16 s sweep. Set MANIM to Manim's program if it is not on the PATH."""
    manim = os.environ.get("MANIM") or shutil.which("manim")
    for format, size, fps in SWEEPS:
        look = "--size", size, "--fps", fps
        path = {
            name: SCRATCH / f"{name}.{format}"
            for name in ("stock", "bare", "blit", "writer", "scene")
        }
        peer = {
            route: python(HERE / "peers/plain_matplotlib.py", route, path[route], *look)
            for route in ("stock", "bare", "blit")
        }
        ours = {
            "writer": _workload("sweep", "figreel", path["writer"], size, 16 * fps, fps),
            "scene": figreel("degree-sweep", "-f", format, "-o", SCRATCH, "--name", "scene", *look),
        }
        times = {route: seconds(peer[route]) for route in ("stock", "bare")}
        if manim:
            path["Manim"] = SCRATCH / f"manim.{format}"
            options = f"--disable_caching --format {format} -r {size.replace('x', ',')} --fps {fps}"
            command = [
                manim,
                "render",
                *options.split(),
                "--media_dir",
                SCRATCH,
                "-o",
                path["Manim"],
            ]
            times["Manim"] = race([[*command, "manim_sweep.py", "Sweep"]], 2, HERE / "peers")[0]
            path["Manim"] = next(SCRATCH.rglob(f"manim*.{format}"))
        times |= zip(("blit", *ours), race([peer["blit"], *ours.values()], 5), strict=True)
        header(f"{format} {size}, {fps} fps", "time", "vs stock", "vs blit", "file", "memory")
        for name, took in times.items():
            memory = f"{peak_megabytes(ours[name]):.0f} MB" if name in ours else ""
            ratios = (f"{times[rival] / took:.2f}x" for rival in ("stock", "blit"))
            row(name, f"{took:.2f} s", *ratios, kilobytes(path[name]), memory)
        print(f"\nThe writer's RGB PSNR is {_psnr(path['writer'], size, fps):.1f} dB.")


def _psnr(path, size, fps):
    figure, update = build("sweep", *map(int, size.split("x")), fps)
    errors = []
    with camera_for(figure, figure.dpi) as camera:
        for number, decoded in enumerate(_decoded(path, fps)):
            update(number)
            errors.append(
                np.mean((camera.frame().pixels[..., :3].astype(np.float32) - decoded) ** 2)
            )
    assert len(errors) == 16 * fps
    return 10 * np.log10(255**2 / np.mean(errors))


def _decoded(path, fps):
    if path.suffix == ".mp4":
        yield from iio.get_reader(
            path, output_params=["-sws_flags", "accurate_rnd+full_chroma_int"]
        )
        return
    with Image.open(path) as gif:
        for number in range(gif.n_frames):
            gif.seek(number)
            yield from [np.asarray(gif.convert("RGB"))] * round(gif.info["duration"] * fps / 1000)


def workloads():
    """How many times as fast as matplotlib's own writer, from changing one argument."""
    cases = (("mp4", "640x360"), ("mp4", "1920x1080"), ("gif", "640x360"))
    header("workload", "frames", *(f"{format} {size}" for format, size in cases))
    for name in os.environ.get("ONLY", " ".join(["sweep", *WORKLOADS])).split():
        frames, cells = 300 if name in LITTLE_CHANGES else 60 if name == "scatter" else 180, []
        for format, size in cases:
            path = SCRATCH / f"clip.{format}"
            commands = [
                _workload(name, writer, path, size, frames) for writer in ("stock", "figreel")
            ]
            stock, ours = seconds(commands[0]), race(commands[1:], 2)[0]
            cells.append(f"{stock / ours:.1f}x ({ours:.1f} s)")
        row(name, frames, *cells)


def every_pixel():
    """A scene whose every pixel changes, against the same scene through matplotlib's writer."""
    header("ripples, mp4", "stock", "--jobs 1", "default", "default vs stock")
    for size, length in (("960x540", 4), ("960x540", 16), ("1920x1080", 4), ("1920x1080", 16)):
        stock = python(
            "-c",
            "import figreel, imageio_ffmpeg, matplotlib, sys;"
            "matplotlib.rcParams['animation.ffmpeg_path'] = imageio_ffmpeg.get_ffmpeg_exe();"
            "scene = figreel.load_scene('ripples')(seconds=sys.argv[3]);"
            "scene.animation(size=sys.argv[1]).save(sys.argv[2], 'ffmpeg')",
            *(size, SCRATCH / "stock.mp4", length),
        )
        ours = figreel("ripples", "-f", "mp4", "--size", size, "--seconds", length, "-o", SCRATCH)
        times = race([stock, [*ours, "-j", "1"], ours], 2, HERE / "project")
        row(
            f"{size}, {length} s",
            *(f"{took:.1f} s" for took in times),
            f"{times[0] / times[2]:.1f}x",
        )


def long_clips():
    """A clip ten times as long, as a multiple of the short one."""
    header("150 to 1,500 frames, 960x540", "time", "memory")
    for name, file in [("panels", f"clip.{f}") for f in ("mp4", "gif", "webm", "webp")] + [
        ("panels", "frames/%04d.png"),
        ("image", "clip.gif"),
    ]:
        commands = [_workload(name, "figreel", SCRATCH / file, "960x540", n) for n in (150, 1500)]
        short, long = race(commands, 1)
        small, large = map(peak_megabytes, commands)
        row(f"{name}, {file}", f"{long / short:.1f}x", f"{large / small:.2f}x ({large:.0f} MB)")
