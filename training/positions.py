"""Positions as rows of an array, so that many are played on and judged at once."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from goban import BLACK, CELLS, EMPTY, NOWHERE, Grid, Points, flood, play, size_of_board, tactics

POSITION = np.dtype(
    [
        ("board", np.int8, CELLS),
        ("to_play", np.int8),
        ("ko", np.int16),
        # Stones that Black has taken, less those that White has.
        ("prisoners", np.int16),
        ("number", np.int16),
        # The last five moves, newest first, of which `known` are known.
        ("recent", np.int16, 5),
        ("known", np.int8),
        # What `goban.tactics` finds, and the laddered stones one and two moves ago.
        ("tactics", np.int8, (3, CELLS)),
        ("earlier_ladders", np.int8, (2, CELLS)),
        # The teacher's opinion. Ownership runs from -100 for White to 100 for Black, and the lead
        # is Black's territory and prisoners less White's, before komi.
        ("ownership", np.int8, CELLS),
        ("lead", np.float32),
    ],
    align=True,
)
Positions = NDArray[np.void]


def board_size(positions: Positions) -> tuple[int, int]:
    return size_of_board(positions["board"][0])


@njit(cache=True)
def tactics_of(boards: Grid, to_play: Grid) -> Grid:
    rows = np.zeros((len(boards), 3, CELLS), np.int8)
    for index in range(len(boards)):
        rows[index] = tactics(boards[index].copy(), to_play[index])
    return rows


def set_up(boards: Grid, to_play: Grid) -> Positions:
    """Positions with no past."""
    positions = np.zeros(len(boards), POSITION)
    positions["board"], positions["to_play"] = boards, to_play
    positions["tactics"] = tactics_of(np.ascontiguousarray(boards), positions["to_play"].copy())
    positions["earlier_ladders"] = positions["tactics"][:, 1:2]
    return positions


@njit(cache=True)
def play_each(boards: Grid, points: Points, colors: Grid) -> tuple[Points, Points]:
    """Plays one move on each board. Returns the stones taken and the ko points."""
    taken, kos = np.zeros(len(boards), np.int16), np.zeros(len(boards), np.int16)
    for index in range(len(boards)):
        if points[index] != NOWHERE:
            taken[index], kos[index] = play(boards[index], points[index], colors[index])
    return np.maximum(taken, 0), kos


def after(positions: Positions, points: Points) -> Positions:
    """Each position after its player has played a legal move, or passed."""
    boards, colors = positions["board"].copy(), positions["to_play"].copy()
    taken, kos = play_each(boards, points, colors)
    following = set_up(boards, -colors)
    following["ko"], following["prisoners"] = kos, positions["prisoners"] + colors * taken
    following["number"] = positions["number"] + 1
    following["recent"] = np.column_stack([points, positions["recent"][:, :4]])
    following["known"] = np.minimum(positions["known"] + 1, 5)
    following["earlier_ladders"][:, 0] = positions["tactics"][:, 1]
    following["earlier_ladders"][:, 1] = positions["earlier_ladders"][:, 0]
    return following


def with_turn_swapped(positions: Positions) -> Positions:
    """The other player is to move, and the past is forgotten so that no pass hints at an end."""
    swapped = set_up(positions["board"], -positions["to_play"])
    swapped["prisoners"], swapped["number"] = positions["prisoners"], positions["number"]
    return swapped


@njit(cache=True)
def replay(start: Grid, points: Points, colors: Grid) -> tuple[Grid, Points, Points]:
    """The board, ko point and prisoners before each move and after the last, up to a bad move."""
    boards = np.empty((len(points) + 1, CELLS), np.int8)
    kos, prisoners = np.zeros(len(boards), np.int16), np.zeros(len(boards), np.int16)
    boards[0] = start
    for index, point in enumerate(points):
        boards[index + 1] = boards[index]
        taken, ko = -1, NOWHERE
        if boards[index, point] == EMPTY:
            taken, ko = play(boards[index + 1], point, colors[index])
        if taken < 0:
            return boards[: index + 1], kos, prisoners
        kos[index + 1], prisoners[index + 1] = ko, prisoners[index] + colors[index] * taken
    return boards, kos, prisoners


def along(
    start: Grid, points: Points, colors: Grid, numbers: NDArray[np.int64]
) -> Positions | None:
    """The positions after so many moves of a game with no pass; `None` if a move is illegal."""
    boards, kos, prisoners = replay(start, points, colors)
    if len(boards) <= len(points):
        return None
    to_play = np.append(colors, -colors[-1])[numbers]
    positions = set_up(boards[numbers], to_play)
    positions["ko"], positions["prisoners"] = kos[numbers], prisoners[numbers]
    positions["number"], positions["known"] = numbers, np.minimum(numbers, 5)
    positions["recent"] = np.pad(points, (5, 0))[numbers[:, None] + np.arange(4, -1, -1)]
    for age in (1, 2):
        earlier = boards[np.maximum(numbers - age, 0)]
        positions["earlier_ladders"][:, age - 1] = tactics_of(earlier, to_play)[:, 1]
    return positions


@njit(cache=True)
def alter(boards: Grid, seed: int) -> None:
    """Changes stones in and around small spaces, where that decides life and death."""
    np.random.seed(seed)
    for board in boards:
        for point in np.random.permutation(np.flatnonzero(board == EMPTY))[:40]:
            color = BLACK if np.random.random() < 0.5 else -BLACK
            if board[point] == EMPTY and np.random.random() < 2 / (3 + len(flood(board, point)[0])):
                play(board, point, color)
        stones = np.random.permutation(np.flatnonzero(np.abs(board) == 1))
        board[stones[: np.random.randint(4)]] = EMPTY


def altered(positions: Positions, random: np.random.Generator) -> Positions:
    boards = positions["board"].copy()
    alter(boards, int(random.integers(1 << 31)))
    changed = set_up(boards, random.choice(np.array([-1, 1], np.int8), len(boards)))
    changed["prisoners"] = positions["prisoners"]
    return changed
