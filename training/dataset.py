"""Labelled samples as batches of network input, seen from the side of the player to move."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from goban import SIDE, STRIDE
from network import PLANES
from precision import FLOAT
from samples import Stage

# The share of training that each stage gets.
SHARES = {
    Stage.END: 0.27,
    Stage.FILLING: 0.06,
    Stage.PASSED: 0.24,
    Stage.ALTERED: 0.20,
    Stage.LATE: 0.14,
    Stage.MIDDLE: 0.09,
}
FEATURES = np.dtype([("planes", "<u4", (SIDE, SIDE)), ("pools", "<u2", (2, SIDE, SIDE))])
# The planes for a point that the mover got in under a third, and over two thirds, of the playouts.
FEW_PLAYOUTS, MOST_PLAYOUTS = 27, 29
# One game in this many is held back, to watch for overfitting.
HELD_BACK = 40


@dataclass
class Batch:
    planes: Tensor
    pools: Tensor
    board: Tensor
    ownership: Tensor
    territory: Tensor
    territory_weight: Tensor
    lead: Tensor
    stage: Tensor
    # 1 or 0, or NaN where it is not known.
    finished: Tensor


def inner(cells: NDArray[np.int8]) -> NDArray[np.int8]:
    return cells.reshape(-1, STRIDE, STRIDE)[:, 1:-1, 1:-1]


def features(rows: NDArray[np.void], encoder: Path) -> NDArray[np.void]:
    # Players sometimes pass in an unfinished game, so passes alone must not convince.
    by_chance = ~rows["mapped"] & (np.random.default_rng(0).random(len(rows)) < 0.3)
    passed = (rows["stage"] == Stage.PASSED) | by_chance
    facts = [rows["size"], rows["to_play"], rows["ko"] % STRIDE, rows["ko"] // STRIDE, passed]
    positions = np.column_stack([*facts, inner(rows["board"]).reshape(len(rows), -1)])
    data = positions.astype(np.int8).tobytes()
    done = subprocess.run([encoder], input=data, capture_output=True, check=True)
    return np.frombuffer(done.stdout, FEATURES)


def thinned(rows: NDArray[np.void]) -> NDArray[np.void]:
    """Positions a move or two apart teach the same, and their features take time."""
    is_repeat = rows["mapped"] & (rows["stage"] != Stage.END)
    kept: NDArray[np.void] = rows[~is_repeat | (np.arange(len(rows)) % 11 == 0)]
    return kept


def is_hard(rows: NDArray[np.void], found: NDArray[np.void]) -> NDArray[np.bool_]:
    """Whether the playouts are unsure of, or wrong about, several stones whose fate is clear."""
    ownership = inner(rows["ownership"]) * rows["to_play"][:, None, None]
    few, most = (found["planes"] >> bit & 1 == 1 for bit in (FEW_PLAYOUTS, MOST_PLAYOUTS))
    missed = ((ownership > 70) & ~most) | ((ownership < -70) & ~few)
    hard: NDArray[np.bool_] = (missed & (abs(inner(rows["board"])) == 1)).sum((1, 2)) >= 3
    return hard


class Dataset:
    def __init__(self, work: Path, encoder: Path) -> None:
        paths = sorted(work.glob("*.npy"))
        shards = [thinned(np.load(path)) for path in paths]
        self.rows = rows = np.concatenate(shards)
        with ThreadPoolExecutor() as pool:
            self.features = np.concatenate([*pool.map(features, shards, repeat(encoder))])
        # Amateurs play on in a settled position, so their last moves do not tell what is open.
        amateur = [not path.name.startswith(("pro", "self")) for path in paths]
        unclear = np.repeat(amateur, [len(shard) for shard in shards])
        ended = np.isin(rows["stage"], [Stage.END, Stage.FILLING]) & rows["verified"]
        self.finished = np.full(len(rows), np.nan, np.float32)
        self.finished[ended | (rows["stage"] == Stage.PASSED)] = 1
        self.finished[(rows["stage"] == Stage.MIDDLE) & ~unclear] = 0
        self.held_back = rows["game"] % HELD_BACK == 0
        weights = (1 + 2.0 * is_hard(rows, self.features)) * ~self.held_back
        for stage, share in SHARES.items():
            chosen = rows["stage"] == stage
            weights[chosen] *= share / weights[chosen].sum()
        self.sizes = [np.flatnonzero(rows["size"] == size) for size in np.unique(rows["size"])]
        self.cumulative = [np.cumsum(weights[indices]) for indices in self.sizes]

    def draw(self, count: int, random: np.random.Generator) -> Batch:
        totals = np.array([weights[-1] for weights in self.cumulative])
        size = random.choice(len(totals), p=totals / totals.sum())
        places = np.searchsorted(self.cumulative[size], random.random(count) * totals[size])
        return self.batch(self.sizes[size][places], int(random.integers(8)))

    def batch(self, indices: NDArray[np.intp], turn: int) -> Batch:
        rows, found = self.rows[indices], self.features[indices]
        size, side = int(rows["size"][0]), torch.from_numpy(rows["to_play"].astype(np.float32))

        def turned(grids: NDArray[np.generic]) -> NDArray[np.generic]:
            grids = grids[..., :size, :size]
            grids = grids.swapaxes(-1, -2) if turn & 4 else grids
            return np.ascontiguousarray(np.rot90(grids, turn, (-2, -1)))

        def for_mover(name: str) -> Tensor:
            return torch.from_numpy(turned(inner(rows[name]))).flatten(1) * side[:, None]

        bits = np.unpackbits(turned(found["planes"]).view(np.uint8), bitorder="little")
        pools = torch.from_numpy(turned(found["pools"]).astype(np.int64)).flatten(2)
        pools += torch.arange(len(rows))[:, None, None] * size * size
        return Batch(
            planes=torch.from_numpy(bits).view(-1, size, size, PLANES).to(FLOAT),
            pools=pools.transpose(0, 1).reshape(2, -1),
            board=for_mover("board"),
            ownership=for_mover("ownership") / 100,
            territory=for_mover("territory"),
            territory_weight=torch.from_numpy(rows["mapped"] * np.where(rows["verified"], 1, 0.3)),
            lead=torch.from_numpy(rows["lead"].copy()) * side,
            stage=torch.from_numpy(rows["stage"].copy()),
            finished=torch.from_numpy(self.finished[indices]),
        )
