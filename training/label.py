"""Labels positions with two KataGo networks, one resumable shard at a time.

label.py GAMES JUDGE PLAYER WORK
"""

import multiprocessing
import sys
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import torch

from games import read_game, size_of, training_lines
from lessons import School, from_counted, from_resigned, from_self_play
from samples import columns, save
from teacher import Teacher

GAMES_A_SHARD = 480
# The games of self-play for each width and height.
SELF_PLAY = {(15, 15): 48, (13, 13): 240, (11, 11): 96, (13, 9): 48, (9, 9): 1440}
SELF_PLAY |= {(9, 5): 120, (7, 7): 360, (6, 6): 120, (5, 5): 120}


@dataclass
class Shard:
    name: str
    size: tuple[int, int]
    # None for self-play.
    lines: list[str] | None


def shards(folder: Path) -> Iterator[Shard]:
    for width, height in SELF_PLAY:
        yield Shard(f"self-{width}x{height}", (width, height), None)
    for source, all_lines in training_lines(folder):
        for size, group in groupby(sorted(all_lines, key=size_of), size_of):
            lines = list(group)
            for start in range(0, len(lines), GAMES_A_SHARD):
                name = f"{source}-{size}-{start:05}"
                yield Shard(name, (size, size), lines[start : start + GAMES_A_SHARD])


def label(models: list[Path], labels: Path, shard: Shard) -> str:
    torch.set_num_threads(1)
    started, random = time.time(), np.random.default_rng(zlib.crc32(shard.name.encode()))
    judge, player = (Teacher(model, random) for model in models)
    school = School(judge, player, random)
    if shard.lines is None:
        lessons = from_self_play(school, *shard.size, SELF_PLAY[shard.size])
    else:
        read = (read_game(line, "disputed" not in shard.name) for line in shard.lines)
        games = [game for game in read if game]
        if not games:
            return f"{shard.name}: no game to learn from"
        source = from_resigned if shard.name.startswith("resigned") else from_counted
        lessons = source(school, games)
    save(arrays := columns(lessons), labels / f"{shard.name}.npz")
    return f"{shard.name}: {len(arrays['stage'])} samples in {time.time() - started:.0f} s"


def main() -> None:
    folder, judge, player, work = map(Path, sys.argv[1:5])
    (labels := work / "labels").mkdir(parents=True, exist_ok=True)
    due = [shard for shard in shards(folder) if not (labels / f"{shard.name}.npz").exists()]
    # In this order, the shards that are done at any time are a fair sample of all.
    due.sort(key=lambda shard: zlib.crc32(shard.name.encode()))
    with multiprocessing.get_context("spawn").Pool() as pool:
        job = partial(label, [judge, player], labels)
        for report in pool.imap_unordered(job, due):
            print(report, flush=True)


if __name__ == "__main__":
    main()
