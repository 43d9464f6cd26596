"""spaCy pipelines: installed, in a folder, or fetched once from conda-forge."""

import asyncio
import tempfile
from importlib.util import find_spec
from pathlib import Path

from keras_absa.data.downloads import cache_dir, fetch
from keras_absa.errors import AbsaError

# spaCy's own download is pip-only and unchecked; conda-forge publishes a digest for each pipeline.
FETCHABLE = ("en_core_web_sm", "en_core_web_lg")
VERSION = "3.8.0"


def locate_pipeline(name: str) -> Path:
    """The folder that holds the pipeline's `config.cfg`."""
    if (Path(name) / "config.cfg").is_file():
        return Path(name)
    if name.isidentifier() and (spec := find_spec(name)) and spec.origin:
        for config in Path(spec.origin).parent.glob(f"{name}-*/config.cfg"):
            return config.parent
    if name not in FETCHABLE:
        raise AbsaError(
            f"{name!r} is not a spaCy pipeline on this machine. Give its folder, install it with "
            f"`python -m spacy download NAME`, or use one of {', '.join(FETCHABLE)}."
        )
    folder = cache_dir() / "spacy" / f"{name}-{VERSION}"
    if not folder.is_dir():
        _download(name, folder)
    return folder


def _download(name: str, folder: Path) -> None:
    import rattler
    from filelock import FileLock
    from rattler.package_streaming import extract

    async def look_up() -> "rattler.RepoDataRecord":
        spec = f"spacy-model-{name} =={VERSION}"
        found = await rattler.Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
        return found[0][0]

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if folder.is_dir():
            return
        try:
            record = asyncio.run(look_up())
        except Exception as error:  # Rattler's errors share no base class.
            raise AbsaError(
                f"Cannot find the spaCy pipeline {name} on conda-forge ({error}). Check the "
                f"connection, or install it with `python -m spacy download {name}`."
            ) from error
        archive = fetch(
            record.url, record.sha256.hex() if record.sha256 else None, record.file_name
        )
        extract(archive, Path(scratch))
        next(Path(scratch).rglob("config.cfg")).parent.rename(folder)
        archive.unlink()
