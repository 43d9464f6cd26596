"""The lines of a text file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from keras_absa.errors import AbsaError

MAX_ROW_CHARACTERS = 10_000_000


def fault(path: Path, line: int, message: str) -> AbsaError:
    """An error that says where it is."""
    return AbsaError(f"{path}, line {line}: {message}")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure to open or decode `path` into an error that names the fix."""
    try:
        yield
    except OSError as error:
        raise AbsaError(
            f"Cannot read {path}: {error.strerror or error}. Check the path."
        ) from error
    except UnicodeError as error:
        raise AbsaError(f"{path} is not in a known encoding. Save it as UTF-8.") from error


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number, counted from 1, and its line end as written."""
    with reading(path), path.open(encoding="utf-8-sig", newline="") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_ROW_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_ROW_CHARACTERS:
                raise fault(
                    path, number, f"over {MAX_ROW_CHARACTERS:,} characters long. Split the line."
                )
            yield number, line
