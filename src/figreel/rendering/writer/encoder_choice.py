"""The encoder for any codec, container and frame rate."""

from functools import partial
from pathlib import Path

from figreel.encoders.base import Encoder, Settings
from figreel.encoders.codecs import Encoding
from figreel.encoders.limits import MAX_FPS
from figreel.encoders.thinning import ThinningEncoder
from figreel.rendering.format_table import FORMATS


def encoder_for(encoding: Encoding, path: Path, settings: Settings) -> Encoder:
    if settings.fps > MAX_FPS:
        return ThinningEncoder(partial(encoder_for, encoding, path), settings)
    if not encoding.is_built_in:
        from figreel.encoders.custom import CustomEncoder

        return CustomEncoder(path, settings, encoding)
    if encoding.format in FORMATS:
        encoder: Encoder = FORMATS[encoding.format].maker(path, settings)
        return encoder
    from figreel.encoders.video import VideoEncoder  # a GIF need not wait for this import

    return VideoEncoder(path, settings, encoding.format)
