"""Turns labelled positions into the input and targets of training, one resumable shard at a time.

encode.py WORK
"""

import multiprocessing
import sys
import zlib
from functools import partial
from pathlib import Path

import numpy as np

import probe
from goban import NOWHERE, without_border
from samples import Stage, save

# The share of open positions, and of the others, that get many playouts and not few.
OPEN_WITH_MANY, LATE_WITH_MANY = 0.85, 0.5
# Players sometimes pass in an unfinished game, so passes alone must not convince.
WITH_PASSES = 0.12
# A position may also come as setup, with no moves before it.
WITH_NO_PAST = 0.1
AS_THEY_ARE = ("stage", "fate_weight", "finished", "moves_left", "is_held_back")


def encode(work: Path, shard: Path) -> None:
    """All is seen from the side of the player to move."""
    labels, random = dict(np.load(shard)), np.random.default_rng(zlib.crc32(shard.name.encode()))
    stage, side = labels["stage"], labels["to_play"]
    passes, past, playouts = random.random((3, len(stage)))
    is_varied = ~labels["is_held_back"] & (stage != Stage.END)
    chance = np.where(stage == Stage.ALTERED, 0.6, WITH_PASSES)
    ended = (stage == Stage.PASSED) | is_varied & (passes < chance)
    labels["recent"][ended | is_varied & (past < WITH_NO_PAST)] = NOWHERE
    has_many = playouts < np.where(stage <= Stage.RESIGNED, OPEN_WITH_MANY, LATE_WITH_MANY)
    columns = probe.inputs(labels | {"ended": ended, "has_many_playouts": has_many}) | {
        "ownership": without_border(labels["ownership"]) * side[:, None],
        "fates": without_border(labels["fates"]) * side[:, None],
        "lead": (labels["lead"] - labels["prisoners"]) * side,
        "count": labels["count"] * side,
    }
    save(columns | {name: labels[name] for name in AS_THEY_ARE}, work / "samples" / shard.name)


def main() -> None:
    work = Path(sys.argv[1])
    (work / "samples").mkdir(exist_ok=True)
    shards = sorted(work.glob("labels/*.npz"))
    due = [shard for shard in shards if not (work / "samples" / shard.name).exists()]
    with multiprocessing.Pool() as pool:
        pool.map(partial(encode, work), due, 1)


if __name__ == "__main__":
    main()
