"""Where an unfinished run keeps its checkpoints."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from keras_absa.errors import AbsaError


@contextmanager
def workspace(output: Path, identity: object) -> Iterator[Path]:
    """A hidden folder under `output` that outlives a crash, and that only the same run finds."""
    folder = output / f".run-{hashlib.sha256(ascii(identity).encode()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise AbsaError(f"This same run is already in progress in {output}.") from None
    with lock:
        yield folder
    shutil.rmtree(folder)
