"""The encoded samples, held in memory and drawn in batches."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from goban import POINTS, SIDE
from samples import Stage

Batch = dict[str, Tensor]

# The share of training that each stage gets.
SHARES = {
    Stage.MIDDLE: 0.19,
    Stage.RESIGNED: 0.21,
    Stage.LATE: 0.03,
    Stage.CLOSED: 0.16,
    Stage.END: 0.13,
    Stage.BEFORE_END: 0.13,
    Stage.PASSED: 0.04,
    Stage.ALTERED: 0.11,
}
GRIDS = ("planes", "parts", "ownership", "fates")
# A plane of `src/score/network/features.rs`.
MANY_PLAYOUTS = 42


def symmetries() -> Tensor:
    """For each of the eight, the point of the unturned board that lands on each point."""
    points = torch.arange(POINTS).view(SIDE, SIDE)
    return torch.stack([g.rot90(k).flatten() for g in (points, points.T) for k in range(4)])


def only(batch: Batch, chosen: Tensor) -> Batch:
    return {name: column[chosen] for name, column in batch.items()}


def has_many_playouts(batch: Batch) -> Tensor:
    return batch["planes"][:, 0] >> MANY_PLAYOUTS & 1 == 1


class Dataset:
    def __init__(self, work: Path) -> None:
        shards = [np.load(path) for path in sorted(work.glob("samples/*.npz"))]
        self.columns = {
            name: torch.from_numpy(np.concatenate([shard[name] for shard in shards]))
            for name in shards[0].files
        }
        self.sources, self.chances = symmetries(), self.running_chances()

    def rows(self, stage: Stage, held_back: bool) -> Tensor:
        is_wanted = (self.columns["stage"] == stage) & (self.columns["is_held_back"] == held_back)
        return is_wanted.nonzero()[:, 0]

    def is_on_full_board(self, rows: Tensor) -> Tensor:
        return self.columns["planes"][rows, -1] != 0

    def running_chances(self) -> Tensor:
        chances = torch.zeros(len(self.columns["stage"]), dtype=torch.float64)
        for stage, share in SHARES.items():
            rows = self.rows(stage, held_back=False)
            # A small board costs as much as a full one, and teaches less.
            weights = torch.where(self.is_on_full_board(rows), 1.0, 0.3).double()
            chances[rows] = share * weights / weights.sum()
        return chances.cumsum(0) / chances.sum()

    def held_back(self, stage: Stage, most: int) -> Batch:
        rows = self.rows(stage, held_back=True)
        rows = rows[self.is_on_full_board(rows)]
        return self.batch(rows[:: len(rows) // most + 1])

    def batch(self, rows: Tensor) -> Batch:
        return only(self.columns, rows)

    def draw(self, count: int) -> Batch:
        """The lots are evenly spaced, so that every batch holds a like mix of games."""
        lots = (torch.arange(count) + torch.rand(count, dtype=torch.float64)) / count
        batch = self.batch(torch.searchsorted(self.chances, lots).clamp_max(len(self.chances) - 1))
        sources = self.sources[torch.randint(8, (count,))]
        for name in GRIDS:
            index = sources[:, None].expand_as(batch[name]) if name == "parts" else sources
            batch[name] = batch[name].gather(-1, index)
        return batch
