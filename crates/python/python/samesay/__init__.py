"""Decides whether two sentences say the same thing, and shows why.

>>> compare("The shop is open.", "The shop is not open.").predicted
0
"""

# NumPy and pandas are imported where they are used, so that the `samesay` command starts without them.

from . import _native
from ._experiment import run
from ._explanation import Explanation
from ._features import features
from ._mining import clusters, duplicates, mine
from ._model import Model, built_in, compare, load, predict, train
from ._native import Error

__all__ = [
    "Error",
    "Explanation",
    "Model",
    "built_in",
    "clusters",
    "compare",
    "duplicates",
    "features",
    "load",
    "mine",
    "predict",
    "run",
    "set_threads",
    "train",
]
__version__ = _native.version()

_native.set_library(_native.__file__)


def set_threads(count: int | None) -> None:
    """Sets the threads that later calls work on. With None, the default, there is one for each core."""
    if count is not None and count < 1:
        raise Error(f"give 1 thread or more, not {count}")
    _native.set_threads(count or 0)
