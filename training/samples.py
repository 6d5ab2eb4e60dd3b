"""The labelled positions that `label.py` writes."""

import enum
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goban import CELLS
from positions import Positions

Columns = dict[str, NDArray[np.generic]]


class Stage(enum.IntEnum):
    """How far along a game is. This sets what a sample teaches and how often it is drawn."""

    MIDDLE = 0  # long before the end
    RESIGNED = 1  # at or just before a resignation
    LATE = 2  # among the last moves that are worth a point
    CLOSED = 3  # only neutral points and protective moves are left
    END = 4  # the last position of a record that just stops
    BEFORE_END = 5  # among the last 60 moves of such a record
    PASSED = 6  # the last position of a game that its players counted as it stood
    ALTERED = 7  # a last position with a few stones changed


# What is known of a position beside the teacher's opinion. NaN stands for the unknown.
TARGET = np.dtype(
    [
        ("stage", np.uint8),
        # See `fates.py`; they are learned with this weight.
        ("fates", np.int8, CELLS),
        ("fate_weight", np.float32),
        # What territory and dead stones add up to for Black.
        ("count", np.float32),
        ("finished", np.float32),
        ("moves_left", np.float32),
        ("is_held_back", np.bool_),
    ]
)
Targets = NDArray[np.void]
KEPT_OF_A_POSITION = ("board", "to_play", "ko", "prisoners", "recent", "ownership", "lead")


@dataclass
class Labelled:
    positions: Positions
    targets: Targets

    @staticmethod
    def blank(positions: Positions, stage: Stage, is_held_back: bool) -> "Labelled":
        targets = np.zeros(len(positions), TARGET)
        targets["stage"], targets["is_held_back"] = stage, is_held_back
        targets["count"] = targets["finished"] = targets["moves_left"] = np.nan
        return Labelled(positions, targets)

    def only(self, chosen: NDArray[np.bool_]) -> "Labelled":
        return Labelled(self.positions[chosen], self.targets[chosen])


def columns(parts: list[Labelled]) -> Columns:
    positions = np.concatenate([part.positions for part in parts])
    targets = np.concatenate([part.targets for part in parts])
    kept = {name: positions[name] for name in KEPT_OF_A_POSITION}
    return kept | {name: targets[name] for name in TARGET.names or ()}


def save(arrays: Columns, path: Path) -> None:
    """A shard is there whole or not at all."""
    with (unfinished := path.with_suffix(".part")).open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    unfinished.rename(path)
