"""A measured mean, and how sure it is."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from bot.ai.solver.hands import Floats, Ints

STANDARD_ERRORS_FOR_95_PERCENT = 1.96


class Winnings(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, batches: Sequence[Floats | Ints]) -> Self:
        """From batches of independent rounds."""
        nets = np.concatenate(batches, dtype=float)
        error = nets.std() / len(nets) ** 0.5
        return cls(float(nets.mean()), float(STANDARD_ERRORS_FOR_95_PERCENT * error))
