"""Labels positions with the teacher, one resumable shard at a time.

label.py GAMES TEACHER WORK [PART PARTS]
"""

import sys
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from games import Game, Position, read_game, training_lines
from goban import (
    BLACK,
    EMPTY,
    NOWHERE,
    WHITE,
    Grid,
    empty_board,
    flood,
    liberties_after,
    open_neutral_points,
    settle,
)
from samples import SAMPLE, Stage
from teacher import Opinion, Teacher

Sample = NDArray[np.void]
Question = tuple[Position, float]
Line = list[tuple[Position, Opinion]]
# A task asks the teacher about one position at a time, so that many can share a batch.
Task = Generator[Question, Opinion, list[Sample]]

SHARD, BATCH, LONGEST_FINISH = 500, 16, 52
SELF_PLAY = {7: 1, 9: 4, 13: 1}


def sample(position: Position, ownership: NDArray[np.float32], stage: Stage) -> Sample:
    row = np.zeros((), SAMPLE)
    row["size"], row["to_play"], row["ko"] = position.size, position.to_play, position.ko
    row["board"], row["ownership"] = position.board, np.round(100 * ownership)
    row["stage"], row["lead"] = stage, np.nan
    return row


def first_legal(position: Position, logits: NDArray[np.float32]) -> int:
    for point in map(int, np.argsort(-logits)):
        if point == NOWHERE or (
            position.board[point] == EMPTY
            and point != position.ko
            and liberties_after(position.board, point, position.to_play) > 0
        ):
            return point
    return NOWHERE


def finishing_move(position: Position, opinion: Opinion) -> int:
    """The teacher's choice, but no idle threat in settled territory and no early pass."""
    logits = opinion.policy - 100 * (opinion.ownership * position.to_play < -0.85)
    point = first_legal(position, logits.astype(np.float32))
    if point == NOWHERE:
        neutral = open_neutral_points(position.board, opinion.ownership, position.to_play)
        point = first_legal(position, (logits + 1000.0 * neutral).astype(np.float32))
    return point


def finish(position: Position, lead: float) -> Generator[Question, Opinion, Line]:
    line: Line = []
    while len(line) < LONGEST_FINISH and position.recent[:2] != [NOWHERE, NOWHERE]:
        opinion = yield position, lead
        line.append((position, opinion))
        position = position.after(finishing_move(position, opinion), position.to_play)
    return line


def final_maps(line: Line) -> tuple[Grid, Grid]:
    """Who owns each point at the end of a line, and which points are territory."""
    living, territory = settle(line[-1][0].board, line[-1][1].ownership)
    return np.where(abs(living) == 1, living, territory), territory


def lead_by(position: Position, owners: Grid, territory: Grid) -> int:
    dead = position.board * owners == -1
    return int(territory.sum()) + int(owners[dead].sum()) + position.prisoners


def mapped(position: Position, guess: Opinion | None, line: Line, lead: float) -> Sample:
    owners, territory = final_maps(line)
    verified = lead_by(position, owners, territory) == lead
    ownership = owners.astype(np.float32)
    if guess is not None:
        decided = verified & ((position.board != EMPTY) | (territory != 0))
        ownership = np.where(decided, ownership, guess.ownership)
    row = sample(position, ownership, Stage.FILLING if guess else Stage.LATE)
    row["territory"], row["mapped"], row["verified"] = territory, True, verified
    row["lead"] = lead - position.prisoners
    return row


def play_out(game: Game) -> Task:
    """Finishes a record that just stops, preferring a finish that gives the recorded result."""
    end = game.positions[-1]
    line = yield from finish(end, game.lead)
    if 0 < abs(lead_by(end, *final_maps(line)) - game.lead) <= 2 and len(line) < LONGEST_FINISH:
        # With the other player first, the last ko goes the other way.
        other = yield from finish(end.after(NOWHERE, end.to_play), game.lead)
        if lead_by(end, *final_maps(other)) == game.lead:
            line = line[:1] + other[1:]
    if len(line) >= LONGEST_FINISH:
        return [sample(end, line[0][1].ownership, Stage.LATE)]
    rows = [mapped(*step, line, game.lead) for step in line[:-1] or line]
    rows[0]["stage"] = Stage.END
    earlier = (mapped(position, None, line, game.lead) for position in game.positions[-9:-1:2])
    return rows + [row for row in earlier if row["verified"]]


def altered(position: Position, random: np.random.Generator) -> Position:
    """Changes stones in and around small spaces, where that decides life and death."""
    board = position.board.copy()
    for point in random.permutation(np.flatnonzero(board == EMPTY))[:40]:
        color = int(random.choice([BLACK, WHITE]))
        if board[point] == EMPTY and random.random() < 2.5 / (3 + len(flood(board, point)[0])):
            board = Position(position.size, board).after(int(point), color).board
    board[random.permutation(np.flatnonzero(abs(board) == 1))[: random.integers(4)]] = EMPTY
    return Position(position.size, board, position.to_play, prisoners=position.prisoners)


