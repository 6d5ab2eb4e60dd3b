"""The training games: one SGF game a line, main line only, and the positions in them."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from goban import BLACK, EMPTY, NOWHERE, STRIDE, WHITE, Grid, empty_board, play

MOVE = re.compile(r";([BW])\[(\w*)\]")
RESULT = re.compile(r"RE\[([BW])\+([\d.]+)\]")
AREA_RULES = re.compile(r"RU\[(chinese|ing|aga|nz)|KM\[(7\.5|8)\]", re.IGNORECASE)
COLORS = {"B": BLACK, "W": WHITE}


@dataclass
class Position:
    size: int
    board: Grid
    to_play: int = BLACK
    ko: int = NOWHERE
    # Stones that Black has taken, less those that White has.
    prisoners: int = 0
    recent: list[int] = field(default_factory=list)
    earlier: list[Grid] = field(default_factory=list)

    def after(self, point: int, color: int) -> "Position":
        board = self.board.copy()
        taken, ko = play(board, point, color) if point != NOWHERE else (0, NOWHERE)
        prisoners = self.prisoners + color * max(taken, 0)
        recent, earlier = [point, *self.recent[:4]], [self.board, *self.earlier[:1]]
        return Position(self.size, board, -color, ko, prisoners, recent, earlier)


@dataclass
class Game:
    positions: list[Position]
    # Black's territory and prisoners less White's, before komi, by the recorded result.
    lead: float
    by_territory: bool
    passed: bool
    marks: Grid | None


def point_of(text: str, size: int) -> int:
    if len(text) != 2 or not all(0 <= ord(letter) - ord("a") < size for letter in text):
        return NOWHERE
    return (ord(text[1]) - ord("a") + 1) * STRIDE + ord(text[0]) - ord("a") + 1


def listed(line: str, name: str, size: int) -> list[int]:
    lists = "".join(re.findall(name + r"((?:\[\w*\])+)", line))
    return [p for text in re.findall(r"\w+", lists) if (p := point_of(text, size))]


def number(line: str, name: str, default: float) -> float:
    found = re.search(name + r"\[(-?[\d.]+)\]", line)
    return float(found[1]) if found else default


def read_game(line: str) -> Game | None:
    size, result = int(number(line, "SZ", 19)), RESULT.search(line)
    if result is None or size > 19:
        return None
    board = empty_board(size)
    board[listed(line, "AB", size)], board[listed(line, "AW", size)] = BLACK, WHITE
    positions, passed = [Position(size, board)], False
    for color, text in MOVE.findall(line):
        point = point_of(text, size)
        passed = point == NOWHERE
        if not passed and positions[-1].board[point] != EMPTY:
            return None
        if not passed:
            positions.append(positions[-1].after(point, COLORS[color]))
    marks = np.zeros_like(board)
    marks[listed(line, "TB", size)], marks[listed(line, "TW", size)] = BLACK, WHITE
    komi = 6.5 if "foxwq" in line else number(line, "KM", 0)
    lead = COLORS[result[1]] * float(result[2]) + komi
    by_territory = AREA_RULES.search(line) is None
    if not by_territory:
        last = positions[-1]
        lead += last.prisoners - int(last.board[abs(last.board) == 1].sum())
    return Game(positions, lead, by_territory, passed, marks if marks.any() else None)


def training_lines(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each set's name and games, less its first quarter, which is kept for measuring."""
    for path in sorted(folder.glob("*.sgf.gz")):
        lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        yield path.name.removesuffix(".sgf.gz"), lines[len(lines) // 4 :]
