"""Progress bars, shown on standard error when the package's log is switched on."""

import logging
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """A bar that clears itself, and stays out of log files."""
    wanted = logging.getLogger("keras_absa").isEnabledFor(logging.INFO)
    return tqdm(items, leave=False, dynamic_ncols=True, disable=None if wanted else True, **options)
