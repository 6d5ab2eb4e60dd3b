"""The labelled positions that `label.py` writes and `train.py` reads."""

import enum

import numpy as np

from goban import CELLS


class Stage(enum.IntEnum):
    """How far along a game is. This sets what a sample teaches and how often it is drawn."""

    MIDDLE = 0  # long before the end
    LATE = 1  # a few moves before the end
    END = 2  # the last position of a record that just stops
    FILLING = 3  # among the moves that such a record left unplayed
    PASSED = 4  # the last position of a game that its players counted as it stood
    ALTERED = 5  # a last position with a few stones changed


SAMPLE = np.dtype(
    [
        ("size", np.uint8),
        ("to_play", np.int8),
        ("ko", np.int16),
        ("board", np.int8, CELLS),
        # From -100 for White to 100 for Black.
        ("ownership", np.int8, CELLS),
        # Who has each point as territory once the game is played out, where `mapped`.
        ("territory", np.int8, CELLS),
        ("mapped", np.bool_),
        # Whether that map gives the recorded result.
        ("verified", np.bool_),
        # What territory and dead stones must add up to for Black; NaN where unknown.
        ("lead", np.float32),
        ("stage", np.uint8),
        ("game", np.uint32),
    ]
)
