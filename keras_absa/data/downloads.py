"""Checked downloads into the user's cache."""

import os
from pathlib import Path

from keras_absa.errors import AbsaError


def cache_dir() -> Path:
    """`$KERAS_ABSA_CACHE`, or else the platform's cache folder."""
    import platformdirs

    chosen = os.environ.get("KERAS_ABSA_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("keras-absa")


def fetch(url: str, sha256: str | None, name: str) -> Path:
    """The cached file `name`, downloaded from `url` if it is absent or fails its checksum."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    target = cache_dir() / name
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # Pooch writes to a temporary file, and renames it only once the checksum agrees.
        downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=1 << 16, timeout=30)
        pooch.retrieve(url, sha256, target.name, target.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = str(error).split(". ")[0]
        raise AbsaError(
            f"Could not download {url} ({cause}). Check the connection and the free space, "
            f"or save the file as {target}."
        ) from error
    return target