def label_game(game: Game, stops_early: bool, random: np.random.Generator) -> Task:
    end, moves = game.positions[-1], len(game.positions)
    if stops_early and game.by_territory and game.lead == int(game.lead):
        rows = yield from play_out(game)
    else:
        ownership = (yield end, game.lead).ownership
        if game.marks is not None:
            agreed = np.where(game.marks != 0, game.marks, end.board)
            ownership = np.where(abs(agreed) == 1, agreed, ownership).astype(np.float32)
        rows = [sample(end, ownership, Stage.END if stops_early else Stage.PASSED)]
    few = 2 + end.size**2 // 12
    late, middle = int(random.integers(1, few)), few + int(moves * random.random() ** 3)
    for position, stage in (
        (game.positions[max(moves - 1 - late, 0)], Stage.LATE),
        (game.positions[max(moves - 1 - middle, 0)], Stage.MIDDLE),
        (altered(end, random), Stage.ALTERED),
    ):
        if stage != Stage.LATE or not stops_early:
            rows.append(sample(position, (yield position, game.lead).ownership, stage))
    return rows


def self_play(size: int, random: np.random.Generator) -> Task:
    """A loose game on a small board, of which the records hold few."""
    position = Position(size, empty_board(size))
    line: Line = []
    while len(line) < 2 * size * size and position.recent[:2] != [NOWHERE, NOWHERE]:
        lead = 6.0 if not line else float(np.round(lead_of(*line[-1])))
        opinion = yield position, lead
        line.append((position, opinion))
        heat = 1.6 if len(line) < size * size / 3 else 0.6
        noise = heat * random.gumbel(size=opinion.policy.shape)
        point = first_legal(position, (opinion.policy + noise).astype(np.float32))
        position = position.after(point, position.to_play)
    rows = []
    for left, (position, opinion) in enumerate(reversed(line)):
        open_points = (abs(opinion.ownership) < 0.5) & (abs(position.board) <= 1)
        stage = Stage.MIDDLE if open_points.mean() > 0.25 else Stage.LATE
        if left < 2 or random.random() < 0.15:
            rows.append(sample(position, opinion.ownership, Stage.PASSED if left < 2 else stage))
    return rows


def lead_of(position: Position, opinion: Opinion) -> float:
    """Black's lead under territory scoring, as the teacher's ownership has it."""
    on_board = abs(position.board) <= 1
    return float((opinion.ownership - position.board)[on_board].sum()) + position.prisoners


def run(teacher: Teacher, tasks: Iterator[Task], random: np.random.Generator) -> list[Sample]:
    rows: list[Sample] = []
    waiting: list[tuple[Task, Question]] = []
    while True:
        while len(waiting) < BATCH and (task := next(tasks, None)):
            waiting.append((task, next(task)))
        if not waiting:
            return rows
        size = waiting[0][1][0].size
        batch = [entry for entry in waiting if entry[1][0].size == size]
        waiting = [entry for entry in waiting if entry[1][0].size != size]
        opinions = teacher.judge([question for _, question in batch], int(random.integers(8)))
        for (asking, _), opinion in zip(batch, opinions, strict=True):
            try:
                waiting.append((asking, asking.send(opinion)))
            except StopIteration as done:
                game = random.integers(1 << 32)
                for row in done.value:
                    row["game"] = game
                rows += done.value


def shards(folder: Path) -> Iterator[tuple[str, Iterator[Task], np.random.Generator]]:
    def seeded(name: str) -> np.random.Generator:
        return np.random.default_rng(zlib.crc32(name.encode()))

    for source, lines in training_lines(folder):
        for start in range(0, len(lines), SHARD):
            random = seeded(name := f"{source}-{start:05}")
            games = filter(None, map(read_game, lines[start : start + SHARD]))
            tasks = (label_game(trusted(game, source), source == "pro", random) for game in games)
            yield name, tasks, random
    for size, count in SELF_PLAY.items():
        for index in range(count):
            random = seeded(name := f"self-{size}-{index}")
            yield name, (self_play(size, random) for _ in range(SHARD // 2)), random


def trusted(game: Game, source: str) -> Game:
    if source.endswith("disputed"):
        game.marks = None
    return game


def main() -> None:
    folder, model, work = map(Path, sys.argv[1:4])
    part, parts = map(int, sys.argv[4:6] or (0, 1))
    torch.set_num_threads(1)
    teacher = Teacher(model)
    work.mkdir(parents=True, exist_ok=True)
    for index, (name, tasks, random) in enumerate(shards(folder)):
        path = work / f"{name}.npy"
        if index % parts != part or path.exists():
            continue
        rows = np.stack(run(teacher, tasks, random))
        with (partial := path.with_suffix(".part")).open("wb") as file:
            np.save(file, rows)
        partial.rename(path)
        ends = rows[rows["mapped"] & (rows["stage"] == Stage.END)]
        print(name, len(rows), f"samples, {ends['verified'].sum()}/{len(ends)} exact", flush=True)


if __name__ == "__main__":
    main()
