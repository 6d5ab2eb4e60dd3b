#!/usr/bin/env python3
"""Measures `kifu review` against the KataGo on PATH. docs/review.md has the figures.

review.py swings KIFU MODEL PATH...     how many of the built-in judge's worst losses are real
review.py overhead KIFU MODEL PATH...   kifu's time over that of the same queries sent directly
"""

import json
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]

REAL_LOSS = 3.0
MOVES_EITHER_SIDE = 2
SWINGS = 30
ROUNDS = 5
CONFIG = """numAnalysisThreads = 2
numSearchThreadsPerAnalysisThread = 1
nnMaxBatchSize = 2
nnCacheSizePowerOfTwo = 16
nnRandomize = false
reportAnalysisWinratesAs = BLACK
"""


def objects(command: list[str], text: str = "") -> list[Json]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def query(name: str, game: Json, turns: set[int]) -> str:
    info, setup = game["info"], game["setup"]
    stones = [[side[0].upper(), point] for side in ("black", "white") for point in setup[side]]
    fields = {
        "id": name,
        "boardXSize": info["width"],
        "boardYSize": info["height"],
        "rules": info["rules"] or "japanese",
        "komi": round(2 * (info["komi"] or 0)) / 2,
        "initialStones": stones,
        "moves": [[move["color"], move["point"]] for move in game["moves"]],
        "analyzeTurns": sorted(turns),
        "maxVisits": 1,
    }
    return json.dumps(fields) + "\n"


def near(number: int, game: Json) -> range:
    first, last = number - MOVES_EITHER_SIDE, number + MOVES_EITHER_SIDE
    return range(max(1, first), min(len(game["moves"]), last) + 1)


def losses(game: Json, review: Json) -> list[Json]:
    leads = [position["lead"] for position in review["positions"]]
    return [
        {**move, "loss": (before - after) * (1 if move["color"] == "B" else -1)}
        for move, before, after in zip(game["moves"], leads, leads[1:], strict=False)
        if before is not None and after is not None
    ]


def swings(kifu: str, model: str, arguments: list[str], scratch: Path) -> None:
    """A loss is confirmed if a move of that player within two moves of it loses 3 points."""
    games = objects([kifu, "convert", "--main-line", "--format", "jsonl", *arguments])
    reviews = objects([kifu, "review", "--format", "jsonl", *arguments])
    every = [(at, move) for at, game in enumerate(games) for move in losses(game, reviews[at])]
    named = sorted(every, key=lambda each: -each[1]["loss"])[:SWINGS]
    turns: dict[int, set[int]] = {}
    for index, mistake in named:
        numbers = near(mistake["number"], games[index])
        turns.setdefault(index, set()).update(numbers, [numbers.start - 1])
    (scratch / "config").write_text(CONFIG)
    answers = objects(
        ["katago", "analysis", "-config", str(scratch / "config"), "-model", model],
        "".join(query(str(index), games[index], wanted) for index, wanted in turns.items()),
    )
    leads = {(int(a["id"]), a["turnNumber"]): a["rootInfo"]["scoreLead"] for a in answers}
    confirmed = 0
    for index, mistake in named:
        sign = 1 if mistake["color"] == "B" else -1
        confirmed += any(
            sign * (leads[index, number - 1] - leads[index, number]) >= REAL_LOSS
            for number in near(mistake["number"], games[index])
            if games[index]["moves"][number - 1]["color"] == mistake["color"]
        )
    print(f"{len(games)} games: of the {len(named)} largest losses, {confirmed} are confirmed")


def seconds(command: list[str], text: str = "") -> tuple[float, float]:
    """The time on the clock, and on the processors with all child processes."""

    def now() -> tuple[float, float]:
        return time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = now()
    objects(command, text)
    end = now()
    return end[0] - start[0], end[1] - start[1]


def overhead(kifu: str, model: str, arguments: list[str], scratch: Path) -> None:
    review = [kifu, "review", "--format", "jsonl", "--katago", model, *arguments]
    # A first run goes through a script that keeps the configuration and the queries.
    real, kept = shlex.quote(shutil.which("katago") or "katago"), shlex.quote(str(scratch))
    recorder = scratch / "katago"
    recorder.write_text(f'#!/bin/sh\ncp "$3" {kept}/config\ntee {kept}/queries | {real} "$@"\n')
    recorder.chmod(0o700)
    objects(["env", f"PATH={scratch}{os.pathsep}{os.environ['PATH']}", *review])
    direct = ["katago", "analysis", "-config", str(scratch / "config"), "-model", model]
    queries = (scratch / "queries").read_text()
    pairs = [(seconds(review), seconds(direct, queries)) for _ in range(ROUNDS)]
    for index, clock in enumerate(["elapsed", "processor"]):
        ratios = sorted(ours[index] / theirs[index] for ours, theirs in pairs)
        usual = statistics.median(theirs[index] for _, theirs in pairs)
        spread = f"{ratios[0]:.3f} to {ratios[-1]:.3f}"
        print(f"{clock} time: {statistics.median(ratios):.3f} ({spread}) of {usual:.1f} s")


if __name__ == "__main__":
    measures = {"swings": swings, "overhead": overhead}
    if len(sys.argv) < 5 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        measures[sys.argv[1]](sys.argv[2], sys.argv[3], sys.argv[4:], Path(folder))
