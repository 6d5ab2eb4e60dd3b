"""The training games: SGF with no variations or comments, each game beginning a line."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from goban import BLACK, NOWHERE, SIDE, STRIDE, WHITE, Grid, Points, empty_board

MOVE = re.compile(r";([BW])\[(\w*)\]")
RESULT = re.compile(r"RE\[([BW])\+([\d.]+)\]")
AREA_RULES = re.compile(r"RU\[(chinese|ing|aga|nz)|KM\[(7\.5|8)\]", re.IGNORECASE)
COLORS = {"B": BLACK, "W": WHITE}


@dataclass
class Game:
    start: Grid
    # The moves, less the passes.
    points: Points
    colors: Grid
    komi: float
    # Black's territory and prisoners less White's, before komi, where the game was counted.
    lead: float | None
    # Whether a count of territory must give just that lead.
    is_exact: bool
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
    match = re.search(name + r"\[(-?[\d.]+)\]", line)
    return float(match[1]) if match else default


def size_of(line: str) -> int:
    return int(number(line, "SZ", SIDE))


def read_game(line: str, trusts_marks: bool) -> Game | None:
    size, result = size_of(line), RESULT.search(line)
    moves = [(point_of(text, size), COLORS[color]) for color, text in MOVE.findall(line)]
    played = np.array([move for move in moves if move[0] != NOWHERE])
    if size > SIDE or len(played) < size:
        return None
    start = empty_board(size, size)
    start[listed(line, "AB", size)], start[listed(line, "AW", size)] = BLACK, WHITE
    marks = np.zeros_like(start)
    marks[listed(line, "TB", size)], marks[listed(line, "TW", size)] = BLACK, WHITE
    # Fox hides the komi of an even game.
    komi = number(line, "KM", 0)
    komi = 6.5 if "foxwq" in line and "HA[0]" in line else komi / 100 if komi > 49 else komi
    lead = COLORS[result[1]] * float(result[2]) + komi if result else None
    by_area = AREA_RULES.search(line) is not None
    if lead is not None and by_area:
        lead -= int(played[:, 1].sum() + start[abs(start) == 1].sum())
    return Game(
        start,
        played[:, 0].astype(np.int16),
        played[:, 1].astype(np.int8),
        komi,
        lead,
        is_exact=lead is not None and not by_area and lead == int(lead) and "KM[" in line,
        passed=moves[-1][0] == NOWHERE,
        marks=marks if trusts_marks and marks.any() else None,
    )


def training_lines(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each set's name and games, one a line, less the quarter that is kept for measuring."""
    for kind in ("resigned", "counted"):
        for path in sorted((folder / kind).glob("*.sgf.gz")):
            text = gzip.decompress(path.read_bytes()).decode()
            lines = [game.replace("\n", "") for game in re.split(r"\n(?=\()", text)]
            first = len(lines) // 4 if kind == "counted" else 0
            yield f"{kind}-{path.name.removesuffix('.sgf.gz')}", lines[first:]
