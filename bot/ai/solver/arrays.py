"""Names for the two sorts of array in this package. Docstrings give the axes, as `[hand, bid]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
